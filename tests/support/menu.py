"""A way through the page's menu."""


def open_from_menu(page, *buttons):
    page.get_by_role("button", name="Menu").click()
    for name in buttons:
        page.get_by_role("dialog").last.get_by_role("button", name=name).click()
