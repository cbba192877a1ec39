"""Set-up's routes: no choice loses a value, trials belong to their page, and Print answers with a page."""

import pytest

from companion.errors import BadField
from companion.server.set_aside import completed
from companion.settings_file import SettingsFile
from companion.timed_mode import SECONDS, TimedMode


@pytest.fixture
def choose(tmp_path):
    """Each choice is made after a restart."""
    path = tmp_path / "settings.toml"
    path.write_text(
        'camera.source = "/dev/video2"\nbox.port = "/dev/ttyACM3"\nspeaker.card = "Away"\nwled.host = "wled"\n'
        "wled.strip = {leds = 90, trim = 2}\n[strip]\nleds = 300\noffset = 7\ntrim = 5\n"
    )

    def choose(**changes):
        SettingsFile(path).revise(lambda settings: completed(changes, settings, ["Near"]))
        return SettingsFile(path).settings

    return choose


def lengths(strip):
    return strip.leds, strip.offset, strip.trim


def test_a_strip_and_a_panel_each_keep_their_lengths(choose):
    assert lengths(choose(strip={"layout": "panel"}).strip) == (256, 0, 0)
    choose(strip={"leds": 257, "offset": 1})
    assert lengths(choose(strip={"layout": "loop"}).strip) == (300, 7, 5)
    assert lengths(choose(strip={"layout": "panel"}).strip) == (257, 1, 0)
    assert lengths(choose(strip={"layout": "line", "leds": 200}).strip) == (200, 7, 5)


def test_wled_keeps_its_address_and_its_own_layout(choose):
    choose(wled={"strip": {"layout": "panel"}})
    assert choose(wled={"strip": None}).wled.strip is None
    assert choose(wled={"host": None}).set_aside.wled_host == "wled"
    assert choose(wled={"strip": {}}).wled.strip.layout == "panel"
    assert lengths(choose(wled={"strip": {"layout": "line"}}).wled.strip) == (90, 0, 2)


@pytest.mark.parametrize(
    ("section", "key", "path"), [("camera", "source", "/dev/video2"), ("box", "port", "/dev/ttyACM3")]
)
def test_a_path_from_the_file_can_be_chosen_again_and_no_other(choose, section, key, path):
    for word in ("off", "auto", path, "off"):
        assert getattr(getattr(choose(**{section: {key: word}}), section), key) == word
    with pytest.raises(BadField, match=f"Choose one of these: auto, .*off, {path}"):
        choose(**{section: {key: "other.mp4"}})


def test_a_sound_card_that_is_unplugged_stays_on_offer(choose):
    choose(speaker={"card": "Near"})
    assert choose(speaker={"card": None}).set_aside.speaker_card == "Away"


def test_the_page_cannot_set_a_path_aside_to_choose_it_later(served):
    assert served.as_host("/page/settings", {"set_aside": {"camera_source": "other.mp4"}})[0] == 400


def test_each_page_holds_a_trial_for_itself(clock):
    trial = TimedMode(clock)
    trial.renew(True, "ada")
    trial.renew(False, "bo")
    assert trial.holders == {"ada"}
    clock.wait(SECONDS - 1)
    trial.renew(True, "bo")
    clock.wait(1)
    assert trial.holders == {"bo"}
    trial.renew(False, "bo")
    assert not trial.held


@pytest.mark.parametrize("pitch", ["9", "31", "wide", "nan", ""])
def test_print_answers_a_bad_pitch_beside_its_field(served, pitch):
    served.command("set", language="pl")
    status, page = served.as_host(f"/page/card?pitch={pitch}")
    assert status == 400 and "Wpisz liczbę od 10 do 30." in page.decode() and 'value="19.05"' in page.decode()


def test_print_tells_a_guest_what_is_needed_and_the_way_back(served):
    response, page = served.request("/page/card")
    assert (response.status, response.getheader("Content-Type")) == (401, "text/html; charset=utf-8")
    assert b"This needs the host code." in page and b'<a href="/">' in page and b"<article>" not in page
