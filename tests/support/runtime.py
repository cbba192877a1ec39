"""The devices around a table, and stand-ins for the programs that only a Pi has."""

import os

from companion.runtime.devices import Role, Runtime
from companion.settings_file import SettingsFile
from tests.support.daemon import settings_text

URL = "http://192.168.100.200:8080/"


def runtime_for(table, more="", *, appliance=False, url=URL, **settings):
    """Its devices run once it is entered."""
    folder = table.path.parent
    (folder / "settings.toml").write_text(settings_text(more=more, **settings))
    return Runtime(table, SettingsFile(folder / "settings.toml"), folder, Role(appliance=appliance), lambda: url)


class Programs:
    """Takes the place of systemctl and nmcli, so that no test can reach the real ones."""

    def __init__(self, folder):
        self._folder = folder
        folder.mkdir()
        self.path = f"{folder}{os.pathsep}{os.environ['PATH']}"
        self.script("systemctl")
        self.script("nmcli", "echo ethernet:connected:Wired")

    def script(self, name, body=""):
        draft = self._folder / "draft"
        draft.write_text(f'#!/bin/sh\necho "$*" >> "$0.calls"\n{body}\n')
        draft.chmod(0o755)
        draft.replace(self._folder / name)

    def calls(self, name):
        log = self._folder / f"{name}.calls"
        return log.read_text().splitlines() if log.exists() else []
