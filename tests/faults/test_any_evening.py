"""Whatever is done in either game, the live table equals one rebuilt from its journal. `make soak` sets EVENINGS."""

import os
import random
import tempfile
from contextlib import suppress
from pathlib import Path

import msgspec.inspect as shapes
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from companion.caller.common_calls import likely_lines
from companion.caller.phrasing import true_remarks
from companion.caller.wording import wording_for
from companion.devices.box_protocol import KEYS
from companion.errors import BadInput, NotFound, Refused
from companion.games.catalogue import GAMES
from companion.games.commands import NewGame
from companion.lights.arrangement import Arrangement
from companion.table.commands import kind_of
from companion.table.rebuild import rebuild
from companion.table.table import fresh_id
from companion.validation import plain
from tests.support.any_value import anything
from tests.support.lights import draw
from tests.support.table import Clock, TableTop
from tools.load.evenings import game

EVENINGS = int(os.environ.get("EVENINGS", 8))
REFUSALS = (BadInput, Refused, NotFound)
SEEDS = st.integers(0, 2**32).map(random.Random)


class AnyEvening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.table = TableTop(Path(self.folder.name, "journal.sqlite"), Clock())

    def teardown(self):
        self.table.close()
        self.folder.cleanup()

    def attempt(self, action, *values):
        before = self.table.snapshot
        try:
            action(*values)
        except REFUSALS:
            assert self.table.snapshot is before

    @initialize(name=st.sampled_from(list(GAMES)))
    def sit_down(self, name):
        self.new_game(name)

    @rule(name=st.sampled_from(list(GAMES)))
    def new_game(self, name):
        self.table.send({"id": fresh_id(), **next(game(name, 0))[0]})

    @rule(chance=SEEDS, moves=st.sampled_from([3, 20, 70]))
    def play_on(self, chance, moves):
        for _ in range(moves):
            rules, state = self.table.snapshot.game, self.table.snapshot.state
            dice = rules.dice.throw.showing(tuple(chance.choice(die) for die in rules.dice.faces))
            with suppress(Refused):
                self.table.send({"id": fresh_id(), **plain(rules.demo.move(state, chance.randrange) or dice)})

    @rule(chance=SEEDS)
    def meddle(self, chance):
        kinds = [kind for kind in self.table.snapshot.game.rules.commands if not issubclass(kind, NewGame)]
        words = [*self.table.race["positions"], "Ada", "Bo", "Red", "Blue", "win:7", "show:4", "exotic:by-a-nose"]
        for kind in chance.choices(kinds, k=12):
            fields = anything(shapes.type_info(kind), chance, words)
            self.attempt(self.table.send, {"id": fresh_id(), "type": kind_of(kind), **fields})

    @rule(key=st.sampled_from(KEYS))
    def press(self, key):
        self.attempt(self.table.press, key, fresh_id())

    @rule(doubt=st.sampled_from([None, "cocked"]), after=st.sampled_from([0.5, 4]))
    def throw(self, doubt, after):
        self.attempt(lambda: self.table.throw(3, 4, doubt=doubt, after=after))

    @rule(times=st.sampled_from([1, 2, 15]))
    def undo(self, times):
        for _ in range(times):
            self.attempt(self.table.undo)

    @rule(chance=SEEDS)
    def resume(self, chance):
        self.table.command("resume", number=chance.choice(list(self.table.games(None, 10))))

    @rule()
    def restart(self):
        passing = {"latest": None, "rolling": None, "echoed": None, "merged": None}
        before = self.table.state | passing
        self.table.restart()
        assert self.table.state | passing == before

    @invariant()
    def live_equals_rebuilt_and_every_output_can_draw_it(self):
        live = self.table.snapshot
        play, _ = rebuild(self.table.entries(live.play.number))
        assert (play.state, play.rolls, not play.before) == (live.state, live.play.rolls, not live.play.before)
        assert len(set(play.rolls)) == len(play.rolls) >= play.state.throws
        assert self.table.history.export(play.number)["game"] == self.table.state["game"]
        assert len(draw(live, self.table.clock() + 0.1, Arrangement())) == 432
        assert live.game.screens.screen(live.state, wording := wording_for(live.preferences)).heading
        assert all(remark.phrasings for remark in true_remarks(live.game.speech.commentary, live.state, wording))
        assert all(likely_lines(live, wording))


TestAnyEvening = AnyEvening.TestCase
# Each step is many commands, so shrinking a failure would take longer than reading it.
TestAnyEvening.settings = settings(max_examples=EVENINGS, stateful_step_count=25, phases=[Phase.generate])
