"""The routes behind a host's first screen."""

from flask import Blueprint, Response

from companion.games.commands import NewGame
from companion.runtime.greetings import Greetings
from companion.server.access import Access
from companion.server.replies import reply
from companion.table.table import Table


def starting_routes(table: Table, greetings: Greetings, access: Access) -> Blueprint:
    routes = access.host_routes("starting")

    @routes.get("/greetings")
    def due() -> Response:
        return reply(greetings.due)

    @routes.post("/first-visit")
    def end_walk() -> Response:
        greetings.end_walk()
        return due()

    @routes.post("/first-screen")
    def dismiss() -> Response:
        greetings.dismiss_first_screen()
        return due()

    @routes.get("/same-again")
    def same_again() -> Response:
        """The command, for the page to send as it sends any other."""
        snapshot = table.snapshot
        again = snapshot.game.rules.same_again
        return reply(again(snapshot.state) if again else NewGame(snapshot.game.name))

    return routes
