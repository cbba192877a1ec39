"""What booking a photo would do, given the table's answers so far."""

from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from companion.errors import N_, Refused
from companion.games.board_photo import Answers, Proposal, Said, SeenBoard, Spot
from companion.games.ready_set_bet.bank import banker, booking, tokens
from companion.games.ready_set_bet.bank.facts import InRace
from companion.games.ready_set_bet.bank.photo import slots
from companion.games.ready_set_bet.bank.photo.differences import differences, same
from companion.games.ready_set_bet.bank.photo.marks import Mark, held_to_the_sets, marks_of, owners, readings
from companion.games.ready_set_bet.bank.photo.types import Choice, Fate, Review, Ring, Slot, Tally
from companion.games.ready_set_bet.bank.roster import TOKENS
from companion.games.ready_set_bet.bank.vip_cards import OnPlaces
from companion.games.ready_set_bet.commands import MAX_BOOKED, Book, InSlot, Lifted, Lying
from companion.games.ready_set_bet.evening import Evening

MOST_CHOICES = 6
# A photo is like another race if this many of its tokens, and this share of them, lay there too. A few may be misread.
_FEWEST_ALIKE, _SHARE_ALIKE = 3, 0.75


def colours(evening: Evening, race: int, seat: str | None) -> tuple[str, ...]:
    """Of that race's bettors. Raises Refused unless a photo can settle it."""
    bank = evening.bank
    if bank.rules.paper_money:
        raise Refused(banker.NO_ACCOUNTS)
    if not (0 < race <= evening.number and evening.races[race - 1].finished):
        raise Refused(N_("Race {number} is not finished."), number=race)
    if bank.bettors(race) < 2:
        raise Refused(N_("The bank needs at least two bettors."))
    if evening.over and seat is not None:
        raise Refused(N_("Ask the host to enter your tokens."))
    return tuple(str(player.colour) for player in bank.playing(race) if not player.house)


def propose(evening: Evening, race: int, seat: str | None, board: SeenBoard, answers: Answers) -> Proposal[Review]:
    colours(evening, race, seat)
    return _Trial(evening, race, seat, board, answers).proposal()


class _Trial:
    """Lays the photo's tokens on a copy of the bank, so that the placing rules are the bank's own."""

    def __init__(self, evening: Evening, race: int, seat: str | None, board: SeenBoard, answers: Answers) -> None:
        self.evening, self.race, self.seat, self.board, self.answers = evening, race, seat, board, answers
        self.bank, self.owners = evening.bank, owners(evening.bank, race, board, answers)
        marks = [self._unless_a_ghost(mark) for mark in marks_of(self.bank, race, board, answers)]
        self.cards = slots.cards_in_slots(evening, race, (m.certain for m in marks if m.certain), answers.cards)
        self.missing = [token for token in self.bank.tokens if token.race == race]
        self.fates: dict[str, Fate] = {}
        self.laid: dict[str, Lying] = {}
        marks = [self._matched(mark) for mark in sorted(marks, key=lambda mark: bool(mark.doubt))]
        self.marks = [
            was if was.id in self.fates else now
            for was, now in zip(marks, held_to_the_sets(self.bank, race, marks), strict=True)
        ]
        self.marks = [mark if mark.id in self.fates else self._matched(mark) for mark in self.marks]
        on_cards = (spot[0] for mark in self.marks if mark.said and slots.is_slot((spot := self._spot(mark))[0]))
        self.slots = sorted(set(on_cards))
        self.named = tuple(InSlot(bet, slots.slot_number(s)) for s in self.slots if (bet := self.cards.get(s)))
        for card in self.named:
            self.bank = booking.with_card(self.bank, race, card.bet)

        new = {m.id: lying for m in self.marks if m.id not in self.fates and (lying := self._lying(m.certain))}
        unseen = {(self.cards.get(bet) or bet, 0 if slots.is_slot(bet) else square) for bet, square in board.unseen}
        unnamed = [bet for bet, _ in board.unseen if slots.is_slot(bet) and bet not in self.cards]
        unseen |= {(bet, 0) for slot in unnamed for bet in slots.candidates(evening, race, slot)}
        self.differences = differences(self.missing, new, unseen, answers.taken, seat)
        self.lifted = [token for one in self.differences if one.taken for token in one.entered]
        for token in self.lifted:
            self.bank = tokens.lift(self.bank, race, token.player, token.bet, token.square)
        self.fates |= {id: "differs" for one in self.differences if not one.taken for id in one.rings}
        # What the table has said goes down first, so that a clash is asked about the other token.
        self.marks = [self._lay(mark) for mark in sorted(self.marks, key=lambda mark: not mark.answered)]

    def proposal(self) -> Proposal[Review]:
        asked = [slot for slot in self.slots if slot not in self.cards]
        finished = [name for name in self.bank.waiting(self.race) if self._has_finished(name)]
        unseen = [spot for spot in self.board.unseen if finished and self._could_hold_a_token(spot)]
        done = () if unseen and self.answers.unseen != "empty" else tuple(finished)
        is_open = asked or "asked" in self.fates.values() or (unseen and not self.answers.unseen)
        lift = tuple(Lifted(token.player, token.bet, token.square) for token in self.lifted)
        book = Book(tuple(self.laid.values())[:MAX_BOOKED], lift, done, self.named, race=self.race)
        waiting = set(self.bank.waiting(self.race)) - set(done)
        review = Review(
            [self._ring(mark) for mark in self.marks],
            [Slot(slot, self.cards.get(slot), slot in asked, self._cards_for(slot)) for slot in self.slots],
            self.differences,
            unseen,
            [
                Tally(name, sorted(token.value for token in self.bank.tokens_of(self.race, name)), name in waiting)
                for name in (player.name for player in self.bank.playing(self.race))
            ],
            self._same_as(),
        )
        for_the_host = "for-the-host" in self.fates.values() or not all(one.allowed for one in self.differences)
        command = book if not is_open and (book.tokens or lift or done) else None
        return Proposal(review, command, for_the_host, self._confirmed())

    def _same_as(self) -> int | None:
        """By the printed squares alone, since the cards change."""
        if all(fate in ("entered", "dropped") for fate in self.fates.values()):
            return None
        here = [
            lying for m in self.marks if m.said and not slots.is_slot(m.said.bet) and (lying := self._lying(m.said))
        ]
        elsewhere = [token for token in self.evening.bank.tokens if token.race != self.race]
        alike = Counter(token.race for token in elsewhere if any(same(token, lying) for lying in here))
        enough = max(_FEWEST_ALIKE, _SHARE_ALIKE * len(here))
        return next((race for race, count in alike.most_common(1) if count >= enough), None)

    def _lying(self, said: Said | None) -> Lying | None:
        """With the card in the place of its slot, if that is known."""
        if said and slots.is_slot(said.bet):
            return Lying(said.player, card, said.value) if (card := self.cards.get(said.bet)) else None
        return Lying(said.player, said.bet, said.value, said.square) if said else None

    def _unless_a_ghost(self, mark: Mark) -> Mark:
        """What may be no token is none, on a slot that has no card yet."""
        is_ghost = mark.doubt == "presence" and not self._could_hold_a_token(self._spot(mark))
        return replace(mark, said=None, doubt=None) if is_ghost else mark

    def _matched(self, mark: Mark) -> Mark:
        """A token that is entered already settles a doubt, unless another may lie under it."""
        possible = [mark.said] if not mark.doubt else readings(self.bank, self.race, mark, self.owners, likely=True)
        for said in () if mark.doubt == "stack" and len(self._entered_under(mark)) < 2 else possible:
            lying = self._lying(said)
            for token in self.missing:
                if lying and same(token, lying) and (not mark.doubt or token.extra or not mark.is_extra):
                    self.missing.remove(token)
                    self.fates[mark.id] = "entered"
                    return replace(mark, said=said, doubt=None)
        return mark

    def _entered_under(self, mark: Mark) -> list[str]:
        bet, square = self._spot(mark)
        spot = (self.race, self.cards.get(bet) or bet, 0 if slots.is_slot(bet) else square)
        return [token.player for token in self.evening.bank.tokens if (token.race, token.bet, token.square) == spot]

    def _lay(self, mark: Mark) -> Mark:
        if mark.id in self.fates:
            return mark
        if not (lying := self._lying(mark.certain)):
            self.fates[mark.id] = "asked" if mark.doubt else "dropped"
            return mark
        token = self._by_the_rules(lying, extra=mark.is_extra)
        if not (token or mark.answered):
            self.fates[mark.id] = "asked"
            return replace(mark, doubt="rules")
        self.fates[mark.id] = "for-the-host"
        if self.seat is None or (token and not self._has_said_all(lying.player)):
            with suppress(Refused):
                token = token or self._overruled(lying, extra=mark.is_extra)
                self.bank = booking.place(self.bank, token, self.race)
                self.fates[mark.id], self.laid[mark.id] = "new", token
        return mark

    def _from_the_hand(self, token: Lying, *, extra: bool) -> Lying | None:
        """A black or white one is a VIP card's, unless that is its player's own colour."""
        player = self.bank.player(token.player)
        cards = [card.id for card in self.bank.extras(self.race, player.name) if card.value == token.value]
        in_the_set = player.house or token.value in self.bank.rack(self.race, player)
        if cards and (extra or not in_the_set):
            return replace(token, card=cards[0])
        return token if in_the_set and (not extra or player.house or player.colour not in TOKENS) else None

    def _by_the_rules(self, token: Lying, *, extra: bool) -> Lying | None:
        if own := self._from_the_hand(token, extra=extra):
            with suppress(Refused):
                booking.place(self.bank, own, self.race)
                return own
        return None

    def _overruled(self, token: Lying, *, extra: bool) -> Lying:
        own = self._from_the_hand(token, extra=extra)
        return replace(own, overrule=True) if own else replace(token, extra=True)

    def _has_said_all(self, name: str) -> bool:
        """Another player's own word that all is entered is not for this phone to add to."""
        by_photo = (
            one for b in self.evening.bookings if b.race == self.race for one in booking.finished_by(self.bank, b)
        )
        return name != self.seat and InRace(self.race, name) in self.bank.done and name not in by_photo

    def _has_finished(self, name: str) -> bool:
        """Not where the photo cannot tell: it has no tokens, or theirs are of another box, or a side bet is open."""
        bank, race = self.bank, self.race
        fates = [self.fates[mark.id] for mark in self.marks if mark.said and mark.said.player == name]
        side_bets = (card for card in bank.hand(race, name) if isinstance(card, OnPlaces))
        is_shown = bool(fates) or (bank.player(name).colour in TOKENS and any(mark.said for mark in self.marks))
        return is_shown and "for-the-host" not in fates and all(bank.backed(race, name, card) for card in side_bets)

    def _could_hold_a_token(self, spot: Spot) -> bool:
        return not slots.is_slot(spot[0]) or slots.may_have_a_card(self.evening, self.race, spot[0])

    def _cards_for(self, slot: str) -> list[str]:
        elsewhere = [bet for other, bet in self.cards.items() if other != slot]
        possible = slots.candidates(self.evening, self.race, slot)
        return [bet for bet in possible if bet not in elsewhere] or possible

    def _spot(self, mark: Mark) -> Spot:
        if mark.said:
            return mark.said.bet, mark.said.square
        return next(token.spots[0] for token in self.board.tokens if token.id == mark.id.removesuffix("+"))

    def _ring(self, mark: Mark) -> Ring:
        at, laid = (mark.seen.x, mark.seen.y) if mark.seen else None, self.laid.get(mark.id)
        marked, choices = bool(laid and (laid.overrule or laid.extra)), self._choices(mark) if mark.doubt else ()
        return Ring(mark.id, self._spot(mark), at, mark.said, self.fates[mark.id], marked, mark.doubt, choices)

    def _choices(self, mark: Mark) -> list[Choice]:
        """Those that the rules allow come first, and the reader's own guess is never left out."""
        bank, race = self.bank, self.race
        possible = list(readings(bank, race, mark, self.owners))
        for player in bank.playing(race) if mark.doubt == "under" else ():
            values = (*bank.rack(race, player), *(card.value for card in bank.extras(race, player.name)))
            possible += [Said(*self._spot(mark), player.name, value) for value in values]

        def fits(said: Said) -> bool:
            if lying := self._lying(said):
                return bool(self._by_the_rules(lying, extra=mark.is_extra))
            return bool(self._from_the_hand(Lying(said.player, said.bet, said.value), extra=mark.is_extra))

        choices = sorted((Choice(said, not fits(said)) for said in dict.fromkeys(possible)), key=lambda one: one.marked)
        offers_all = mark.is_extra or mark.doubt == "square" or all(one.marked for one in choices)
        others = [one for one in choices if offers_all or not one.marked][:MOST_CHOICES]
        guess = [one for one in choices if one.token == mark.said and one not in others]
        return [*others[: MOST_CHOICES - len(guess)], *guess]

    def _confirmed(self) -> dict[str, tuple[str, int]]:
        """A player who has claimed another colour's tokens teaches nothing about their own."""
        names = list(self.owners.values())
        colours = {name: colour for colour, name in self.owners.items() if names.count(name) == 1}
        return {
            mark.id: (mark.seen.colours[0] if mark.is_extra else colours[mark.said.player], mark.said.value)
            for mark in self.marks
            if mark.seen and mark.said and mark.said.player in colours and self.fates[mark.id] in ("new", "entered")
        }
