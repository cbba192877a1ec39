"""Save all and its way back, on the page."""

from playwright.sync_api import expect

from tests.support.menu import open_from_menu
from tests.support.notices import KEEP_NOTICES, expect_notice
from tests.support.saved_files import edited


def test_the_page_says_what_stays_behind_and_follows_a_restore_whose_answer_is_lost(daemon, phone):
    daemon.start().roll(7)
    daemon.command("new-game", game="ready-set-bet")
    daemon.roll(8, 9)
    spoilt = edited(daemon.as_host("/page/backup")[1], lambda lines: lines[2].__setitem__(4, "{}"))
    daemon.roll(4)
    (daemon.data / "sounds").mkdir()
    (daemon.data / "sounds" / "roar.wav").symlink_to("nowhere")
    page = phone(daemon, host=True, size=(360, 640), script=KEEP_NOTICES)
    other = phone(daemon)
    open_from_menu(page, "Maintenance")
    for words in ("choose Keep", "the host code", "the natural voice", "unreadable: sounds/roar.wav."):
        expect(page.locator(".panel", has_text="Save all as one file")).to_contain_text(words)

    page.locator("[type=file]").set_input_files({"name": "a.backup", "mimeType": "text/plain", "buffer": spoilt})
    question = page.get_by_role("dialog", name="Are you sure?")
    question.get_by_role("button", name="Restore").press("Enter")
    expect(question).to_contain_text("Games affected: 1 of 2.")
    assert daemon.totals == [8, 9, 4]
    page.evaluate("""() => {
      const real = fetch;
      fetch = (path, how) => real(path, how).then((answer) => (how.method ? Promise.reject(new TypeError()) : answer));
    }""")
    question.get_by_role("button", name="Restore it as it is").press("Enter")
    expect_notice(page, "What was here before is kept in")
    assert daemon.totals == [8, 9]
    # A page that was left open follows the restored game, whose entries have numbers that it has seen before.
    expect(other.locator(".log li")).to_have_count(2)
    daemon.undo()
    expect(other.locator(".mended")).to_contain_text("Taken back: roll 2, which was 9.")
