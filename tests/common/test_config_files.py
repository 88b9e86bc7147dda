import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardfx.art.theme import Theme
from cardfx.common.config_files import parse_duration
from cardfx.motion.timing import Timing

TOML = '# réglages\n[card]\nflip = "250ms"\n[draw]\ndeck_lift = 0.15\n[easing]\nflip = "steps(4)"\n'
JSON = '{"card": {"flip": "250ms"},\n"draw": {"deck_lift": 0.15},\n"easing": {"flip": "steps(4)"}}'
TIMING = Timing(card={"flip": 0.25}, draw={"deck_lift": 0.15}, easing={"flip": "steps(4)"})


def save(folder, content, name="mine.toml"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_however_an_editor_saved_it(tmp_path, encoding, newline):
    theme = Theme(font="Café Sans", four_color=True)
    for name, text, expected in [
        ("t.toml", TOML, TIMING),
        ("t.JSON", JSON, TIMING),
        ("é.toml", 'font = "Café Sans"\nfourColor = true\n', theme),
        ("é.json", '{"font": "Café Sans",\n"four-color": true}', theme),
    ]:
        file = save(tmp_path, text.replace("\n", newline).encode(encoding), name)
        assert type(expected).load(file) == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("t.toml", TOML.replace("deck_lift", k)) for k in ("deckLift", "deck-lift", "DECK_LIFT")),
        ("t.toml", TOML.replace("[card]", "[Card]")),
        ("t.toml", TOML.replace(" ", "\u00a0")),
        ("t.toml", f"version = 1\n{TOML}"),
        ("t.toml", f"```toml\n{TOML}```\n"),
        ("t.toml.txt", TOML),
        ("t.txt", JSON),
        ("t.json", json.dumps({**TIMING.to_dict(), "server_pauses": TIMING.server_pauses()})),
        ("t.json", f'// mine\n{JSON[:-1]}, /* that\'s "all" */\n}}'),
        ("t.json", '{"$schema": "x//y", "version": "1",' + JSON[1:]),
        ("t.json", '{"card.flip": 0.25, "draw.deckLift": 0.15, "easing.flip": "steps(4)"}'),
    ],
)
def test_however_a_person_wrote_it(tmp_path, name, text):
    assert Timing.load(str(save(tmp_path, text, name))) == TIMING


def test_what_a_file_leaves_out_keeps_its_default(tmp_path):
    assert Timing.load(save(tmp_path, "")) == Timing()
    file = save(tmp_path, '{"glow": [1.0, 2.0, 3.0], "font": "a, ] // b"}', "t.json")
    assert Theme.load(file) == Theme(glow=(1, 2, 3), font="a, ] // b")


FAULTS = [
    ("toml", "[draw]\ndeck_lfit = 1", "did you mean 'draw.deck_lift'"),
    ("toml", "[draw]\ndeck_lift = 1\ndeckLift = 2", "'deck_lift' and 'deckLift' .* same key"),
    ("toml", "[card]\n[Card]", "same key"),
    ("toml", "[card]\nflip = 1\nflip = 2\n", "set each key and table once"),
    ("toml", "[card]\nflip = 320", '"320ms"'),
    ("toml", "[card]\nflip = 320ms\n", 'line 2.*quote it: "320ms"'),
    ("toml", "[card]\nflip = “320ms”", "straight quotes"),
    ("toml", "[card]\nflip = nan", "finite"),
    ("toml", "[card]\nflip = true", "not a duration"),
    ("toml", "[card]\nflip = 00:00:01", "not a duration"),
    ("toml", "version = 2\n[new]", "version 2.*upgrade cardfx"),
    ("toml", 'version = "x"', "write version = 1"),
    ("toml", "#" * (2**20 + 1), "1 MiB"),
    ("toml", "a = " + "[" * 100_000, "nested too deeply"),
    ("toml", "a" + ".a" * 400_000 + " = 1", "nested too deeply"),
    ("toml", b"\x89PNG\r\n\x1a\n\0\0\rIHDR", "not a text file"),
    ("json", '{"a":' * 100_000, "nested too deeply"),
    ("json", '{"card": {"flip": 1, "flip": 2}}', "'flip' is set twice"),
    ("json", '{"card": {"flip": 1}, "card.flip": 2}', "set twice"),
    ("json", '{"card": {"flip": null}}', "not a duration"),
    ("json", '{"card": {"flip": 1' + "0" * 400 + "}}", "finite"),
    ("json", '{"card": {', "not valid JSON"),
    ("json", '{"a' + '\\"' * 400_000, "not valid JSON"),
    ("json", "[1]", "one table"),
    ("json", "", "empty"),
]


@pytest.mark.parametrize(("suffix", "text", "message"), FAULTS, ids=[f[2] for f in FAULTS])
def test_a_fault_is_one_line_that_names_the_file(tmp_path, suffix, text, message):
    file = save(tmp_path, text, f"mine.{suffix}")
    with pytest.raises(ValueError, match=message) as caught:
        Timing.load(file)
    assert str(caught.value).startswith(f"{file}: ")
    assert "\n" not in str(caught.value)


def test_a_file_of_exactly_the_limit_loads(tmp_path):
    assert Timing.load(save(tmp_path, "#" * 2**20)) == Timing()


def test_theme_faults_name_the_file_too(tmp_path):
    with pytest.raises(ValueError, match=r"mine\.toml: unknown key 'flet'; did you mean 'felt'"):
        Theme.load(save(tmp_path, 'flet = "red"'))
    with pytest.raises(ValueError, match=r"mine\.toml: felt"):
        Theme.load(save(tmp_path, "felt = [300, 0, 0]"))


def test_paths_that_are_no_file(tmp_path):
    with pytest.raises(ValueError, match=r"gone\.toml: there is no such file") as caught:
        Timing.load(tmp_path / "gone.toml")
    assert isinstance(caught.value, FileNotFoundError)
    with pytest.raises(ValueError, match="is a folder"):
        Timing.load(tmp_path)
    with pytest.raises(ValueError, match="not a path"):
        Timing.load(None)


@pytest.mark.parametrize(
    "value",
    [0.32, "0.32", "0.32s", "0,32 s", ".32S", "320 ms", "320MS", "320\u202fms", "0,320 seconds"],
)
def test_durations(value):
    assert parse_duration(value) == 0.32


def test_twenty_or_more_needs_a_unit():
    assert (parse_duration(19.9), parse_duration("20s"), parse_duration("20ms")) == (19.9, 20, 0.02)
    for value in (20, 20.0, "20"):
        with pytest.raises(ValueError, match='"20ms"'):
            parse_duration(value)


@pytest.mark.parametrize(
    "value", ["", "ms", "fast", "3 frames", "1.2.3", "-1s", "1,200 ms", "1e999s", math.nan, [1]]
)
def test_bad_durations(value):
    with pytest.raises(ValueError, match=r"^wait is"):
        parse_duration(value, "wait")


@given(
    st.text(max_size=8) | st.text("0123456789.,e-+ ms", max_size=8) | st.floats() | st.integers()
)
def test_anything_gives_a_duration_or_a_value_error(value):
    try:
        seconds = parse_duration(value, "wait")
    except ValueError as error:
        seconds, message = 0, str(error)
    else:
        message = "wait is fine"
    assert message.startswith("wait is ")
    assert 0 <= seconds < math.inf


@given(st.integers(0, 19_999))
def test_milliseconds_and_seconds_are_the_same_float(ms):
    comma = f"{ms // 1000},{ms % 1000:03} s"
    assert parse_duration(f"{ms}ms") == parse_duration(comma) == ms / 1000


KEYS = st.sampled_from(["card", "easing", "flip", "Flip", "card.flip", "version", "x", ""])
LEAVES = st.none() | st.booleans() | st.floats() | st.integers() | KEYS | st.just("1s")


@given(st.recursive(LEAVES, lambda v: st.lists(v, max_size=4) | st.dictionaries(KEYS, v)))
def test_any_document_gives_a_timing_or_names_the_file(tmp_path, document):
    file = save(tmp_path, json.dumps(document), "any.json")
    try:
        outcome = Timing.load(file)
    except ValueError as error:
        outcome = str(error)
    assert isinstance(outcome, Timing) or outcome.startswith(str(file))
