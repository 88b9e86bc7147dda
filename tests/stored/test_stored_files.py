"""Files in each released format keep opening, whole. The samples beside this file never change."""

import json
import tomllib
from decimal import Decimal
from pathlib import Path

from cardfx import Finish, History, SelectBehavior, Table, Theme, Timing, World
from cardfx.saves.settings import Settings

HERE = Path(__file__).parent


def test_a_version_1_timing_file():
    path = HERE / "timing-v1.toml"
    timing, tables = Timing.load(path), tomllib.loads(path.read_text("utf-8"))
    assert tables.pop("version") == 1
    for table, keys in tables.items():
        assert {key: getattr(getattr(timing, table), key) for key in keys} == keys


def test_a_version_1_theme_file():
    theme = Theme.load(HERE / "theme-v1.toml")
    assert (theme.felt, theme.panel) == ((0x22, 0x42, 0x7C), (0x06, 0x0C, 0x24, 0x70))
    assert (theme.back, theme.back_color) == ("fans", (0x0A, 0x56, 0x5C))


def stored_table():
    table = Table(World(), hands=2, board=2)
    table.add_zone("field")
    table.add_chips("bank", 100, 100)
    table.hands[0].behaviors = [SelectBehavior()]
    return table


def test_a_version_1_state():
    Finish("stored", "vec3 finish(Surface s) { return s.color * power; }", {"power": 1})
    table, state = stored_table(), json.loads((HERE / "state-v1.json").read_text("utf-8"))
    table.restore(state, animate=False)
    # Version 2 leaves out the default titles.
    now = state | {"version": 2, "titles": {"hand 1": "Zoë"}}
    assert {name: table.snapshot()[name] for name in state} == now
    assert [zone.title for zone in table.zones] == list(state["titles"].values())
    (you, other), card = table.hands, table.zones[-1][0]
    assert ([c.face for c in you.selected], you.score, other.title) == (["As"], 21, "Zoë")
    assert (you.chips.amount, you.bet.amount, table.pots[1].amount) == (1380, 120, Decimal("12.50"))
    assert (card.face, card.angle, card.size, card.came_from) == ("5c", 45, (60, 80), you)
    assert (card.params["power"], card.fields, card.children[0].face) == (0.5, {"health": 3}, "3c")
    twin = Table(World(), seed=4)
    for each in (table, twin):
        each.deck.fill([str(k) for k in range(20)])
        each.shuffle()
    assert [card.face for card in table.deck] == [card.face for card in twin.deck]


def load(name):
    Finish("stored", "vec3 finish(Surface s) { return s.color * power; }", {"power": 1})
    return json.loads((HERE / name).read_text("utf-8"))


def faces_sent(table, hand, zone):
    return [entry and entry["face"] for entry in table.snapshot(seen_by=hand)["zones"][zone]]


def test_a_version_2_state():
    table, state = stored_table(), load("state-v2.json")
    table.restore(state, animate=False)
    assert {name: table.snapshot()[name] for name in state} == state
    (you, other), field = table.hands, table.zones[-1]
    assert (field.seen_by, table.shoe.decks, you.title) == ([you, other], 2, "You")
    assert faces_sent(table, you, "hand 1") == [None, None, "7s"]  # revealed
    assert faces_sent(table, you, "deck") == [None, None, "3d"]  # peeked at
    assert [faces_sent(table, hand, "discard") for hand in table.hands] == [[None], ["8s"]]


def test_a_version_2_state_for_a_seat():
    table = stored_table()
    table.restore(load("seat-v2.json"), animate=False)
    assert (table.bottom, [hand.title for hand in table.hands]) == (1, ["Player 1", "Zoë"])
    assert [hand.cards.face for hand in table.hands] == [[None], ["Kd", None, "7s"]]
    assert (table.shoe.remaining, table.zones[-1][0].children[0].face) == (4, None)


def test_a_version_2_history():
    table = stored_table()
    history, other = History.from_dict(table, load("history-v2.json")), table.hands[1]
    assert (history.index, len(history), table.data, other.title) == (1, 3, {"turn": 0}, "Player 2")
    assert [faces_sent(table, other, z) for z in ("hand 0", "deck")] == [[None], [None, "Kd"]]
    history.redo()
    assert (faces_sent(table, other, "hand 0"), other.title) == (["Jc"], "Zoë")


def test_a_version_1_history():
    table, data = stored_table(), json.loads((HERE / "history-v1.json").read_text("utf-8"))
    history = History.from_dict(table, data)
    assert (history.index, len(history), table.data) == (1, 3, {"turn": 0})
    history.redo()
    assert [[card.face for card in hand] for hand in table.hands] == [["Jc", "Kd"], ["Qh", "As"]]
    history.goto(0)
    assert [card.face for card in table.deck] == ["As", "Kd", "Qh", "Jc"]


def test_version_1_settings():
    stored = json.loads((HERE / "settings-v1.json").read_text("utf-8"))
    assert Settings.from_dict(stored) == Settings(
        volume=0.4, muted=True, speed=1.5, reduced_motion=True, full_screen=True
    )
