"""Hands the newest value from one thread to many, without ever waiting for a reader."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Inbox:
    """What one reader has yet to see. A reader that falls far behind loses the oldest values."""

    def __init__(self, size: int = 256) -> None:
        self._values: deque[object] = deque(maxlen=size)
        self._arrived = threading.Condition()

    def put(self, value: object) -> None:
        with self._arrived:
            self._values.append(value)
            self._arrived.notify()

    def take(self, timeout: float) -> list[Any]:
        """All that has arrived, or nothing once the timeout has passed."""
        with self._arrived:
            self._arrived.wait_for(lambda: self._values, timeout)
            values = list(self._values)
            self._values.clear()
        return values


class Feed(Generic[T]):
    def __init__(self, value: T) -> None:
        self.value = value
        self._readers: list[Callable[[T], object]] = []
        self._lock = threading.Lock()

    def publish(self, value: T) -> None:
        with self._lock:
            self.value = value
            for reader in reversed(self._readers):  # phones and lights come later than the caller, which can wait
                reader(value)

    def deliver_to(self, inbox: Inbox) -> AbstractContextManager[None]:
        return self.calling(inbox.put)

    @contextmanager
    def calling(self, reader: Callable[[T], object]) -> Iterator[None]:
        """With the present value, and then each new one. The reader must neither wait nor fail."""
        with self._lock:
            self._readers.append(reader)
            reader(self.value)
        try:
            yield
        finally:
            with self._lock:
                self._readers.remove(reader)
