"""The rig with nothing soldered: a numpad's events go in, and a WLED's frames and a speaker's sound come out."""

import re
from contextlib import closing

from companion.caller import announcer, director
from companion.daemon import companion
from companion.settings_file import SettingsFile
from tests.support.daemon import Client, settings_text
from tests.support.numpad import Pad
from tests.support.sound import likeness
from tests.support.waiting import PATIENCE, until
from tests.support.wled import StandInWled


def test_a_race_of_each_game_from_numpad_events_alone(tmp_path, card, espeak, monkeypatch):
    # The sound plays in real time. So totals keyed in a rush go unsaid, and no call waits for a fanfare to end.
    monkeypatch.setattr(director, "STALE_TOTAL", 0)
    monkeypatch.setattr(announcer, "ROOM", {})
    monkeypatch.setattr("companion.devices.numpad.LOOK", 0.01)
    pad, captions = Pad(tmp_path / "pad"), []
    with closing(StandInWled()) as wled:
        lights = f'wled = {{host = "127.0.0.1", port = {wled.port}, web_port = {wled.web_port}, mac = "{wled.mac}"}}'
        settings = settings_text(numpad=pad.path, more=lights).replace('engine = "off"', 'engine = "espeak-ng"')
        (tmp_path / "settings.toml").write_text(settings)
        with (
            companion(SettingsFile(tmp_path / "settings.toml"), tmp_path / "data", "127.0.0.1", 0) as running,
            running.runtime.caller.utterances.calling(lambda line: line and captions.append(line.shown)),
        ):
            watcher, runtime = Client(running.address.port), running.runtime

            def type_in(*keys):
                """Returns what is said in answer to the last."""
                for key in keys:
                    said = len(captions)
                    pad.tap("numlock", key, "numlock")
                    until(lambda said=said: captions[said:])
                return captions[-1]

            def choose(*options):
                for option in options:
                    assert any((type_in("+") if turn else captions[-1]).endswith(f"{option}.") for turn in range(20))
                    type_in("enter")

            def comes_from_the_speaker(winner, runner_up):
                result = re.compile(f"(.*?{winner}.*?[.!]).*{runner_up}.*")
                sentence = until(lambda: result.match(captions[-1]), lambda: captions)[1]
                clip = runtime.sounds.clip(sentence, "shouting", PATIENCE)[:8000]
                until(lambda: likeness(clip, card.sound[-60_000:]) > 0.5)

            until(lambda: runtime.caller.audible)
            pad.tap("enter", *"9/11323232")
            until(lambda: watcher.race["status"] == "finished" and wled.horses() == watcher.race["positions"])
            assert (watcher.totals, watcher.space("2/3")) == ([9, 10, 11, 3, 2, 3, 2, 3, 2], 15)
            comes_from_the_speaker("Tiny Trio", "Nine")

            type_in(".")
            choose("New game", "Travspillet V65", "One race", "We key each throw", "2", "0", "0", "10-19", "10")
            first, second = watcher.race["positions"]
            pad.tap("enter")
            until(lambda: watcher.race["status"] == "running")
            pad.tap(5, 4, "/", 5, "enter")
            until(lambda: watcher.race["status"] == "finished", lambda: watcher.race)
            assert (watcher.race["order"], watcher.race["positions"][second]) == ([first, second], 5)
            comes_from_the_speaker(first, second)
            painter = runtime.painter(runtime.file.settings.strip)
            until(lambda: wled.frame == painter.frame())
            assert watcher.health("wled")["detail"] == "Table at 127.0.0.1 is showing the race."
