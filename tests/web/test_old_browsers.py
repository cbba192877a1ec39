"""What the page does in a browser that lacks something. `make check-engines` tries real old ones."""

import json
import subprocess
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.menu import open_from_menu
from tests.support.notices import KEEP_NOTICES, expect_notice
from tests.support.v65 import quick_race
from tools.install_test_tools import CHROMIUM_FLAGS, ROOT, find, find_chromium

_AS_IN_2021 = """
for (const name of ["at", "findLast", "findLastIndex", "toSorted"]) delete Array.prototype[name];
for (const name of ["showModal", "close"]) delete HTMLDialogElement.prototype[name];
delete Element.prototype.replaceChildren;
delete Object.hasOwn;
"""
_LINT = """
import { ESLint } from "eslint";
const eslint = new ESLint();
for (const [filePath, text] of JSON.parse(process.argv[1]))
  console.log((await eslint.lintText(text, { filePath }))[0].errorCount);
"""
TV_SHEET, PHONE_SHEET, SCRIPT = "web/static/css/tv/new.css", "web/static/css/setup/new.css", "web/static/js/new.js"
TOO_NEW = [
    (TV_SHEET, "a { inset: 0 }"),
    (TV_SHEET, ":is(a, b) { top: 0 }"),
    (TV_SHEET, "a { mask: none }"),
    (PHONE_SHEET, "a:has(b) { top: 0 }"),
    (PHONE_SHEET, "a { width: 5cqw }"),
    (PHONE_SHEET, "a { align-items: end }"),
    (PHONE_SHEET, "a { overflow: clip }"),
    (PHONE_SHEET, "a { color: color-mix(in srgb, red, blue) }"),
    (PHONE_SHEET, "a { b { top: 0 } }"),
    (SCRIPT, "export class A { b = 1; }"),
    (SCRIPT, "[].toReversed();"),
    (SCRIPT, "structuredClone(1);"),
    (SCRIPT, "Object.groupBy([], String);"),
    (SCRIPT, "document.forms[0].requestSubmit();"),
    (SCRIPT, "/(?<=a)b/.test('');"),
]
OLD_ENOUGH = [
    (PHONE_SHEET, ":is(a, b) { inset: 0 }"),
    (PHONE_SHEET, "@supports (height: 1svh) { a { height: 1svh } }"),
    (SCRIPT, "[].at(-1); document.forms[0].requestSubmit?.();"),
]


def test_the_linter_refuses_what_the_listed_browsers_lack():
    if not (node := find("node")) or not (ROOT / "node_modules").exists():
        pytest.skip("Node.js is not installed")
    samples = [*TOO_NEW, *OLD_ENOUGH]
    command = [node, "--input-type=module", "--eval", _LINT, json.dumps(samples)]
    counts = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.split()
    assert [sample for sample, count in zip(samples, counts, strict=True) if int(count)] == TOO_NEW


def test_missing_methods_are_filled_in_and_an_older_browser_is_told_what_to_do(served, phone, chromium):
    page = phone(served, script=_AS_IN_2021)
    served.roll(7, 8)
    expect(page.locator(".callout .total")).to_have_text("8")
    page.get_by_role("button", name="Menu").click()
    expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=1)
    page.mouse.click(2, 2)
    expect(page.locator("dialog")).to_have_count(0)

    served.command("set", language="da")
    with chromium.new_page() as older:
        older.add_init_script("delete Promise.any")
        older.goto(page.url)
        expect(older.locator("h1")).to_have_text("Denne browser er for gammel til Race Companion.")
        assert "HDMI" in older.inner_text("body")


def test_a_browser_that_remembers_a_lost_module_reloads_once_the_wifi_is_back(served, chromium):
    quick_race(served)
    flags = [*CHROMIUM_FLAGS, "--disable-blink-features=ModuleMapDoNotCacheFailedFetch"]
    with closing(chromium.browser_type.launch(executable_path=find_chromium(), args=flags)) as browser:
        page = browser.new_page(viewport={"width": 360, "height": 600}, reduced_motion="reduce")
        page.add_init_script(KEEP_NOTICES)
        page.route("**/v65/index.js", lambda route: route.abort(), times=1)
        page.goto(f"http://race.local:{served.port}/")
        expect(page.locator("main.v65")).to_be_visible()

        page.evaluate("delete sessionStorage.shown; document.querySelector('.notice')?.remove()")
        page.route("**/v65/rules.js", lambda route: route.abort(), times=1)
        with page.expect_event("load"):
            open_from_menu(page, "Rules")
        expect_notice(page, reloaded := "The connection dropped, so the page has been reloaded.")
        assert page.evaluate("sessionStorage.shown") == reloaded
