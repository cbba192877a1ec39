"""Players join, change their names and leave. Undo takes none of this back."""

from collections.abc import Mapping

from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.colours import PlayerColour
from companion.games.people import new_name
from companion.games.v65 import commands as asked
from companion.games.v65.bank import accounts, training
from companion.games.v65.bank.facts import Auction, Player, Posting
from companion.games.v65.bank.mending import reconciled, told
from companion.games.v65.bank.renaming import renamed
from companion.games.v65.box.box import PAWNS
from companion.games.v65.evening import COLOURS, Evening

COMMANDS = (asked.Join, asked.EditPlayer, asked.RemovePlayer)
_OVER = N_("The game is over. Start a new game.")


def apply(evening: Evening, command: asked.PlayerCommand) -> Evening:
    if evening.quick:
        raise Refused(N_("A quick race has no bank."))
    match command:
        case asked.Join(name, colour):
            if evening.step in ("pools", "game-over"):
                raise Refused(_OVER)
            return joined(evening, name, colour)
        case asked.EditPlayer(player, name, colour):
            return _edited(evening, evening.player(player), name, colour)
        case asked.RemovePlayer(player):
            if evening.step == "game-over":
                raise Refused(_OVER)
            return require_two(_without(evening, evening.player(player)))
    raise TypeError(command)


def joined(evening: Evening, typed: str, colour: PlayerColour | None) -> Evening:
    """Somebody who has left, and gives the same name, has their account again."""
    name = new_name(typed, evening.players)
    if len(evening.players) >= PAWNS:
        raise Refused(N_("A game holds at most {limit} players."), limit=PAWNS)
    if colour in evening.colours.values():
        raise Refused(N_("That colour is taken."))
    colour = colour or next(free for free in COLOURS if free not in evening.colours.values())
    back = next((one for one in evening.roster if one.name == name), None)
    if not back:
        new_name(name, evening.accounts)
    serial = back.serial if back else evening.joins + 1
    return _with(replace(evening, joins=evening.joins + 1), Player(serial, name, colour))


def require_two(evening: Evening) -> Evening:
    if evening.step != "set-up" and len(evening.players) < 2:
        raise Refused(N_("V65 needs two players or more. Let somebody join first."))
    return evening


def carried_over(evening: Evening, earlier: Evening) -> Evening:
    """`earlier`, with those who are at the table now."""
    if (earlier.roster, earlier.joins) == (evening.roster, evening.joins):
        return earlier
    now = {one.serial: one for one in evening.roster}
    for one in earlier.roster:
        if one.present and not (one.serial in now and now[one.serial].present):
            earlier = _without(earlier, one)
    looks = {one.serial: (one.name, one.colour) for one in evening.roster}
    earlier = _restyled(replace(earlier, joins=evening.joins), looks)
    here = {one.serial for one in earlier.roster if one.present}
    for one in evening.roster:
        if one.present and one.serial not in here:
            earlier = _with(earlier, Player(one.serial, one.name, one.colour))
    for at, name in enumerate(earlier.accounts):
        new_name(name, earlier.accounts[:at])
    return require_two(earlier)


def _with(evening: Evening, player: Player) -> Evening:
    next_auction = evening.number if evening.step in ("set-up", "auction") else evening.number + 1 + evening.number % 2
    player = replace(player, first_auction=next_auction)
    if back := next((one for one in evening.roster if one.serial == player.serial), None):
        return reconciled(_replaced(evening, replace(player, left=back.left)))
    after = replace(evening, roster=(*evening.roster, player))
    return _funded(evening, after.post(Posting(player.name, "start", evening.start, evening.number)))


def _without(evening: Evening, player: Player) -> Evening:
    """What they did in the races that have begun stays in the books, so that nobody else's sums change."""
    name, begun = player.name, evening.begun
    after = training.without(evening, name)
    if after.auction.bid and after.auction.bid.player == name:
        after = replace(after, auction=Auction(after.auction.chosen, after.auction.passed))
    after = replace(after, auction=replace(after.auction, out=after.auction.out - {name}))
    if not begun:
        return _funded(evening, _erased(after, player))
    while after.debt(name):
        after = accounts.repaid(after, name, after.number, late=False, overrule=True)
    sales = (p.entry for p in after.ledger if (p.player, p.kind) == (name, "purchase") and p.race > begun)
    after = after.without_entries(*sales).with_round(after.number, sold=after.round.sold - {*evening.stable(name)})
    return reconciled(_replaced(after, replace(player, present=False, left=player.left | {begun})))


def _erased(evening: Evening, player: Player) -> Evening:
    """Before race 1, nothing of a player need stay."""
    name, owed = player.name, evening.difference
    marks = {horse: said for horse, said in evening.round.marks.items() if horse not in evening.stable(name)}
    return replace(
        evening.with_ledger(posting for posting in evening.ledger if posting.player != name).with_round(1, marks=marks),
        roster=tuple(one for one in evening.roster if one.serial != player.serial),
        certificates=tuple(loan for loan in evening.certificates if loan.player != name),
        ticks_set={other: ticks for other, ticks in evening.ticks_set.items() if other != name},
        difference=replace(owed, money={other: money for other, money in owed.money.items() if other != name}),
    )


def _funded(before: Evening, after: Evening) -> Evening:
    """Until the first horse is sold, the starting money follows the number of players."""
    if after.limits.cash != after.start and not after.begun and not before.owners:
        cash = after.limits.cash
        ledger = (replace(posting, amount=cash) if posting.kind == "start" else posting for posting in after.ledger)
        after = replace(after, start=cash).with_ledger(ledger)
    after = reconciled(after)
    if after.step == "set-up":
        return after
    mended = told(before, after, markers=False)
    return replace(mended, difference=after.difference) if after.rules.cashless else mended


def _edited(evening: Evening, player: Player, typed: str | None, colour: PlayerColour | None) -> Evening:
    """Taking a colour that somebody has swaps the two."""
    others = (name for name in evening.accounts if name != player.name)
    name, colour = player.name if typed is None else new_name(typed, others), colour or player.colour
    swapped = {one.serial: (one.name, player.colour) for one in evening.roster if one.colour == colour}
    return _restyled(evening, swapped | {player.serial: (name, colour)})


def _replaced(evening: Evening, player: Player) -> Evening:
    return replace(evening, roster=tuple(player if one.serial == player.serial else one for one in evening.roster))


def _restyled(evening: Evening, looks: Mapping[int, tuple[str, PlayerColour]]) -> Evening:
    """With these names and colours, by serial."""
    names: dict[str, str] = {}
    for one in evening.roster:
        name, colour = looks.get(one.serial, (one.name, one.colour))
        evening = _replaced(evening, replace(one, name=name, colour=colour))
        names |= {one.name: name} if name != one.name else {}
    return renamed(evening, names) if names else evening
