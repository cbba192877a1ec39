"""Games with paper money, played to their end, and their totals on the page."""


def four_races(table, *names, end=True):
    """Of Ready Set Bet. Without `end`, the last Next is left to press."""
    table.command("new-game", game="ready-set-bet", rules={"paper_money": True}, players=[{"name": n} for n in names])
    for race in range(1, 5):
        table.roll(*[4] * 6)
        if end or race < 4:
            table.next()


def six_races(table):
    """Of V65, on the board."""
    horses = [{"name": name, "form": "0"} for name in ("Blakken", "Lyn")]
    table.command("new-game", game="v65", quick={"horses": horses, "series": True}, rules={"on_board": True})
    for _race in range(6):
        table.next()
        table.command("home", horse="Lyn")
        table.next()


def enter_own_total(page, amount):
    """One field and one tap, on a player's phone."""
    page.get_by_label("Your total").fill(str(amount))
    page.locator(".own-total button").click()


def enter_totals(host, totals):
    """Two taps, and a field for each of these players."""
    host.get_by_role("button", name="Enter the totals").click()
    for name, amount in totals.items():
        host.get_by_label(f"Total of {name}").fill(str(amount))
    host.get_by_role("button", name="Done").click()
