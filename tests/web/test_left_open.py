"""Pages that are left open: in a hidden tab, or while the companion is upgraded."""

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from companion.daemon import companion
from companion.server import app
from companion.settings_file import SettingsFile
from tests.support.browser import TV, hear, turn_sound_on
from tests.support.daemon import Client, settings_text

SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_STREAMS = """
const streams = [];
window.EventSource = class extends EventSource {
  constructor(url) {
    streams.push(super(url));
    this.addEventListener("voice", ({ data }) => (this.speaks = Boolean(JSON.parse(data).phone)));
  }
};
window.isTheVoiceAgain = () => streams.at(-1).speaks;
window.openStreams = () => streams.filter((stream) => stream.readyState !== stream.CLOSED).length;
"""


class Installed(Client):
    """A companion with its own copy of the page."""

    def __init__(self, folder):
        super().__init__(0)
        self.folder, self._running = folder, ExitStack()
        (folder / "settings.toml").write_text(settings_text())

    def start(self):
        parts = SettingsFile(self.folder / "settings.toml"), self.folder / "data", "127.0.0.1", self.port
        self.port = self._running.enter_context(companion(*parts)).address.port

    def stop(self):
        self._running.close()

    def upgrade(self):
        """A module that every page has fetched, though index.html does not name it."""
        with (self.folder / "web/static/js/dom.js").open("a") as module:
            module.write("window.upgraded = true;\n")


@pytest.fixture
def installed(tmp_path, monkeypatch):
    monkeypatch.setattr(app, "WEB", shutil.copytree(app.WEB, tmp_path / "web"))
    installed = Installed(tmp_path)
    installed.start()
    yield installed
    installed.stop()


def wait_for_the_upgrade(page):
    page.wait_for_function("() => window.upgraded && document.querySelector('main')", polling=50)


def test_phones_and_the_tv_reload_after_an_upgrade_and_lose_nothing_that_is_unsent(installed, phone):
    tv, host, typist = phone(installed, path="/?view=tv", size=TV), *(phone(installed, host=True) for _ in range(2))
    turn_sound_on(host)
    typist.get_by_role("button", name="Players").click()
    typist.get_by_role("button", name="Add a name").click()
    typist.get_by_role("textbox", name="Name").fill("Ada")
    installed.stop()
    host.get_by_role("button", name="Start the race").click()
    installed.upgrade()
    with typist.expect_response("**/page/edition"):
        installed.start()

    wait_for_the_upgrade(host)
    expect(host.locator(".notice")).to_contain_text("Tap Sound on again")
    # On a slow machine the outage outlasts the page's retries, and then the tap is offered again.
    assert installed.race["status"] == "running" or "Start the race" in host.locator(".unsaved").inner_text()
    wait_for_the_upgrade(tv)
    expect(typist.get_by_role("textbox", name="Name")).to_have_value("Ada")
    typist.get_by_role("button", name="Pink").click()
    wait_for_the_upgrade(typist)
    assert list(installed.money) == ["Ada"]


def test_a_hidden_tab_holds_no_stream_unless_it_speaks_and_catches_up_even_with_a_restore(installed, phone):
    installed.command("set", commentary="numbers")
    installed.roll(4, 5, 6)
    tab, voice = (phone(installed, script=COUNT_STREAMS) for _ in range(2))
    turn_sound_on(voice)
    for page in (tab, voice):
        page.evaluate(SET_HIDDEN, True)
        page.evaluate("window.same = true; dispatchEvent(new Event('online'))")
    assert [page.evaluate("openStreams()") for page in (tab, voice)] == [0, 1]
    voice.wait_for_function("() => isTheVoiceAgain()", polling=10)  # a call made between two streams is not heard
    installed.roll(9)
    hear(voice, "Nine.")

    installed.stop()
    shutil.rmtree(installed.folder / "data")  # the table goes back, as it does when an older file is restored
    installed.start()
    installed.roll(8)
    with tab.expect_response("**/page/edition"):
        tab.evaluate(SET_HIDDEN, False)
    expect(tab.locator(".total")).to_have_text("8")
    assert tab.evaluate("window.same"), "a restart that is no upgrade reloads nothing"
