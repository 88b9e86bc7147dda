"""Whatever is put at any place in a state, it is restored, or refused in one short line."""

import copy
import json
from collections import OrderedDict
from pathlib import Path

import pytest

from cardfx import Finish, History, SelectBehavior, Table, World

STORED = Path(__file__).parents[2] / "stored"


def nested(wrap, depth):
    value = "x"
    for _ in range(depth):
        value = wrap(value)
    return value


BAD = {
    "deep list": nested(lambda value: [value], 3000),
    "deep dict": nested(lambda value: OrderedDict(pins=value), 3000),
    "wide and deep": nested(lambda value: [value] * 1000, 12),
    "long text": "x" * 1_000_000,
    "long text within the limit": "-" + "9" * 900,
    "long key": {"k" * 1_000_000: object()},
    "huge number": 10**5000,
    "long list": [0] * 3_000_000,
}


def paths(value, path=()):
    """One of each kind: of a list, and of a section that is by name, only the first and last."""
    yield path
    if isinstance(value, dict | list):
        keys = list(value) if isinstance(value, dict) else range(len(value))
        for key in keys if len(path) != 1 or path == ("zones",) else list(keys)[:1]:
            yield from paths(value[key], (*path, key))


def replaced(value, path, new):
    if not path:
        return new
    value = copy.copy(value)
    value[path[0]] = replaced(value[path[0]], path[1:], new)
    return value


@pytest.fixture
def table():
    Finish("stored", "vec3 finish(Surface s) { return s.color * power; }", {"power": 1})
    table = Table(World(), hands=2, board=2)
    table.add_zone("field")
    table.add_chips("bank", 100, 100)
    table.hands[0].behaviors = [SelectBehavior()]
    return table


@pytest.mark.parametrize("bad", BAD)
def test_a_state(table, bad):
    state, errors = json.loads((STORED / "state-v2.json").read_text("utf-8")), []
    table.restore(state)
    for path in paths(state):
        try:
            table.restore(replaced(state, path, BAD[bad]))
        except ValueError as error:
            errors.append(str(error))
            assert table.snapshot() == state, path
        else:
            table.restore(state, animate=False)
    assert len(errors) > 50
    assert [error[:300] for error in errors if len(error) > 500 or "state" not in error[:20]] == []


@pytest.mark.parametrize("bad", BAD)
def test_a_history(table, bad):
    data = {"version": 2, "index": 0, "marks": [{}, {}]}
    for path in [(), ("version",), ("index",), ("marks",), ("marks", 1)]:
        with pytest.raises(ValueError, match=r"^history.{10,500}$"):
            History.from_dict(table, replaced(data, path, BAD[bad]))
