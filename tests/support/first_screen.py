"""A host's way through the first screen, in any language."""


def first_screen(page):
    return page.locator("dialog.first-screen")


def skip_the_walk(page):
    page.locator("dialog .moves button").first.click()


def answer(page, **ways):
    """Such as game="v65", rolls="board", money="paper". Each is one tap."""
    for question, chosen in ways.items():
        first_screen(page).locator(f'[data-question="{question}"] [data-answer="{chosen}"]').click()


def start_game(page, **ways):
    """One more tap than there are answers."""
    answer(page, **ways)
    first_screen(page).locator(".go").click()
    first_screen(page).wait_for(state="detached")
