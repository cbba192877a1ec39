"""A restore is killed before each thing that it does to the disk, and the next start finds all old or all new."""

import shutil
import subprocess
import sys
from contextlib import closing

from companion.runtime.restoring import Restoring, finish_restore
from companion.settings_file import SettingsFile
from companion.storage.backup import back_up
from companion.storage.journal import Journal
from companion.table.opening import open_table
from tests.support.saved_files import files_in, put_files
from tests.support.waiting import PATIENCE

# Each child of this program restores a copy of the old folder, and dies at the next of its steps on the disk.
KILLER = """
import itertools, os, shutil, signal, sys, tomlkit
from pathlib import Path
from companion.runtime.restoring import Restoring, finish_restore
from companion.settings_file import SettingsFile
from companion.table.opening import open_table

def restore(folder, steps_left):
    def die_in_time(event, details):
        nonlocal steps_left
        changes = event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "sqlite3.connect")
        if changes or (event == "open" and details[2] & os.O_WRONLY):
            if (steps_left := steps_left - 1) < 0:
                os.kill(os.getpid(), signal.SIGKILL)

    file = SettingsFile(folder / "settings.toml")
    with open_table(folder) as (table, _), open("saved", "rb") as source:
        sys.addaudithook(die_in_time)
        Restoring(table, file, folder, folder).stage(source, as_it_is=False)
        Path(f"{folder}.answered").touch()
    finish_restore(file, folder)

os.fsync = lambda file: None  # a kill loses nothing that the system holds, and a busy disk is slow
for step in itertools.count():
    folder = Path(shutil.copytree("old", f"killed-{step:03}"))
    if not (child := os.fork()):
        restore(folder, step)
        os._exit(0)
    if (status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) != -signal.SIGKILL:
        sys.exit(status)
"""


def prepare(folder, total, leds):
    own = {name: f"{total}".encode() for name in ("camera/v65/learnt.npz", "focus", f"sounds/en/{total}.wav")}
    put_files(folder, own | {"settings.toml": f"[strip]\nleds = {leds}\n".encode()})
    with open_table(folder) as (table, _):
        table.submit({"id": str(total), "type": "roll", "total": total})
        saved = b"".join(Restoring(table, SettingsFile(folder / "settings.toml"), folder, folder).save())
    back_up(folder / "journal.sqlite", folder / "backup.sqlite")
    return saved


def after_a_start(folder):
    finish_restore(file := SettingsFile(folder / "settings.toml"), folder)
    with open_table(folder) as (table, _):
        rolls = [table.has("4"), table.has("9")]
    names = {path.name for path in folder.iterdir()} - {"backup.sqlite"}
    names = {name for name in names if not name.endswith(("-wal", "-shm"))}
    return rolls, file.settings.strip.leds, files_in(folder, "camera", "focus", "sounds"), names


def test_a_kill_at_any_step_leaves_all_old_or_all_new(tmp_path):
    prepare(tmp_path / "old", 4, 60)
    (tmp_path / "saved").write_bytes(prepare(tmp_path / "new", 9, 90))
    subprocess.run([sys.executable, "-c", KILLER], cwd=tmp_path, check=True, timeout=4 * PATIENCE)
    old, (*new, names) = (
        after_a_start(shutil.copytree(tmp_path / "old", tmp_path / "copy")),
        after_a_start(tmp_path / "new"),
    )
    new = (*new, names | {"set-aside-1", "set-aside-1-camera", "set-aside-1-sounds"})

    folders = sorted(tmp_path.glob("killed-???"))
    outcomes = [after_a_start(folder) for folder in folders]
    turn = outcomes.index(new)
    assert outcomes == [old] * turn + [new] * (len(folders) - turn) and 5 < turn < len(folders) - 15
    assert not any(folder.with_suffix(".answered").exists() for folder in folders[:turn])
    for folder in folders[turn:]:
        kept = folder / "set-aside-1"
        assert SettingsFile(kept / "settings.toml").settings.strip.leds == 60
        assert [*files_in(folder, "set-aside-1/focus", "set-aside-1-camera", "set-aside-1-sounds").values()] == [
            b"4"
        ] * 3
        assert {path.stem for path in kept.iterdir()} == {"journal", "backup", "settings", "focus"}
        with closing(Journal(kept / "journal.sqlite", read_only=True)) as journal:
            assert journal.type_of("4") == "roll"
