"""Which phone is the voice, and who takes over, on a clock that the test turns."""

import threading
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from companion.caller.director import Line
from companion.caller.phones import Phones
from companion.feed import Feed
from companion.games.speech import Phrase
from companion.runtime.caller_loop import CallerLoop
from companion.sound.library import Library
from companion.sound.phone_voice import PhoneVoice
from companion.sound.playback import Playback
from tests.support.sound import Hummer
from tests.support.waiting import until


@pytest.fixture
def room(table, tmp_path):
    """Two phones with their sound on, of which Bo's speaks, and a speaker that is not plugged in."""
    table.command("set", commentary="numbers")
    table.roll(7)
    library, told, stop = Library(tmp_path), [], threading.Event()
    library.use(Hummer())
    finished = Feed(0)
    speaker = SimpleNamespace(open=False, finished=finished, playback=Playback(library, finished.publish))
    caller = CallerLoop(table, library, speaker)
    with ExitStack() as stack:
        stack.enter_context(caller.orders.calling(lambda order: order and order.say and told.append(order)))
        for phone in ("ada", "bo"):
            stack.enter_context(caller.phones.listening(phone))
            caller.phones.turn_on(phone)
        threading.Thread(target=caller.run, args=(stop, lambda health: None), daemon=True).start()
        stack.callback(stop.set)
        until(lambda: caller.speaking.value.phone == "bo")

        def next_call(phone):
            order = until(lambda: told and told.pop(0))
            assert order.phone == phone
            return order.say

        def wait(seconds, *awake):
            for _ in range(round(seconds * 2)):
                table.clock.wait(0.5)
                for phone in awake:
                    caller.phones.answered(phone)
            caller.wake()

        yield SimpleNamespace(caller=caller, speaker=speaker, next_call=next_call, wait=wait)


def test_within_three_seconds_another_phone_says_all_that_a_frozen_one_swallowed(room, table):
    table.roll(8)
    assert room.next_call("bo").spoken == "Eight."
    for total in (9, 10):
        room.wait(1, "ada")
        table.roll(total)
    room.wait(0.5, "ada")
    for total in ("Eight.", "Nine.", "Ten."):
        call = room.next_call("ada")
        assert call.spoken == total
        room.caller.said("ada", call.number)
    news = room.caller.speaking.value
    assert (news.phone, news.lapses, news.heir) == ("ada", 1, "phone")


def test_the_speaker_takes_over_and_keeps_the_voice_until_the_next_race(room, table):
    room.caller.phones.turn_off("ada")
    room.speaker.open = True
    table.roll(8)
    room.next_call("bo")
    room.wait(2.5)
    until(lambda: room.speaker.playback.number)
    assert room.caller.speaking.value.heir == "speaker"
    room.wait(1, "bo")
    table.roll(9)
    room.speaker.playback.hush()
    until(lambda: room.caller.utterances.value.shown == "Nine.")
    assert room.caller.speaking.value.phone == ""
    table.command("new-game", game="ready-set-bet")
    until(lambda: room.caller.speaking.value.phone == "bo")


def test_with_nobody_to_take_over_the_host_is_told_and_a_woken_phone_goes_on(room):
    room.wait(2.5)
    until(lambda: room.caller.speaking.value.lapses == 1)
    assert room.caller.speaking.value.heir == "nobody"
    room.wait(0.5, "bo")
    until(lambda: room.caller.speaking.value.phone == "bo")


def test_a_guest_who_mutes_hands_the_voice_back_and_alarms_nobody(room):
    room.caller.phones.turn_off("bo")
    until(lambda: room.caller.speaking.value.phone == "ada")
    assert room.caller.speaking.value.lapses == 0


def test_a_page_counts_as_a_screen_for_the_automatic_dice_and_a_script_does_not(clock):
    phones = Phones(clock)
    with phones.listening(""):
        assert not phones.any_page_open
        with phones.listening("tv"):
            assert phones.any_page_open
        assert not phones.any_page_open


def test_the_director_learns_how_slowly_a_built_in_voice_speaks(clock, tmp_path):
    line, orders = Line((Phrase("Seven leads!", "Seven leads!"),)), []
    voice = PhoneVoice("ada", Library(tmp_path), clock, orders.append)
    for number in range(20):
        voice.begin(number, line)
        clock.wait(1.5)
        voice.said(number)
    assert orders[0].say.clips == ()
    assert 1.45 < voice.duration(line.phrases) <= 1.5
