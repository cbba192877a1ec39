import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from companion.errors import BadInput
from companion.settings import Settings
from companion.settings_file import SettingsFile

TEXT = '# Søndagsklubben\nhost_code = "hoof-123"\n\n[strip]\nleds\u00a0= 60\n'


def load(tmp_path, data):
    (tmp_path / "settings.toml").write_bytes(data)
    return SettingsFile(tmp_path / "settings.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_however_the_file_was_saved(tmp_path, encoding, line_end):
    settings = load(tmp_path, TEXT.replace("\n", line_end).encode(encoding)).settings
    assert (settings.host_code, settings.strip.leds) == ("hoof-123", 60)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[strip]\nleds = 0", "settings.toml, line 2: strip.leds: Enter a whole number from 30 to 1000."),
        ('[strip]\nleds = "144"', "strip.leds: Enter a whole number from 30 to 1000."),
        (
            "[strip]\nleds = 600\nmax_milliamps = 500",
            "line 3: strip.max_milliamps: With 600 LEDs, the most current must be at least 650 mA.",
        ),
        ("[strip]\nled = 144", "line 2: strip.led: Nothing here is called 'led'. Did you mean 'leds'?"),
        ("[stripe]", "Did you mean 'strip'"),
        ("\n\n[strip\n", "line 3"),
        ("host_code = “hoof”", "Use straight quotes"),
        ('host_code = ""', "line 1: host_code: Enter 4 to 200"),
        ('host_code = "æbler"', "ASCII"),
        ("x = " + "[" * 5000, "nested too deeply"),
        ("#" * 1_000_001, "limit of 1,000,000 bytes"),
        ("\0\1", "not a text file"),
        ('[wled]\nhost = "http://wled.local"', "with no http://"),
        ("[wled.strip]\nlayot = 1", "Did you mean 'layout'"),
        ('[strip]\nlayout = "panel"', "needs at least 256 LEDs"),
        ('[strip]\nlayout = "lane"', "Did you mean 'lanes'"),
        ("[keys]\nrows = [4, 5, 7, 8]", "Pin 5 is used twice"),
        ("leds = 60", "belongs under 'strip'"),
        ("[strip]\nleds = 60\nleds = 70", "line 3: This is given twice."),
    ],
    ids=range(19),
)
def test_a_mistake_names_the_file_and_the_cause(tmp_path, text, cause):
    file = load(tmp_path, text.encode())
    assert "settings.toml" in file.mistake
    assert cause in file.mistake
    assert file.settings == Settings()


@pytest.mark.parametrize(("line", "cause"), [("port = 0", "wled.port"), ("host = wled", "line 7")])
def test_a_mistake_costs_only_its_own_section(tmp_path, line, cause):
    file = load(tmp_path, f"{TEXT}[wled]\n{line}\n[network]\nhotspot = false".encode())
    assert (cause in file.mistake, file.settings.network.hotspot) == (True, False)
    assert (file.settings.host_code, file.settings.strip.leds, file.settings.wled.port) == ("hoof-123", 60, 4048)


def test_a_change_keeps_the_comments_and_all_else(tmp_path):
    load(tmp_path, TEXT.encode("utf-16")).change({"strip": {"reversed": True, "leds": None}, "wled": {"host": "wled"}})
    again = SettingsFile(tmp_path / "settings.toml").settings
    assert (again.host_code, again.strip.leds, again.strip.reversed, again.wled.host) == ("hoof-123", 144, True, "wled")
    assert "# Søndagsklubben" in (tmp_path / "settings.toml").read_text()


def test_a_bad_change_is_not_saved(tmp_path):
    file = load(tmp_path, TEXT.encode())
    with pytest.raises(BadInput, match="Of 60 LEDs, at most 30 can be"):
        file.change({"strip": {"offset": 40}})
    assert ((tmp_path / "settings.toml").read_text(), file.settings.strip.offset) == (TEXT, 0)


def test_a_change_to_a_file_with_a_mistake_keeps_the_old_file(tmp_path):
    file = load(tmp_path, b"[strip\n")
    file.change({"strip": {"leds": 60}})
    assert (file.mistake, SettingsFile(file.path).settings.strip.leds) == (None, 60)
    assert (tmp_path / "settings.toml.old").read_text() == "[strip\n"


CHANGES = [
    {"strip": {"leds": 200}},
    {"strip": {"leds": None, "reversed": True}},
    {"wled": {"host": "wled"}},
    {"wled": {"strip": {"leds": 60}}},
    {"wled": {"strip": None}},
    {"wled": {"strip": {}}},
    {"box": {"port": "auto"}},
    {"keys": {"buttons": [4, 5]}},
]


@pytest.mark.parametrize(
    "text",
    [
        'strip.leds = 60\nbox.port = "off"\nwled.port = 1\nwled.strip.offset = 1\nstrip.trim = 1\nhost_code = "hoof"',
        'strip = {leds = 60}\nwled = {strip = {trim = 1}}\nhost_code = "hoof"',
        "[wled.strip]\ntrim = 1\n[strip]\n[wled]\nport = 1 # no line end",
    ],
    ids=["dotted", "inline", "out of order"],
)
@settings(max_examples=15)
@example(changes=CHANGES[4:2:-1])
@given(changes=st.lists(st.sampled_from(CHANGES), min_size=1, max_size=4))
def test_what_is_saved_is_what_is_in_use_however_the_file_was_written(tmp_path, text, changes):
    file = load(tmp_path, text.encode())
    for change in changes:
        file.change(change)
        again = SettingsFile(file.path)
        assert (again.mistake, again.settings) == (None, file.settings)
