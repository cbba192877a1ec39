"""V65's moments between the races, which name a player or a sum as well as a horse."""

from companion.games.moments import Moment
from companion.games.v65.evening import Evening


class BankMoment(Moment, frozen=True):
    """`number` is the horse's. `horse`, its name, is missing while the box lacks its card."""

    number: int | None = None
    player: str | None = None
    amount: int | None = None


def about(evening: Evening, kind: str, horse: int, player: str | None = None, amount: int | None = None) -> BankMoment:
    return BankMoment(kind, evening.name(horse), number=horse, player=player, amount=amount)
