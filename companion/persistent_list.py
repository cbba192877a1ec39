"""An immutable list that shares its items with the list that it grew from."""

from collections.abc import Iterator
from itertools import chain
from typing import Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")
_CHUNK = 32


class PersistentList(Struct, Generic[T], frozen=True):
    """Undo keeps every state. With tuples, each would hold its own copy of all that came before."""

    chunks: tuple[tuple[T, ...], ...] = ()
    tail: tuple[T, ...] = ()

    def plus(self, *items: T) -> "PersistentList[T]":
        chunks, tail = self.chunks, self.tail + items
        while len(tail) >= _CHUNK:
            chunks, tail = (*chunks, tail[:_CHUNK]), tail[_CHUNK:]
        return PersistentList(chunks, tail)

    def first(self, count: int) -> "PersistentList[T]":
        whole, rest = divmod(count, _CHUNK)
        if whole < len(self.chunks):
            return PersistentList(self.chunks[:whole], self.chunks[whole][:rest])
        return PersistentList(self.chunks, self.tail[: count - _CHUNK * len(self.chunks)])

    def after(self, count: int) -> tuple[T, ...]:
        return tuple(self[index] for index in range(count, len(self)))

    def __len__(self) -> int:
        return _CHUNK * len(self.chunks) + len(self.tail)

    def __iter__(self) -> Iterator[T]:
        return chain(*self.chunks, self.tail)

    def __getitem__(self, index: int) -> T:
        chunk, place = divmod(range(len(self))[index], _CHUNK)
        return (self.chunks[chunk] if chunk < len(self.chunks) else self.tail)[place]
