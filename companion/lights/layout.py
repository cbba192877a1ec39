"""Where each horse's light is in the picture. A step is the LEDs that light together as something runs along."""

from collections.abc import Sequence
from dataclasses import dataclass

Step = Sequence[int]


def _share(part: int, parts: int, whole: int) -> range:
    """At least one. With more parts than there is to share, neighbours get the same one."""
    first = part * whole // parts
    return range(first, max(first + 1, (part + 1) * whole // parts))


def _from_to(start: int, end: int) -> range:
    return range(start, end + 1) if end >= start else range(start, end - 1, -1)


@dataclass(frozen=True)
class SingleRun:
    """One strip along the printed track: space after space, and lane after lane within a space."""

    leds: int
    spaces: int
    lanes: int

    def light(self, space: int, lane: int) -> range:
        return _share(space * self.lanes + lane, self.spaces * self.lanes, self.leds)

    def space(self, space: int) -> Sequence[int]:
        return range(self.light(space, 0).start, self.light(space, self.lanes - 1).stop)

    def course(self) -> list[Step]:
        return [(led,) for led in range(self.leds)]

    def path(self, origin: int, to: int, lane: int) -> list[Step]:
        return [(led,) for led in _from_to(self.light(origin, lane).start, self.light(to, lane).start)]


@dataclass(frozen=True)
class Grid:
    """Rows side by side, each from the gate to the finish, with a lane for each horse."""

    rows: int
    columns: int
    spaces: int
    lanes: int

    @property
    def leds(self) -> int:
        return self.rows * self.columns

    def light(self, space: int, lane: int) -> Sequence[int]:
        return self._block(self._rows_of(lane), self._columns_of(space))

    def space(self, space: int) -> Sequence[int]:
        return self._block(range(self.rows), self._columns_of(space))

    def course(self) -> list[Step]:
        return [range(column, self.leds, self.columns) for column in range(self.columns)]

    def path(self, origin: int, to: int, lane: int) -> list[Step]:
        columns = _from_to(self._columns_of(origin).start, self._columns_of(to).start)
        return [self._block(self._rows_of(lane), [column]) for column in columns]

    def _columns_of(self, space: int) -> range:
        return _share(space, self.spaces, self.columns)

    def _rows_of(self, lane: int) -> range:
        """Lanes are equally wide, and the rows left over make a margin on both sides."""
        if self.lanes > self.rows:
            return _share(lane, self.lanes, self.rows)
        width, spare = divmod(self.rows, self.lanes)
        return range(spare // 2 + lane * width, spare // 2 + (lane + 1) * width)

    def _block(self, rows: Sequence[int], columns: Sequence[int]) -> list[int]:
        return [row * self.columns + column for row in rows for column in columns]


Layout = SingleRun | Grid
