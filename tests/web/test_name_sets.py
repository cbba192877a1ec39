"""Naming all the horses in one tap."""

import re

import pytest
from playwright.sync_api import expect

from companion.languages import languages, translations
from tests.support.menu import open_from_menu
from tools.translations import ROOT


def test_a_set_of_names_takes_one_tap_and_typed_names_are_not_lost_by_one(served, phone):
    page = phone(served, host=True)
    fourth = page.locator('[data-horse="4"] .called')

    def tap(*labels):
        for label in labels:
            page.get_by_role("button", name=label, exact=True).click()

    open_from_menu(page, "Name the horses", "The pantry")
    expect(fourth).to_have_text("Waffle")
    assert len(served.state["preferences"]["names"]) == 9
    tap("Name the horses")
    expect(page.get_by_role("button", name="The pantry")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Name of horse 4", exact=True).fill("Lyn")
    tap("Save")
    expect(fourth).to_have_text("Lyn")
    tap("Name the horses", "Numbers")
    expect(page.get_by_text("This replaces the names")).to_be_visible()
    assert served.state["preferences"]["names"]["4"]["name"] == "Lyn"
    tap("Replace the names")
    expect(page.locator("main")).not_to_contain_text("Lyn")
    assert served.state["preferences"]["names"] == {}


@pytest.mark.parametrize("language", languages())
def test_each_set_has_nine_different_names(language):
    script = (ROOT / "web/static/js/games/ready-set-bet/names.js").read_text()
    sets = [translations(language).gettext(text) for text in re.findall(r'_\("([^"]+)"\)\.split', script)]
    assert [len(set(names.split(", "))) for names in sets] == [9, 9, 9]
