"""Set-up's routes: no choice loses a value, trials belong to their page, and Print answers with a page."""

import pytest

from companion.settings_file import SettingsFile
from companion.timed_mode import SECONDS, TimedMode
from tests.support.daemon import BROWSER


def test_a_path_from_the_file_can_be_chosen_again_and_no_other(served, tmp_path):
    file, path = served.running.runtime.file, str(tmp_path / "port")
    file.change({"box": {"port": path}})
    for word in ("off", path, "off"):
        assert served.as_host("/page/settings", {"box": {"port": word}})[1]["settings"]["box"]["port"] == word
    status, refusal = served.as_host("/page/settings", {"box": {"port": "other"}})
    assert status == 400 and f"Choose one of these: auto, off, {path}" in str(refusal)
    assert served.as_host("/page/settings", {"box": "off"})[1]["field"] == "box"


def test_a_file_with_the_section_that_earlier_releases_wrote_loads_and_is_edited_in_place(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('[strip]\nleds = 90  # by the window\n[set_aside]\nwled_host = "wled"\npanel.leds = 256\n')
    file = SettingsFile(path)
    assert (file.mistake, file.settings.strip.leds) == (None, 90)
    file.change({"strip": {"leds": 60}})
    assert "leds = 60  # by the window" in path.read_text()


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
    response, page = served.request("/page/card", headers=BROWSER)
    assert (response.status, response.getheader("Content-Type")) == (401, "text/html; charset=utf-8")
    assert b"This needs the host code." in page and b'<a href="/">' in page and b"<article>" not in page


def test_a_mistyped_address_gives_a_browser_the_way_back_and_a_script_its_json(served):
    response, page = served.request("/view=tv", headers=BROWSER)
    assert response.status == 404 and b"There is no such page." in page and b'href="/"' in page
    for path, headers in (("/view=tv", {}), ("/api/none", BROWSER)):
        response, answer = served.request(path, headers=headers)
        assert response.status == 404 and answer["error"]
