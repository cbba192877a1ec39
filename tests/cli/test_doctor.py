import json

from tests.support.daemon import run_command, settings_text
from tests.support.waiting import until


def doctor(folder, *flags):
    return run_command("doctor", "--config", folder / "settings.toml", "--data-dir", folder / "data", *flags)


def test_with_nothing_plugged_in_nothing_is_wrong_and_nothing_is_stored(tmp_path):
    (tmp_path / "settings.toml").write_text(settings_text(box="auto", camera="auto"))
    status, output, error = doctor(tmp_path)
    assert (status, error, output.splitlines()[-1]) == (0, "", "No faults.")
    assert "No button box is plugged in.\n    Use a USB cable that carries data." in output
    assert not (tmp_path / "data").exists()


def test_each_device_is_really_tried_and_each_failure_has_advice(tmp_path, pico):
    more = 'keys.wiring = "matrix"\ndisplay.controller = "sh1106"\ndisplay.bus = 250'
    (tmp_path / "settings.toml").write_text(settings_text(box=pico.port, more=more))
    (tmp_path / "data").mkdir()
    (tmp_path / "data/journal.sqlite").write_text("shopping list " * 100)
    status, output, _ = doctor(tmp_path, "--json")
    devices = json.loads(output)["devices"]
    assert (status, devices["box"]["condition"]) == (1, "ok")
    failures = {name: device for name, device in devices.items() if device["condition"] == "fault"}
    assert set(failures) == {"keys", "display", "storage"}
    assert all(device["detail"] and device["advice"] for device in failures.values())


def test_a_running_companion_is_asked_as_things_are_plugged_and_unplugged(tmp_path, daemon, pico):
    daemon.start(box=pico.port)
    for condition in ("ok", "absent"):
        until(lambda: daemon.health("box")["condition"] == condition)  # noqa: B023
        findings = json.loads(doctor(tmp_path, "--json")[1])
        assert (findings["running"], findings["devices"]["box"]["condition"]) == (True, condition)
        pico.unplug()


def test_a_mistake_in_the_settings_is_named_and_the_rest_is_still_tried(tmp_path):
    (tmp_path / "settings.toml").write_text(settings_text(more="[strip]\nled = 60"))
    status, output, error = doctor(tmp_path, "--json")
    assert (status, json.loads(output)["ok"], error.count("\n")) == (2, False, 1)
    assert "line 7: strip.led: Nothing here is called 'led'. Did you mean 'leds'?" in error
