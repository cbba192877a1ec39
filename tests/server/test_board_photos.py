"""Photos of the board over HTTP: who may send, see and book one, and what becomes of it."""

import io
import threading
import zipfile
from contextlib import closing, contextmanager

import numpy as np
import pytest
from PIL import Image

from companion.controls import controls
from companion.daemon import companion
from companion.runtime import photo_drafts
from companion.runtime.photo_reader import PHOTOS_KEPT, PhotoReader
from companion.settings_file import SettingsFile
from companion.vision.board.lessons import Lessons
from companion.vision.board.reader import BoardReader
from tests.support.board_photos import Photographer, drawn, leave_for_the_host, rendered
from tests.support.daemon import Client, settings_text
from tests.support.joining import Guest
from tests.support.waiting import PATIENCE, until
from tools.board.render import Laid

LAID = (Laid("win:4", 2, "pink", 5), Laid("place:4", 0, "blue", 2), Laid("show:11/12", 0, "lime", 4))
OWNERS = {"pink": "Ada", "blue": "Bo", "lime": "Cy"}


def blank(size=(400, 300), kind="JPEG"):
    Image.new("L", size, 90).save(data := io.BytesIO(), kind)
    return data.getvalue()


def waiting_photos(client):
    with closing(client.stream("?phone=looking")) as stream:
        return [draft for draft in stream.next("photos")["drafts"] if draft["for_the_host"]]


@pytest.fixture
def phones(served):
    guests = [Guest(served).join(name, colour) for colour, name in OWNERS.items()]
    served.roll(*[4] * 6)
    return [Photographer(served, guest) for guest in guests]


def test_a_players_photo_is_for_her_and_the_host_and_only_what_she_saw_is_booked_once(served, phones):
    (ada, bo, _), host, watcher = phones, Photographer(served), Photographer(served, Guest(served))
    assert watcher.upload(drawn(LAID))[0] == 401
    ada.send(drawn(LAID))
    shown = ada.answer_by(LAID, OWNERS)
    assert served.state["sheet"]["tokens"] == []
    for one, status in ((ada, 200), (host, 200), (bo, 404), (watcher, 401)):
        assert [one.post(f"/{ada.id}/{path}", body)[0] for path, body in (("flat.jpg", None), ("review", {}))] == [
            status
        ] * 2
    bo.id = ada.id
    assert (bo.book(shown), bo.guest.post("book", tokens=[{"player": "Bo", "bet": "win:7", "value": 5}])) == (404, 403)

    bo.guest.command("place", player="Bo", bet="win:7", value=2)
    assert ada.book(shown) == 409
    shown = ada.review()
    assert [ada.book(shown, "once"), ada.book(shown, "once")] == [200, 200]
    assert served.money == {"Ada": 35, "Bo": 0, "Cy": 16}

    host.id = ada.id
    [difference] = host.review()["review"]["differences"]
    assert ada.review(**shown["answers"] | {"taken": [difference["id"]]})["booking"] is None
    ada.send(blank())  # her next photo leaves this one for the host
    assert (host.book(host.review()), served.money["Bo"]) == (200, 8)


def test_a_photo_that_waits_for_the_host_outlasts_a_restart_until_it_is_booked(tmp_path):
    @contextmanager
    def started(folder):
        (tmp_path / "settings.toml").write_text(settings_text())
        with companion(SettingsFile(tmp_path / "settings.toml"), tmp_path / folder, "127.0.0.1", 0) as running:
            yield Client(running.address.port)

    with started("data") as table:
        ada, *_others = [Photographer(table, Guest(table).join(name, colour)) for colour, name in OWNERS.items()]
        table.roll(*[4] * 6)
        table.place("Bo", 2, "win:7")
        leave_for_the_host(ada, LAID, OWNERS)
    kept = (tmp_path / "data/waiting-photos.msgpack").read_bytes()

    with started("data") as table:
        [waiting] = waiting_photos(table)
        assert (waiting["by"], waiting["race"], table.money["Bo"]) == ("Ada", 1, 0)
        host = Photographer(table)
        host.id = waiting["id"]
        assert Image.open(io.BytesIO(host.post(f"/{host.id}/flat.jpg", None)[1])).size == (800, 1200)
        shown = host.review()
        shown = host.review(**shown["answers"] | {"taken": [shown["review"]["differences"][0]["id"]]})
        assert (host.book(shown), table.money["Bo"]) == (200, 8)
    with started("data") as table:
        assert waiting_photos(table) == []

    for folder, content in (("other games", kept), ("damaged", kept[:99])):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "waiting-photos.msgpack").write_bytes(content)
        with started(folder) as table:
            assert waiting_photos(table) == []


def test_next_on_a_numpad_tells_of_a_photo_that_waits_before_it_goes_on(served, phones, monkeypatch):
    monkeypatch.setattr(controls, "CONFIRM_AFTER", 0)
    monkeypatch.setattr(controls, "CONFIRM_WITHIN", 600)
    served.place("Bo", 2, "win:7")
    leave_for_the_host(phones[0], LAID, OWNERS)
    for name in OWNERS.values():
        served.command("done", player=name)
    keys = served.running.runtime.controls
    asked = keys.press("next", "once", "numpad", age=None)
    assert (asked.text(str), keys.table.snapshot.status) == (
        "A photo needs the host. Press Next again to go on.",
        "finished",
    )
    assert (keys.press("next", "twice", "numpad", age=None), keys.table.snapshot.status) == (None, "waiting")


def test_other_photos_make_way_before_one_that_waits_for_the_host(served, phones, monkeypatch):
    monkeypatch.setattr(photo_drafts, "MAX_DRAFTS", 2)
    served.place("Bo", 2, "win:7")
    leave_for_the_host(phones[0], LAID, OWNERS)
    for phone in phones[1:]:
        phone.send(blank())
    assert [draft.by for draft in served.running.runtime.photos.views.value.drafts] == ["Ada", "Cy"]


def test_booked_tokens_are_learnt_for_later_photos_until_the_host_has_them_forgotten(
    served, phones, tmp_path, monkeypatch
):
    ada, file, given, read = phones[0], tmp_path / "data/camera/board/tokens.msgpack", [], BoardReader.read
    monkeypatch.setattr(BoardReader, "read", lambda *passed: given.append(passed[4].to_bytes()) or read(*passed))
    ada.send(drawn(LAID))
    assert ada.book(ada.answer_by(LAID, OWNERS)) == 200
    until(file.exists)
    ada.send(blank())
    assert given == [Lessons().to_bytes(), file.read_bytes()] and given[0] != given[1]
    assert [one.post("/forget", {})[0] for one in (ada, Photographer(served))] == [401, 200]
    ada.send(blank())
    assert (file.exists(), given[-1]) == (False, given[0])


def test_a_second_photo_fills_in_what_the_first_did_not_show(served, phones):
    photo = rendered(LAID)
    x, y = photo.view.to_photo(np.array([[133.0, 1150.0]]))[0].astype(int)
    covered = Image.fromarray(photo.picture[..., ::-1])
    covered.paste((205, 150, 125), (x - 130, y - 90, x + 75, y + 80))  # a hand
    covered.save(first := io.BytesIO(), "JPEG", quality=92)
    shown = phones[0].send(first.getvalue())
    assert ["show:11/12", 0] in shown["review"]["unseen"] and not shown["booking"]
    assert phones[0].send(blank(), draft=phones[0].id)["review"] == shown["review"], "a bad one spoils nothing"
    assert ["show:11/12", 0] not in phones[0].send(drawn(LAID), draft=phones[0].id)["review"]["unseen"]
    assert phones[0].book(phones[0].answer_by(LAID, OWNERS)) == 200
    assert (served.money, served.state["sheet"]["waiting"]) == ({"Ada": 35, "Bo": 8, "Cy": 16}, [])


def test_bad_photos_get_one_sentence_and_the_last_few_are_kept_for_the_host(served, phones):
    ada = phones[0]
    served.command("set", language="da")
    for _ in range(PHOTOS_KEPT + 1):
        shown = ada.send(blank())
    assert (shown["status"], shown["corners_may_help"], shown["review"]) == ("refused", True, None)
    assert shown["trouble"].startswith("Der blev ikke fundet")
    served.command("set", language="en")
    assert "damaged" in ada.send(drawn(LAID)[:20_000])["trouble"]
    huge = blank().replace((300).to_bytes(2) + (400).to_bytes(2), (9000).to_bytes(2) * 2, 1)
    assert "64 megapixels" in ada.send(huge)["trouble"]
    refused = [
        ada.upload(blank(kind="PNG")),
        ada.upload(blank() + bytes(photo_drafts.MAX_PHOTO_BYTES)),
        ada.upload(blank(), corners="0,0,1,0,1,1,0,nan"),
        ada.upload(blank(), race=2),
        ada.upload(blank(), game=99),
    ]
    assert [status for status, _ in refused] == [400, 413, 400, 409, 409]
    assert ada.post("/kept.zip", None)[0] == 401
    kept = zipfile.ZipFile(io.BytesIO(served.as_host("/page/photos/kept.zip")[1])).namelist()
    assert [name.partition("_")[2] for name in kept] == ["photo.jpg", "reading.json"] * PHOTOS_KEPT


def test_rolls_go_on_while_a_photo_is_read_and_a_newer_one_takes_its_place(served, phones, monkeypatch):
    begun, go_on, photos, read = threading.Event(), threading.Event(), [], PhotoReader.read

    def slowly(reader, photo, *more):
        photos.append(photo)
        begun.set()
        assert go_on.wait(PATIENCE)
        return read(reader, photo, *more)

    monkeypatch.setattr(PhotoReader, "read", slowly)
    ada = phones[0]
    assert ada.upload(blank())[1]["status"] == "reading" and begun.wait(PATIENCE)
    served.next()
    served.roll(7, 8)
    for width in (401, 402):
        ada.upload(blank((width, 300)), draft=ada.id)
    assert (served.totals, ada.review()["status"]) == ([7, 8], "reading")
    go_on.set()
    until(lambda: ada.review()["status"] == "refused")
    assert photos == [blank(), blank((402, 300))]
