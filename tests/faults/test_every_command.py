"""Every command of both games, from phones with old screens, while keys and the camera play on.

Requests are held up, lost and sent again, and the companion restarts. A command that is taken may change only the facts
that it would have changed on its sender's screen, and none that has changed since. Any other changes nothing, and
says why. `make soak` sets EVENINGS.
"""

import os
import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial

import msgspec.inspect as shapes
import pytest
from msgspec.structs import asdict

from companion.errors import BadInput, CompanionError, Overrulable, Refused
from companion.games import final_totals
from companion.games.catalogue import GAMES
from companion.games.commands import Confirm, Doubt, NewGame
from companion.games.v65.box.copying import parts
from companion.games.v65.race.forms import FORMS
from companion.table.commands import Press, Redo, Undo, kind_of
from companion.table.parsing import parse_for_game
from companion.table.play import step
from companion.table.table import fresh_id
from companion.validation import plain
from tests.support.any_value import anything
from tests.support.paper_money import four_races, six_races
from tests.support.runtime import runtime_for
from tests.support.table import Clock, Phone, TableTop
from tests.support.v65 import quick_race
from tests.support.worn_keys import WornNumpad
from tools.load.evenings import game as tidy_game

EVENINGS = int(os.environ.get("EVENINGS", 3))
BETS = ("win:7", "show:4", "prop:4>6", "prop:4>5", "exotic:by-a-nose")
SIDE_BET = {"kind": "side-bet", "id": "b", "best": 1, "worst": 2, "gain": 5}
# These add to a sum, outbid it or yield to it, whatever it has become.
ADDING = ("chip", "train", "bid", "pass")
# In the place of a seed: a short evening that begins when the paper money is counted.
COUNTING = -1
SHAPES = cache(shapes.type_info)


def ready_set_bet_facts(evening):
    bank = evening.bank
    for number, race in enumerate((*evening.earlier, evening), 1):
        yield from (((number, "roll", serial), entry) for serial, entry in zip(race.serials, race.entries, strict=True))
    yield from ((("player", bank.identity(one.name)), (one.name, one.colour)) for one in bank.players)
    who = {one.name: bank.identity(one.name) for one in bank.players}
    yield from (((t.race, who[t.player], t.bet, t.square, t.value, t.card), True) for t in bank.tokens)
    yield from (((a.race, who[a.player], "adjustment", a.amount, a.note), True) for a in bank.adjustments)
    yield from (((b.race, who[b.player], b.card), b.horse) for b in bank.side_bets)
    yield from (((race, "verdict", bet), outcome) for race, bet, outcome in bank.verdicts)
    yield from (((one.race, who[one.player], "done"), True) for one in bank.done)
    yield from (((one.race, who[one.player], "absent"), True) for one in bank.absent)
    for race in range(1, 5):
        yield from (((race, who[name], "holds", card), True) for name in who for card in bank.held(race, name))
        yield from (((race, "dealt", bet), True) for number, bet in bank.cards if number == race)
        yield (race, "dealer"), bank.companion_deals(race)
        yield from (((race, "rules", name), rule) for name, rule in asdict(bank.rules_in(race)).items())
    yield from ((("VIP card", card.id), card) for card in bank.described)


def v65_facts(evening):
    yield from ((("player", one.serial), (one.name, one.colour)) for one in evening.roster if one.present)
    who = {one.name: one.serial for one in evening.roster}
    for number, race in enumerate(evening.rounds, 1):
        throws, trotters = (race.log.race.throws, race.log.race.trotters) if race.log else ((), ())
        yield from (((number, "roll", dice.serial), dice.trot) for dice in throws)
        yield from (((number, "card", dice.serial), dice.card) for dice in throws)
        yield from (((number, "out", lane), one.out) for lane, one in enumerate(trotters))
        lanes = {horse: lane for lane, horse in enumerate(race.entered)}
        yield from (
            ((number, who[bet.player], lanes[bet.horse], bet.place), stake) for bet, stake in race.stakes.items()
        )
        yield from (((number, "payout", who[name]), read.figure) for name, read in race.payouts.items())
        yield from (((number, "sold", horse), True) for horse in race.sold)
        yield from (((number, "form", horse), said[0]) for horse, said in race.marks.items() if said[0] in FORMS)
        yield from (((number, "done", who[name]), True) for name in race.done)
        yield from (((number, "entered", horse), True) for horse in race.entered)
        yield (number, "odds"), race.odds and race.odds.figure
        yield (number, "tote"), race.true_tote
    entered = (one for one in evening.ledger if one.kind in ("purchase", "other"))
    yield from (((one.race, one.kind, one.horse or one.entry), (who[one.player], one.amount)) for one in entered)
    yield from ((("ticks", who[name]), ticks) for name, ticks in evening.ticks_set.items())
    yield "bid", evening.auction.bid and (who[evening.auction.bid.player], evening.auction.bid.price)
    yield from ((("box", *part), value) for part, value in parts(evening.box).items())
    yield "box", evening.box.made_up


def facts(play):
    """Final totals are facts even while a mended race has reopened the game, and nobody sees them."""
    v65, state = play.game.name == "v65", play.state
    found, kept = (v65_facts(state), state.totals) if v65 else (ready_set_bet_facts(state), state.bank.totals)
    # By their amounts, since a total follows its player through a change of name, or from the others to a seat.
    amounts = Counter(amount for _, amount in kept.amounts)
    totals = ((("total", amount, copy), True) for amount, copies in amounts.items() for copy in range(copies))
    return {key: value for key, value in (*found, *totals) if value}


def overwritten(before, after):
    return {key: value for key, value in before.items() if after.get(key) != value}


@dataclass
class Tap:
    fields: dict
    send: object
    seen: int
    on_screen: dict  # the facts
    meant: dict  # those of them that it would change
    race: int
    taken: bool = False


class Evening:
    def __init__(self, table, name, seed, tally):
        self.table, self.game, self.chance, self.tally = table, GAMES[name], random.Random(seed), tally
        if seed == COUNTING:
            six_races(table) if name == "v65" else four_races(table, "Ada")
        elif name == "v65" and seed % 4 == 3:
            quick_race(table, 12)
        else:
            opening = next(tidy_game(name, seed))[0]
            short = {"box": opening["box"] | {"track": {"short": 7, "long": 10}}} if name == "v65" else {}
            table.send({"id": fresh_id(), **opening, **short})
        self.numpad = WornNumpad(runtime_for(table).controls)
        self.phones = {name: Phone(table, name) for name in ("Ada's", "Bo's")}
        self.screens, self.flying, self.last = dict.fromkeys(self.phones, table.snapshot), {}, None
        rules = self.game.rules.commands
        self.kinds = [kind for kind in (*rules, Undo, Redo, Press) if not issubclass(kind, NewGame | Doubt)]

    def look(self, name):
        if name not in self.flying:
            self.phones[name].look()
            self.screens[name] = self.table.snapshot

    def tap(self, name):
        """Something that its screen allows: often about the other's thing, and else of a kind that has been rare."""
        if name in self.flying:
            return
        shown = self.screens[name]
        stage, tally = (self.phones[name].state["step"], shown.status), self.tally
        kinds = [kind for kind in self.kinds if shown.count or kind not in final_totals.COMMANDS]
        for kind in sorted(kinds, key=lambda kind: tally[kind_of(kind)] + tally[stage, kind] / 4)[:8]:
            tally[stage, kind] += 1
            for _ in range(3):
                fields = {"type": kind_of(kind), **self.fields_for(kind, shown)}
                if self.last and self.chance.random() < 0.5:
                    fields |= {key: value for key, value in self.last.items() if key in fields and key != "type"}
                with suppress(BadInput, Refused):
                    command = parse_for_game(fields, self.game)
                    meaning = self.game.rules.press(shown.state, command.key) if kind is Press else command
                    if meaning and not isinstance(meaning, Confirm):
                        there = facts(shown.play)
                        meant = overwritten(there, facts(step(shown.play, meaning, shown.seq + 1)[0]))
                        send = self.phones[name].tap(fields["type"], **fields)
                        self.flying[name], self.last = (
                            Tap(fields, send, shown.seq, there, meant, shown.state.number),
                            fields,
                        )
                        return

    def fields_for(self, kind, shown):
        state, choice = shown.state, self.chance.choice
        if self.game.name == "v65":
            own = [*state.entered, *state.owners][:4]
            pools = {
                "player": state.players[:2],
                "number": [*own, *self.chance.sample(range(1, 25), 2)],
                "other": list(state.owners),
                "name": ["Gil", "Hal"],
            }
            pools |= {
                "price": [7000, 7500],
                "amount": [100, 500],
                "entry": range(max(1, len(state.ledger) - 5), len(state.ledger) + 1),
            }
            pools |= {
                "box": [plain(state.box) | {"made_up": choice([True, False])}],
                "learnt": [None],
                "instead": [None, *own],
            }
        else:
            tokens = state.bank.tokens[-2:]
            pools = {"player": [one.name for one in state.bank.players[:2]], "name": ["Gil", "Hal"], "value": [2, 3]}
            pools |= {"bet": [*BETS, *(token.bet for token in tokens)], "square": [0], "card": ["snake-eyes", "b"]}
            if kind_of(kind) == "take-card":
                pools["card"] = [None, SIDE_BET, SIDE_BET | {"id": "c", "gain": 6}]
            if kind_of(kind) == "book":
                lying = {name: choice(pools[name] or ["x"]) for name in ("player", "bet", "value")}
                lifted = [[{"player": one.player, "bet": one.bet, "square": one.square}] for one in tokens]
                pools |= {"tokens": [[lying]], "lift": [[], *lifted], "done": [pools["player"]]}
            pools |= {"number": [one.number for one in state.bank.adjustments]}
            pools |= {
                "cards": [[SIDE_BET | {"name": choice("AB")}]] if kind_of(kind) == "vip-cards" else ["props", "vip"]
            }
            pools |= {"cards": [[]]} if kind_of(kind) == "book" else {}
        if shown.count:
            pools |= {"player": [one.name for one in shown.count.players], "names": [["Gil", "Hal"], ["Ivy", "Hal"]]}
        pools |= {"roll": range(max(1, state.throws - 2), state.throws + 1), "race": range(1, state.number + 1)}
        fields = anything(SHAPES(kind), self.chance, [runner.horse for runner in shown.track.runners] or ["x"])
        return {name: choice(pools[name]) if pools.get(name) else value for name, value in fields.items()}

    def arrive(self, name):
        if not (tap := self.flying.get(name)):
            return
        before, luck, kind = self.table.snapshot, self.chance.random(), tap.fields["type"]
        try:
            tap.send()
        except CompanionError as refusal:
            assert self.table.snapshot is before and not tap.taken and str(refusal)[-1] in ".?"
            self.tally["refused"] += 1
            if isinstance(refusal, Overrulable) and "overrule" not in tap.fields and kind != "press":
                tap.fields["overrule"] = True
                tap.send = partial(tap.send, overrule=True)
                return
        else:
            if tap.taken:
                assert self.table.snapshot is before
                self.tally["sent again"] += 1
            else:
                self.check(tap, before, self.table.snapshot)
        if luck > 0.2:  # else the answer is lost
            del self.flying[name]
            self.look(name)

    def check(self, tap, before, after):
        kind, tap.taken = tap.fields["type"], True
        if tap.fields.get("key") == "a" and before.merge and not after.merge and after.seq == before.seq + 2:
            return  # key A has made two throws of two entries that were taken for one
        own = [entry for entry in self.table.entries(after.play.number)[-2:] if entry.source != "table"]
        assert own[-1].seq == before.seq + 1, "only what the table remembers may follow it"
        self.tally[kind] += 1
        self.tally["from an old screen"] += tap.seen < before.seq
        if after.merge and after.merge.seq == after.seq:
            return
        was, now = facts(before.play), facts(after.play)
        if kind not in ADDING and not (before.questions and kind in ("roll", "press")):
            lost = {key: value for key, value in overwritten(was, now).items() if tap.meant.get(key) != value}
            if self.game.name == "v65" and (kind not in ("strike", "undo", "redo") or tap.fields.get("overrule")):
                # The horses may now be home sooner, which leaves none for the last throws.
                lost = [key for key in lost if key in now or key[1] not in ("roll", "card")]
            assert not lost, f"{tap.fields} changed what its sender had not seen"
        races = {key[0] for key in now.keys() - was.keys() if isinstance(key[0], int)}
        if races and kind not in ("undo", "redo", "next", "press", "pay", "form"):
            assert min(races) <= tap.race, f"{tap.fields} landed in a later race"

    def play_on(self):
        """The table goes on by its keys and its camera, and by a script where those cannot."""
        state, dice = self.table.snapshot.state, self.game.dice
        if move := self.game.demo.move(state, self.chance.randrange):
            with suppress(Refused):
                return isinstance(move, NewGame) or self.table.give(move, "script")
        faces = tuple(self.chance.choice(die[:2]) for die in dice.faces)
        if self.chance.random() < 0.5 and not state.questions:
            with suppress(Refused):
                return self.table.throw(*faces, doubt=self.chance.choice([None] * 9 + ["cocked"]), marked_first=True)
        return self.numpad.press(faces[0] if dice.marked else sum(faces))


@pytest.mark.parametrize("name", GAMES)
def test_no_command_changes_what_its_sender_has_not_seen(tmp_path, name):
    tally = Counter()
    for seed in (COUNTING, *range(EVENINGS + 12)):
        (folder := tmp_path / str(seed)).mkdir()
        table = TableTop(folder / "journal.sqlite", Clock())
        evening = Evening(table, name, seed, tally)
        for _ in range(300 if seed == COUNTING else 1200):
            phone, deeds = evening.chance.choice(list(evening.phones)), (evening.look, evening.tap, evening.arrive)
            luck = evening.chance.random()
            table.clock.wait(evening.chance.choice([0.1, 0.6]))
            if luck < 0.002:
                table.restart()
            elif luck < (0.3 if table.snapshot.status == "running" else 0.1):
                evening.play_on()
            else:
                evening.chance.choice(deeds)(phone)
        table.close()
        expected = [*map(kind_of, evening.kinds), "refused", "sent again", "from an old screen"]
        if not (untried := [kind for kind in expected if not tally[kind]]) and seed + 1 >= EVENINGS:
            break
    assert not untried
