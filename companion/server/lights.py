"""Set-up's picture of the lights, which needs no strip to be plugged in."""

from flask import Blueprint, Response

from companion.lights.frame import ruler_picture
from companion.lights.preview import preview, sample
from companion.server.access import Access
from companion.server.replies import reply
from companion.settings_file import SettingsFile
from companion.table.table import Table
from companion.timed_mode import TimedMode


def lights_routes(table: Table, file: SettingsFile, lining_up: TimedMode, access: Access) -> Blueprint:
    routes = Blueprint("lights", __name__, url_prefix="/page")
    routes.before_request(access.require_host)

    @routes.get("/lights/<any(strip, wled.strip):setting>")
    def picture(setting: str) -> Response:
        strip = (setting == "wled.strip" and file.settings.wled.strip) or file.settings.strip
        track = table.snapshot.track
        return reply(preview(ruler_picture(track, strip), track, strip) if lining_up.held else sample(track, strip))

    return routes
