"""The page that makes a Raspberry Pi's card: it walks through Imager, and puts the companion on the card."""

import threading
from pathlib import Path
from typing import Annotated

from flask import Blueprint, Response, render_template
from msgspec import Meta, Struct

from companion.errors import N_, Message, NotFound
from companion.runtime.boot_drives import BootDrive, boot_drives
from companion.server.access import Access
from companion.server.replies import body_as, reply
from companion.system.pi_card import PROJECT, ZIP_NAME, card_files, has_sources
from companion.table.table import Table

_NO_WIFI = N_("Imager was given no Wi-Fi for this card, so the Pi needs a network cable.")
_NO_SOURCES = N_("This companion cannot make a card. Start one from the project's own folder, and make it there.")


class PiCard(Struct, frozen=True):
    """One that is in this computer. Its sentences are in the table's language."""

    drive: str
    address: str
    obstacle: str
    notes: list[str]


class _Wanted(Struct, forbid_unknown_fields=True):
    drive: Annotated[str, Meta(max_length=1000)]


def pi_card_routes(table: Table, access: Access) -> Blueprint:
    routes = access.host_routes("pi-card")
    one_at_a_time = threading.Lock()

    def view(drive: BootDrive) -> PiCard:
        notes = [] if drive.has_wifi else [Message(_NO_WIFI)]
        if result := drive.last_result:
            notes = [Message(N_("The Pi last wrote on this card: {result}"), {"result": result})]
        address = f"http://{drive.hostname}.local/"
        return PiCard(
            str(drive.path), address, table.translate(Message(drive.obstacle)), [*map(table.translate, notes)]
        )

    @routes.get("/pi-card")
    def guide() -> str:
        _project()  # so that nobody works through Imager in vain
        return render_template("pi-card.html")

    @routes.get("/pi-card/drives")
    def cards() -> Response:
        return reply([view(drive) for drive in boot_drives()])

    @routes.post("/pi-card/drives")
    def write() -> Response:
        """Only to a card that has been found, so that no page can name a folder of its own."""
        wanted = body_as(_Wanted).drive
        if not (drive := next((drive for drive in boot_drives() if str(drive.path) == wanted), None)):
            raise NotFound(N_("That card is no longer in the computer."))
        with one_at_a_time:
            drive.write(card_files(_project()))
        return reply(view(drive))

    @routes.get("/pi-card.zip")
    def zipped() -> Response:
        headers = {"Content-Disposition": f"attachment; filename={ZIP_NAME}"}
        return Response(card_files(_project()).zipped(), mimetype="application/zip", headers=headers)

    return routes


def _project() -> Path:
    if not has_sources(PROJECT):
        raise NotFound(_NO_SOURCES)
    return PROJECT
