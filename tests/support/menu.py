"""A way through the page's menu, in any language."""


def open_menu(page, part=None):
    """`part` is "play", "players" or "settings"."""
    page.locator("header .menu").click()
    if part:
        page.locator(f'[data-opens="{part}"]').click()


def menu_item(page, name):
    """Opens the menu at the part that holds this button, link or field, and returns that."""
    open_menu(page)
    menu = page.locator("dialog:has([data-part])")
    item = menu.get_by_label(name, exact=True)
    for role in ("button", "link"):
        item = item.or_(menu.get_by_role(role, name=name, exact=True, include_hidden=True))
    item = item.or_(menu.locator("label", has=page.get_by_text(name, exact=True)).locator("select"))
    if (part := item.evaluate("(item) => item.closest('[data-part]').dataset.part")) != "menu":
        menu.locator(f'[data-opens="{part}"]').click()
    return item


def open_from_menu(page, item, *buttons):
    """Taps an item of the menu, and then buttons in the sheets that open."""
    menu_item(page, item).click()
    for name in buttons:
        page.get_by_role("dialog").last.get_by_role("button", name=name).click()
