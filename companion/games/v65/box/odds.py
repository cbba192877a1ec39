"""The printed odds table, as far as it has been read. Its shape is unknown, so an entry holds for its totals only."""

from typing import Annotated

from msgspec import Meta

from companion.errors import N_, Invalid
from companion.games.commands import Strict
from companion.games.v65.box.amounts import Price

# A box file with this many still fits in a request.
MAX_ODDS = 300

Times = Annotated[float, Meta(ge=0, le=10_000)]
Totals = tuple[int, int]  # all the stakes, and those on the winner


class OddsEntry(Strict, frozen=True, omit_defaults=True):
    """For these totals, either each stake on the winner is paid so many `times`, or this `stake` `pays` an amount."""

    staked: Price
    on_winner: Price
    times: Times | None = None
    stake: Price | None = None
    pays: Price | None = None

    def __post_init__(self) -> None:
        given = (self.times is not None, self.stake is not None, self.pays is not None)
        if given not in ((True, False, False), (False, True, True)):
            raise Invalid(N_("Give either the odds, or a stake and what it pays."), field="times")
        if not 0 < self.on_winner <= self.staked:
            raise Invalid(N_("This must be more than 0, and no more than the total."), field="on_winner")
        if self.stake is not None and not 0 < self.stake <= self.on_winner:
            raise Invalid(N_("This must be more than 0, and no more than the total."), field="stake")

    @property
    def totals(self) -> Totals:
        return self.staked, self.on_winner

    @property
    def key(self) -> tuple[int, int, int]:
        return *self.totals, self.stake or 0
