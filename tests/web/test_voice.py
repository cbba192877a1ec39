"""The phone that speaks, and phones that sleep or lose the companion."""

from playwright.sync_api import expect

from tests.support.browser import hear, spaces_shown, spoken, turn_sound_on
from tests.support.menu import menu_item, open_from_menu
from tests.support.races import CLOSING_ROLL, TIED_RACE
from tests.support.waiting import until

SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""

# A stream that has died without a word, as one does on a sleeping iPhone.
DEAF_STREAMS = """
const listen = EventSource.prototype.addEventListener;
window.streams = [];
EventSource.prototype.addEventListener = function (name, handle) {
  if (!streams.includes(this)) streams.push(this);
  listen.call(this, name, (event) => this.dead || handle(event));
};
"""

VOLUMES = """
window.gains = [];
window.GainNode = class extends GainNode {
  constructor(...given) {
    super(...given);
    gains.push(this);
  }
};
"""


def test_captions_come_at_once_and_speech_after_one_tap(served, phone):
    page = phone(served)
    served.roll(8)
    expect(page.locator(".captions")).to_contain_text("Eight.")
    assert spoken(page) == []
    assert page.evaluate("() => (document.querySelector('.sound').click(), heard.length)") == 1, (
        "iOS needs it in the tap"
    )
    expect(page.locator(".sound")).to_have_text("Mute")
    page.wait_for_function("() => document.querySelector('video.awake').webkitAudioDecodedByteCount > 0")
    video = page.locator("video.awake").evaluate("(v) => [v.paused, v.muted, v.loop, v.videoWidth > 0, v.srcObject]")
    assert video == [False, False, False, True, None], "what WebKit asks of a video that keeps the screen on"
    page.get_by_role("button", name="Mute").click()
    assert page.locator("video.awake").count() == 0


def test_the_voice_is_tested_at_the_tables_volumes_before_sound_is_on(served, phone):
    served.command("set", voice_volume=50, racecourse_volume=20)
    page = phone(served, script=VOLUMES)
    page.evaluate("() => void (speechSynthesis.speak = ({ volume }) => (window.volume = volume))")
    open_from_menu(page, "Test the voice")
    assert page.evaluate("volume") == 0.25
    page.wait_for_function("() => [0.25, 0.04].every((at) => gains.some((one) => one.gain.value.toFixed(2) == at))")


def test_only_the_phone_chosen_last_speaks_and_its_mute_hands_the_voice_back(served, phone):
    first, second = phone(served), phone(served)
    turn_sound_on(first)
    served.roll(8)
    hear(first, "Eight.")
    turn_sound_on(second)
    expect(first.locator(".notice")).to_contain_text("This one stands by.")
    served.roll(9)
    hear(second, "Nine.")
    expect(first.locator(".captions")).to_contain_text("Nine.")
    assert "Nine." not in spoken(first) and "Eight." not in spoken(second)
    second.get_by_role("button", name="Mute").click()
    served.roll(10)
    hear(first, "Ten.")


def test_a_frozen_phone_is_relieved_and_the_host_is_told(served, phone):
    host, guest = phone(served, host=True), phone(served)
    turn_sound_on(host)
    turn_sound_on(guest)
    served.roll(8)
    hear(guest, "Eight.")
    frozen = guest.context.new_cdp_session(guest)
    frozen.send("Debugger.enable")
    frozen.send("Debugger.pause")
    served.roll(9, 10)
    expect(host.locator(".notice")).to_contain_text("stopped answering. Another phone calls the race now.")
    hear(host, "Ten.")
    assert "Nine." in spoken(host)

    (locked := host.context.new_cdp_session(host)).send("Debugger.enable")
    locked.send("Debugger.pause")
    until(lambda: not served.running.runtime.caller.speaking.value.phone)
    locked.send("Debugger.resume")
    expect(host.locator(".notice")).to_contain_text("This device calls the race.")
    until(lambda: served.running.runtime.caller.speaking.value.phone)


def test_an_iphone_is_given_only_the_language_and_plays_past_its_silent_switch(served, phone):
    voices = "['Bubbles', 'Samantha'].map((name) => ({ name, lang: 'en-US', localService: true, default: true }))"
    page = phone(served, script=f"speechSynthesis.getVoices = () => {voices}; navigator.audioSession = {{}};")
    turn_sound_on(page)  # Chromium would throw if one of these were set as the voice
    assert page.evaluate("[heard, navigator.audioSession.type]") == [
        [{"text": "Sound on.", "lang": "en-US"}],
        "playback",
    ]


def test_calls_go_on_when_an_utterance_never_ends_and_no_more_bets_cuts_in(served, phone):
    served.command("set", commentary="numbers")
    served.roll(*TIED_RACE[: CLOSING_ROLL - 1])
    page = phone(served, script="speechEnds = false;")
    expect(page.locator(".captions")).to_contain_text("Nine crosses!")
    turn_sound_on(page)
    served.roll(4, 6)
    hear(page, "Six.")
    served.roll(7)
    hear(page, "Seven crosses!")
    lines = spoken(page)
    assert lines[lines.index("No more bets!") - 1] == "(cancel)"
    assert "Four." in lines


def test_a_missing_voice_is_explained_and_the_voice_test_speaks_the_tables_language(served, phone):
    served.command("set", language="da")
    page = phone(served, script="speechSynthesis.getVoices = () => [{ lang: 'en_US', localService: true }];")
    open_from_menu(page, "Prøv stemmen")
    expect(page.locator(".notice")).to_contain_text("mangler en stemme til sproget Dansk")
    assert page.evaluate("heard") == [{"text": "Og så er de af sted!", "lang": "da"}]
    page.evaluate("() => { speechSynthesis.getVoices = () => [{ lang: 'da-DK', localService: false }]; }")
    page.get_by_role("button", name="Prøv stemmen").click()
    assert len(spoken(page)) == 1, "a voice on the internet is not used"


def test_a_browser_with_no_speech_says_so_and_does_not_take_the_voice(served, phone):
    page = phone(served, script="Object.defineProperty(window, 'speechSynthesis', { value: undefined });")
    page.locator(".sound").click()
    expect(page.locator(".notice")).to_contain_text("cannot speak")
    expect(page.locator(".sound")).to_have_text("Sound on")


def test_the_speaking_phone_keeps_speaking_when_the_language_changes(served, phone):
    page = phone(served, host=True)
    turn_sound_on(page)
    menu_item(page, "Language").select_option("pl")
    expect(page.locator("h1")).to_have_text("Gonitwa 1 z 4")
    served.roll(8, 9)
    hear(page, "Dziewięć.")
    expect(page.locator(".log h2")).to_have_text("2 rzuty")
    assert page.evaluate("[heard.at(-1).lang, document.documentElement.lang]") == ["pl", "pl"]


def test_a_phone_that_wakes_shows_the_present_and_does_not_speak_the_backlog(served, phone):
    served.command("set", commentary="numbers")
    page, awake = phone(served, script=DEAF_STREAMS), phone(served)
    page.evaluate(SET_HIDDEN, True)
    served.roll(4, 4, 8)
    expect(awake.locator(".captions .now")).to_have_text("Eight.")
    assert spaces_shown(page)["4"] == 0
    page.evaluate(SET_HIDDEN, False)
    expect(page.locator(".total")).to_have_text("8")
    turn_sound_on(page)
    served.roll(9)
    hear(page, "Nine.")
    assert spoken(page) == ["Sound on.", "Nine."]


def test_a_dead_stream_that_looks_open_is_noticed_and_replaced(served, phone):
    page = phone(served, script=DEAF_STREAMS)
    turn_sound_on(page)
    page.evaluate("streams.at(-1).dead = true")
    served.roll(6)
    expect(page.locator(".total")).to_have_text("6")
    assert page.evaluate("streams.length") == 2


def test_a_pulled_plug_shows_and_the_same_phone_speaks_on_from_the_same_roll(daemon, phone):
    page = phone(daemon.start())
    turn_sound_on(page)
    daemon.roll(10)
    hear(page, "Ten.")
    daemon.kill()
    expect(page.locator(".offline")).to_be_visible()
    with page.expect_response(lambda sent: sent.url.endswith("/voice") and "speak" in sent.request.post_data):
        daemon.start()
    expect(page.locator(".offline")).to_be_hidden()
    daemon.roll(10)
    hear(page, "Ten, plus three!")
    assert sum(line.startswith(("Ten.", "Ten,")) for line in spoken(page)) == 2


def test_a_double_tap_on_sound_on_leaves_the_sound_on(served, phone):
    page = phone(served, host=True)
    page.locator(".sound").dblclick()
    hear(page, "Sound on.")
    assert page.locator(".sound").inner_text() == "Mute"
