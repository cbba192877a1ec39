"""Games with paper money, played to their end."""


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
