"""A photo of the board on a player's phone, when things go less well than in a whole evening."""

import io

from PIL import Image
from playwright.sync_api import expect

from companion.runtime import photo_drafts
from companion.runtime.photo_drafts import PhotosView
from companion.vision.board.layout import SPOTS
from tests.support.board_photos import Photographer, answer_by, hand_over, leave_for_the_host, rendered
from tests.support.fit import SMALL_PHONES, misfits
from tests.support.joining import Guest
from tests.support.rsb_page import expect_result, sheet
from tests.web.test_evening import UNHURRIED
from tools.board.render import Laid

PLAYERS = {"Ada": "pink", "Bartholomew": "blue", "Cy": "lime", "Di": "yellow", "Ed": "navy", "Flo": "grey"}
LAID = (Laid("win:4", 2, "pink", 5), Laid("prop-slot:2", 0, "pink", 2), Laid("show:7", 0, "black", 3))
SMALLEST = [(360, 553)]
MIRRORED_AND_TURNED = 5  # as EXIF has it


def jpeg(image, **options):
    image.save(data := io.BytesIO(), "JPEG", **options)
    return data.getvalue()


def test_through_reloads_bad_photos_dragged_corners_questions_and_a_difference(served, phone, monkeypatch, axe):
    for name, colour in PLAYERS.items():
        served.command("join", name=name, colour=colour)
    served.roll(*[4] * 6)
    served.place("Cy", 4, "win:7")
    ada = phone(served, seat="Ada", size=SMALL_PHONES[0], script=UNHURRIED, reduced_motion="reduce")
    screen, words = ada.locator(".photo-screen"), ada.locator(".photo-words")

    def key(name):
        return screen.get_by_role("button", name=name)

    def tap_photo(*place):
        to_screen = "(flat, place) => new DOMPoint(...place).matrixTransform(flat.getScreenCTM()).toJSON()"
        point = screen.locator(".flat").evaluate(to_screen, place)
        ada.mouse.click(point["x"], point["y"])

    # A phone with little memory drops the page while its camera app is open.
    with ada.expect_file_chooser() as camera:
        ada.locator(".camera-key").click()
    assert camera.value.element.get_attribute("capture") == "environment"
    ada.reload()
    expect(words).to_contain_text("The page was reloaded")
    hand_over(ada, key("Choose a photo"), b"a shopping list")
    expect(words).to_contain_text("not a photo")
    small = jpeg(Image.new("L", (400, 300), 90))
    hand_over(
        ada, key("Another photo"), small.replace((300).to_bytes(2) + (400).to_bytes(2), (9000).to_bytes(2) * 2, 1)
    )
    expect(words).to_contain_text("at most 64 megapixels")

    # The reader is made to miss this board, until it is given the corners.
    photo, read = rendered(LAID), photo_drafts.PhotoReader.read
    monkeypatch.setattr(
        photo_drafts.PhotoReader,
        "read",
        lambda reader, sent, corners, *more: read(reader, sent if corners else small, corners, *more),
    )
    exif = Image.Exif()
    exif[0x112] = MIRRORED_AND_TURNED
    large = Image.fromarray(photo.picture[..., ::-1]).resize((2400, 3200)).transpose(Image.Transpose.TRANSPOSE)
    ada.route("**/page/photos?*", lambda route: route.abort())
    hand_over(ada, key("Another photo"), jpeg(large, exif=exif, quality=92))
    expect(key("Send it again")).to_be_visible()
    ada.unroute("**/page/photos?*")
    ada.reload()
    key("Mark the corners").click()
    image = screen.locator(".corners img")
    expect(image).to_have_js_property("naturalHeight", 2048)
    assert misfits(ada, ".photo-row button") == []
    box = image.bounding_box()
    for handle, (x, y) in zip(screen.locator(".handle").all(), photo.corners, strict=True):
        handle.hover()
        ada.mouse.down()
        ada.mouse.move(box["x"] + x * box["width"] + 2, box["y"] + y * box["height"] - 2)
        ada.mouse.up()
    key("Read the board").click()

    answer_by(ada, LAID, {"pink": "Ada", "black": "Ada"}, last=".picker")
    ada.reload()
    screen.get_by_role("button", name="4 beats 6").click()
    answer_by(ada, LAID, {})
    axe(ada)
    found = []
    for language in ("pl", "en"):  # Polish has the longest words
        served.command("set", language=language)
        expect(ada.locator("html")).to_have_attribute("lang", language)
        ada.locator(".photo-keys .primary").click()
        for screen_with, way_on in (
            (".book", lambda: screen.locator(".differences").click()),
            (".sides", lambda: screen.locator(".round").click()),
            (".book", lambda: tap_photo(*SPOTS["prop-slot:2", 0].centre)),
            (".value-keys", lambda: screen.locator(".photo-row > :nth-child(3)").click()),
            (".picker", lambda: screen.locator(".round").click()),
        ):
            screen.locator(screen_with).wait_for()
            found += [f"{language}, {screen_with}: {one}" for one in misfits(ada, ".photo button", sizes=SMALLEST)]
            way_on()
    assert found == []

    # She adds a token that the photo has missed, by a tap on its square.
    expect(screen).to_contain_text("1 token waits for the host.")
    tap_photo(*SPOTS["show:4", 1].centre)
    expect(words).to_contain_text("Show 4")
    for name in ("Ada", "4", "OK"):
        screen.get_by_role("button", name=name, exact=True).click()
    key("Book 3 tokens").click()
    expect(ada.get_by_role("dialog")).to_have_count(0)
    assert served.money["Ada"] == 5 * 7 + 2 * 4 + 4 * 3

    host = phone(served, host=True, script=UNHURRIED, reduced_motion="reduce")
    host.get_by_role("button", name="A photo needs the host (Ada)").click()
    host.locator(".differences").click()
    host.get_by_role("button", name="As in the photo").click()
    expect(host.locator(".differences")).to_contain_text("the photo counts")
    host.get_by_role("button", name="Book 1 token").click()
    expect_result(ada, f"+${55 + 3 * 1}", 1)
    assert [token["player"] for token in served.state["sheet"]["tokens"]] == ["Ada"] * 4

    served.undo()
    served.running.runtime.photos.views.publish(PhotosView(can_read=False))
    expect(host.locator(".overview")).to_contain_text("this companion lacks OpenCV")
    expect(host.locator(".camera-key")).to_have_count(0)


def test_the_end_of_the_game_tells_of_a_photo_that_waits_for_the_host(served, phone):
    ada, _bo = (Guest(served).join(name, colour) for name, colour in (("Ada", "pink"), ("Bo", "blue")))
    served.roll(*[4] * 6)
    served.place("Bo", 2, "win:7", 1)
    leave_for_the_host(Photographer(served, ada), LAID[:1], {"pink": "Ada"})
    for race in range(1, 5):
        if race > 1:
            served.next()
            served.roll(*[4] * 6)
        for name in ("Ada", "Bo"):
            served.command("done", player=name)

    host = phone(served, host=True, script=UNHURRIED, reduced_motion="reduce")
    host.locator(".desk .next").click()
    expect(sheet(host)).to_contain_text("A photo may still change the standings.")
    expect(sheet(host).get_by_role("button", name="They have no more bets")).to_have_count(0)
    sheet(host).get_by_role("button", name="A photo needs the host (Ada)").click()
    expect(host.locator(".differences")).to_be_visible()
    sheet(host).get_by_role("button", name="Close", exact=True).click()

    served.next()  # as a second Enter on a numpad does
    expect(host.locator(".ceremony h2")).to_have_text("Standings so far")
    host.locator(".ceremony").get_by_role("button", name="A photo needs the host (Ada)").click()
    host.get_by_role("button", name="Nothing new: close").click()
    expect(host.locator(".ceremony h2")).to_have_text("Final standings")
