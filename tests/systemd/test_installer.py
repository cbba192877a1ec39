"""The installer's plan on stand-ins for a Pi's programs. tools/check_installer.py runs it for real."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tools.install_test_tools import ROOT, find

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

I2C_ON, I2C_FAST = "dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"


class Pi:
    """A copy of the installer, and stand-ins that answer its questions about the system."""

    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(ROOT / "systemd", folder / "systemd")
        shutil.copy(ROOT / "pyproject.toml", folder)
        shutil.copy(ROOT / "constraints.txt", folder)
        (folder / "bin").mkdir()
        self.has("apt-get", "exit 1")
        self.has("systemctl", "exit 1")
        self.has("nmcli", "exit 1")
        self.has("raspi-config", "echo 00")
        self.has("dpkg", '[ "$1" = --print-architecture ] && echo arm64')
        self.has("dpkg-query", "exit 1")
        self.has("update-alternatives", "exit 2")

    def has(self, program, script):
        (self.folder / "bin" / program).write_text(f"#!/bin/sh\n{script}\n")

    def bash(self, *arguments):
        """Never as root, so a change that slips past the dry run is refused, and the installer fails."""
        for path in (self.folder, *self.folder.rglob("*")):
            path.chmod(0o755)
        nobody = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
        environment = {"PATH": f"{self.folder}/bin:/usr/bin:/bin"}
        return subprocess.run(
            ["bash", *arguments], cwd=self.folder, env=environment, capture_output=True, text=True, **nobody
        )

    def dry_run(self, *flags):
        return self.bash("systemd/install.sh", "--dry-run", *flags)

    def plan(self, *flags):
        done = self.dry_run(*flags)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def refusal(self, *flags):
        done = self.dry_run(*flags)
        assert done.returncode == 1
        assert "would run" not in done.stdout
        (line,) = done.stderr.splitlines()
        return line


@pytest.fixture
def pi():
    # Only its owner may enter pytest's own temporary folder.
    with tempfile.TemporaryDirectory(prefix="a pi ") as folder:
        yield Pi(Path(folder))


def line_with(text, plan):
    (line,) = (line for line in plan.splitlines() if text in line)
    return line


def test_shellcheck_passes_every_script():
    scripts = [
        path for path in (ROOT / "systemd").iterdir() if path.is_file() and path.read_bytes().startswith(b"#!/bin/")
    ]
    assert ROOT / "systemd" / "install.sh" in scripts
    assert all(os.access(script, os.X_OK) for script in scripts)
    program = find("shellcheck") or pytest.skip("ShellCheck is not installed")
    done = subprocess.run([program, "--external-sources", "--check-sourced", *scripts], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_every_file_is_installed_and_uninstalled(pi):
    plan, removal = pi.plan(), pi.plan("--uninstall")
    for path in (ROOT / "systemd").iterdir():
        if path.name not in ("install.sh", "installer"):
            place = line_with(f"/systemd/{path.name} ", plan).split()[-1]
            assert f"rm -f {place}\n" in removal
    assert "systemctl enable" in plan
    assert "is installed" not in plan


def test_lgpio_comes_from_the_system_and_numpy_stays_out_of_it(pi):
    plan = pi.plan("--no-tv")
    assert "python3-lgpio" in line_with("apt-get install", plan)
    assert "numpy" not in line_with("apt-get install", plan)
    environment = line_with("-m venv", plan).split("-m venv ")[1]
    assert "--system-site-packages" not in environment
    assert f"{environment}/bin/pip install" in plan
    assert "lgpio" not in (ROOT / "pyproject.toml").read_text().partition("[project.scripts]")[0]
    assert "lgpio" not in (ROOT / "constraints.txt").read_text()


def test_the_libraries_and_the_build_backend_get_their_tested_versions(pi):
    backend, program = (line for line in pi.plan().splitlines() if "pip install" in line)
    tested = f"--constraint {pi.folder}/constraints.txt"
    assert backend.endswith(f"{tested} hatchling")
    assert program.endswith(f"{tested} --no-build-isolation {pi.folder}[camera]")


def test_only_missing_packages_are_fetched(pi):
    pi.has("dpkg-query", 'case "$*" in *espeak-ng) exit 1 ;; *Status*) echo installed ;; *) echo 3.13.5 ;; esac')
    assert line_with("== Installing espeak", pi.plan()) == "== Installing espeak-ng"


def test_the_desktops_camera_programs_are_not_replaced(pi):
    pi.has("rpicam-vid", "")
    assert "rpicam-apps-lite" not in pi.plan()


def test_the_wifis_country_is_asked_for_and_never_guessed(pi):
    plan = pi.plan()
    assert "do_wifi_country" not in plan
    assert "--country" in line_with("has no country", plan)
    assert "raspi-config nonint do_wifi_country DK\n" in pi.plan("--country", "dk")


def test_the_voice_is_fetched_last_and_as_the_services_user(pi):
    plan = pi.plan()
    assert "setpriv --reuid race-companion" in line_with("companion voice en --data-dir /var/lib/race-companion", plan)
    assert plan.index("companion voice") > plan.index("Starting the service")
    assert "companion voice pl " in pi.plan("--voice", "PL")
    assert "companion voice" not in pi.plan("--voice", "none")


def test_the_tvs_programs_come_after_the_companion_runs_and_their_failure_is_only_noted(pi):
    plan = pi.plan()
    assert plan.index("Installing cage chromium") > plan.index("Starting the service")
    assert "useradd" in line_with("nologin race-companion-tv", plan)
    assert "chromium" not in pi.plan("--no-tv")
    done = pi.bash("-c", "source systemd/install.sh; install_tv; echo ${notes[0]}")
    assert done.returncode == 0 and "Chromium could not be fetched" in done.stdout


def test_a_country_that_is_set_is_kept(pi):
    pi.has("raspi-config", "echo PL")
    plan = pi.plan()
    assert "Turning on the Wi-Fi" in plan
    assert "do_wifi_country" not in plan


@pytest.mark.parametrize(
    ("status", "security", "changed"),
    [
        ("auto", "WPA2", True),
        ("auto", "WPA2 WPA3", True),
        ("auto", "WPA3", False),
        ("manual", "WPA2", False),
    ],
)
def test_the_hotspot_gets_room_unless_that_would_cost_the_wifi_or_the_owners_choice(pi, status, security, changed):
    choices = "".join(f"Alternative: /lib/cyfmac43455-sdio-{kind}.bin\n" for kind in ("minimal", "standard"))
    pi.has("update-alternatives", f"echo 'Status: {status}\n{choices}'")
    pi.has("nmcli", f"echo 'no:WPA3\nyes:{security}'")
    plan = pi.bash("-c", "source systemd/install.sh; dry_run=true; enlarge_hotspot; welcome").stdout
    assert ("--set cyfmac43455-sdio.bin /lib/cyfmac43455-sdio-minimal.bin\n" in plan) == changed
    assert ("needs WPA3" in plan) == (security == "WPA3")


def test_games_are_deleted_only_when_asked(pi):
    deletion = "rm -rf /var/lib/race-companion\n"
    assert deletion not in pi.plan() + pi.plan("--uninstall")
    assert deletion in pi.plan("--uninstall", "--delete-games")


@pytest.mark.parametrize(
    ("config", "missing"),
    [
        ("", [I2C_ON, I2C_FAST]),
        ("#dtparam=i2c_arm=on\ndtparam=audio=on", [I2C_ON, I2C_FAST]),
        ("dtparam=i2c_arm=on\r\n", [I2C_FAST]),
        ("dtparam=spi=on,i2c,i2c_baudrate=50000\n", []),
        ("dtparam=i2c_arm=on\ndtparam=i2c_arm=off\n", [I2C_ON, I2C_FAST]),
        ("dtparam=i2c_vc=on\ndtparam=i2c_arm_baudrate=10000\n", [I2C_ON]),
        ("[cm4]\ndtparam=i2c_arm=on\n[all]\n", [I2C_ON, I2C_FAST]),
        (f"[cm4]\notg_mode=1\n[all]\n{I2C_ON}\n{I2C_FAST}\n", []),
    ],
)
def test_the_boot_settings_get_only_the_i2c_lines_they_lack(pi, config, missing):
    (pi.folder / "config.txt").write_bytes(config.encode())
    done = pi.bash("-c", "source systemd/install.sh; missing_i2c_lines config.txt")
    assert (done.returncode, done.stdout.splitlines()) == (0, missing)


OURS = f"\n# Race Companion's display\n[all]\n{I2C_ON}\n{I2C_FAST}\n"


@pytest.mark.parametrize(
    ("config", "left"),
    [
        (f"[cm4]\notg_mode=1\n\n{OURS}", "[cm4]\notg_mode=1\n\n"),
        (f"{I2C_ON}\n{OURS}".replace("\n", "\r\n"), f"{I2C_ON}\n"),
        (f"[cm4]\n{OURS}dtparam=spi=on\n{I2C_ON}\n", f"[cm4]\n[all]\ndtparam=spi=on\n{I2C_ON}\n"),
        (OURS.replace("400000", "50000"), "[all]\ndtparam=i2c_arm_baudrate=50000\n"),
    ],
)
def test_uninstalling_takes_only_our_own_lines_from_the_boot_settings(pi, config, left):
    (pi.folder / "config.txt").write_bytes(config.encode())
    assert pi.bash("-c", "source systemd/install.sh; without_our_i2c_lines config.txt").stdout == left


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--unistall"], "no option --unistall"),
        ([""], "no option"),
        (["--voice", "de"], "en, da, pl, sv or none"),
        (["--country"], "two-letter"),
        (["--country", "Denmark"], "two-letter"),
        (["--country", "--uninstall"], "two-letter"),
        (["--country", "DK", "--uninstall"], "does not go with"),
        (["--delete-games"], "goes with --uninstall"),
    ],
)
def test_a_bad_flag_gets_one_line_and_no_plan(pi, flags, cause):
    assert cause in pi.refusal(*flags)


def test_help_names_every_flag(pi):
    usage = pi.plan("--help")
    assert all(flag in usage for flag in ("--country", "--no-tv", "--dry-run", "--uninstall", "--delete-games"))
    assert "would run" not in usage


def test_a_32_bit_system_is_refused(pi):
    pi.has("dpkg", "echo armhf")
    assert "not 64-bit" in pi.refusal()


def test_bullseyes_python_is_refused(pi):
    pi.has("dpkg-query", "echo 3.9.2-3")
    pi.has("dpkg", '[ "$*" = "--compare-versions 3.9.2-3 lt 3.11" ] || echo arm64')
    assert "3.9.2-3 is too old" in pi.refusal()


@pytest.mark.parametrize("missing", ["pyproject.toml", "constraints.txt"])
def test_the_installer_alone_asks_for_the_whole_project(pi, missing):
    (pi.folder / missing).unlink()
    assert "whole copy" in pi.refusal()
