"""Fetching a voice, from a stand-in for its hub on loopback. Installing the real Piper is part of `make test`."""

import http.server
import shutil
import threading
from types import SimpleNamespace

import pytest

from companion.cli.main import main
from companion.languages import languages
from companion.sound import fetch
from tests.support.menu import open_from_menu
from tests.support.sound import stand_in_piper

MODEL = bytes(600_000)


@pytest.fixture
def hub(espeak, programs, tmp_path, monkeypatch):
    class Files(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            data = {"onnx": MODEL, "json": b"{}"}.get(self.path.rpartition(".")[2], b"# Card\n\n* License: CC0\n")
            self.send_response(server.status)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data[: server.breaks_at])

        def log_message(self, *arguments):
            pass

    stand_in_piper(programs, tmp_path, languages=())
    with http.server.HTTPServer(("127.0.0.1", 0), Files) as server:
        server.asked, server.status, server.breaks_at = [], 200, None
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def voice(folder, capsys, *arguments):
    status = main(["voice", *arguments, "--data-dir", str(folder)])
    return status, *capsys.readouterr()


@pytest.mark.parametrize("language", languages())
def test_each_languages_voice_comes_with_progress_and_its_licence_and_only_once(hub, tmp_path, capsys, language):
    status, out, progress = voice(tmp_path, capsys, language)
    name = fetch.OFFERED[language]
    assert status == 0 and f"The licence of {name}: CC0" in out
    assert "40%" in progress and "100%" in progress
    assert (tmp_path / "voices" / f"{name}.onnx").read_bytes() == MODEL
    assert hub.asked[-1] == f"/rhasspy/piper-voices/resolve/main/{language}/{name.replace('-', '/')}/{name}.onnx"
    assert voice(tmp_path, capsys, language)[0] == 0 and len(hub.asked) == 3


def test_piper_is_never_started_with_its_reports_to_microsoft_on(hub, programs, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    assert voice(tmp_path, capsys, "en")[0] == 0
    assert [call.split()[0] for call in programs.calls("piper")] == ["--help", "--model"]
    assert programs.calls("piper-telemetry") == ["1", "1"]


def test_a_damaged_voice_does_not_stand_in_the_way_of_a_good_one(hub, programs, tmp_path, capsys):
    stand_in_piper(programs, tmp_path, before='[ -s "$2" ] || exit 1', languages=())
    (tmp_path / "voices" / "en_AA-damaged-low.onnx").touch()
    for _ in range(2):
        assert f"{fetch.OFFERED['en']} is ready" in voice(tmp_path, capsys, "en")[1] and len(hub.asked) == 3


def test_each_failure_is_one_clear_line_and_leaves_no_voice(hub, tmp_path, capsys, monkeypatch):
    def refusal(*arguments):
        status, out, complaint = voice(tmp_path, capsys, *arguments)
        assert (status, out, list(tmp_path.glob("voices/*.onnx")), list(tmp_path.glob("voices/*.part"))) == (
            2,
            "",
            [],
            [],
        )
        return complaint.splitlines()[-1]

    assert "Choose one of these: en, da, pl, sv" in refusal("de")
    hub.breaks_at = 300_000
    assert "broke off" in refusal()
    hub.status = 503
    assert "answered 503" in refusal()
    with monkeypatch.context() as cramped:
        cramped.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=90_000_000))
        assert "needs 170 MB of free space, and there are 90 MB" in refusal()
    hub.shutdown()
    hub.server_close()
    assert "needs the internet" in refusal()


def test_set_up_fetches_it_for_the_host_alone_and_the_companion_takes_it_up(hub, served, phone):
    assert served.request("/page/natural-voice", {})[0].status == 401
    page = phone(served, host=True)
    open_from_menu(page, "Set-up")
    hub.status = 404
    page.get_by_role("button", name="Fetch the natural voice").click()
    page.get_by_text("is not to be had just now").wait_for()
    hub.status = 200
    page.get_by_role("button", name="Fetch the natural voice").click()
    page.get_by_text(f"The licence of {fetch.OFFERED['en']}: CC0").wait_for()
    page.get_by_text("Speaking with Piper.").wait_for()


def test_the_names_for_recordings_are_listed(tmp_path, capsys):
    names = voice(tmp_path / "new", capsys, "da", "--list")[1].splitlines()
    assert {f"{tmp_path}/new/sounds/bugle.wav", f"{tmp_path}/new/sounds/da/syv.wav\tSyv."} <= set(names)
    assert not (tmp_path / "new").exists()
