"""Marks: whose each token in the photo is, or why it must be asked about."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from companion.games.board_photo import Answers, Said, SeenBoard, SeenToken, TokenDoubt
from companion.games.ready_set_bet.bank.board import SQUARES, token_set
from companion.games.ready_set_bet.bank.facts import Bank
from companion.games.ready_set_bet.bank.photo.slots import is_slot
from companion.games.ready_set_bet.bank.vip_cards import ExtraToken

EXTRA_COLOURS = ("black", "white")


class Mark(Struct, frozen=True):
    """`said` is the table's answer, or else the reader's best guess. One that the table has added is not `seen`."""

    id: str
    seen: SeenToken | None
    said: Said | None
    doubt: TokenDoubt | None = None
    answered: bool = False

    @property
    def certain(self) -> Said | None:
        return None if self.doubt else self.said

    @property
    def is_extra(self) -> bool:
        return bool(self.seen and self.seen.colours[0] in EXTRA_COLOURS)


def owners(bank: Bank, race: int, board: SeenBoard, answers: Answers) -> dict[str, str]:
    """Who plays each colour. A player who joined in the wrong one has to claim only the first of their tokens."""
    own = {str(player.colour): player.name for player in bank.playing(race)}
    absent = {name for colour, name in own.items() if all(token.colours[0] != colour for token in board.tokens)}
    claims = ((token.colours[0], answers.tokens.get(token.id)) for token in board.tokens)
    adopted = {colour: said.player for colour, said in claims if said and said.player in absent}
    return {colour: name for colour, name in adopted.items() if colour not in EXTRA_COLOURS} | own


def marks_of(bank: Bank, race: int, board: SeenBoard, answers: Answers) -> list[Mark]:
    players, whose = {player.name for player in bank.playing(race)}, owners(bank, race, board, answers)
    given = {id: said for id, said in answers.tokens.items() if not said or (said.player in players and _exists(said))}
    marks = [_guess(token, whose) for token in board.tokens]
    marks += [Mark(f"{top.id}+", None, None, "under") for top in board.tokens if _hides_one(top, board, given)]
    marks += [Mark(id, None, said) for id, said in given.items() if said and all(mark.id != id for mark in marks)]
    return [replace(one, said=given[one.id], doubt=None, answered=True) if one.id in given else one for one in marks]


def held_to_the_sets(bank: Bank, race: int, marks: Sequence[Mark]) -> list[Mark]:
    """Where a player has too many of a value, any of them may be misread, and the one that is likeliest comes first."""
    bettors = [player.name for player in bank.playing(race) if not player.house]
    allowed = Counter(product(bettors, token_set(bank.bettors(race))))
    firm = Counter(_claim(mark) for mark in marks if not mark.doubt)
    suspected = firm + Counter(_claim(mark) for mark in marks if mark.doubt == "too-many")

    def judged(mark: Mark) -> Mark:
        claim = _claim(mark)
        if mark.answered or not claim or mark.doubt not in (None, "too-many"):
            return mark
        over = claim[0] in bettors and (suspected if mark.doubt else firm)[claim] > allowed[claim]
        return replace(mark, doubt="too-many" if over else None)

    return list(map(judged, marks))


def readings(bank: Bank, race: int, mark: Mark, whose: Mapping[str, str], *, likely: bool = False) -> Iterator[Said]:
    """What a token in doubt may be, the likeliest first. Only what is in doubt varies.

    The `likely` ones go no further than the second guess, and only where the photo itself is unclear.
    """
    if not (seen := mark.seen):
        return
    doubts, everyone = {mark.doubt, *seen.doubts}, [player.name for player in bank.playing(race)]
    doubts, most = (doubts - {"too-many"}, 2) if likely else (doubts, None)
    spots = seen.spots if doubts & {"square", "rules"} else seen.spots[:1]
    values = seen.values[:most] if doubts & {"value", "too-many"} else seen.values[:1]
    colours = seen.colours[:most] if doubts & {"colour", "too-many", "unseated"} else seen.colours[:1]
    names = [whose[colour] for colour in colours if colour in whose]
    if mark.is_extra:
        held = [(name, c.value) for name in everyone for c in bank.hand(race, name) if isinstance(c, ExtraToken)]
        held.sort(key=lambda token: token[1] != seen.values[0])
        yield from (Said(*spot, *token) for token in held for spot in spots)
    if mark.is_extra or seen.colours[0] not in whose:
        names += [name for name in everyone if name not in names]
    for spot, name, value in sorted(product(*(range(len(part)) for part in (spots, names, values))), key=sum):
        yield Said(*spots[spot], names[name], values[value])


def _guess(token: SeenToken, whose: Mapping[str, str]) -> Mark:
    colour = token.colours[0]
    doubts = [doubt for doubt in token.doubts if doubt != "unseated" or colour not in whose]
    if colour in EXTRA_COLOURS or colour not in whose:
        doubts.append("extra" if colour in EXTRA_COLOURS else "unseated")
    doubts.sort(key=lambda doubt: doubt == "too-many")  # which the other answers may settle
    said = Said(*token.spots[0], whose[colour], token.values[0]) if colour in whose else None
    return Mark(token.id, token, said, doubts[0] if doubts else None)


def _hides_one(top: SeenToken, board: SeenBoard, given: Mapping[str, Said | None]) -> bool:
    alone = sum(token.spots[0] == top.spots[0] for token in board.tokens) == 1
    return "stack" in top.doubts and alone and given.get(top.id) is not None


def _exists(said: Said) -> bool:
    return is_slot(said.bet) or said.square < len(SQUARES.get(said.bet, ()))


def _claim(mark: Mark) -> tuple[str, int] | None:
    return (mark.said.player, mark.said.value) if mark.said and not mark.is_extra else None
