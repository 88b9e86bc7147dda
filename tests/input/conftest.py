import pytest

from cardfx.entities.pose import Bounds
from cardfx.input.control import Control
from cardfx.input.pointer import pointer_impl


class Box(Control):
    """A control that writes down all that it is told."""

    layer, outer, shortcuts, scroller = "hud", None, (), None
    blocks_mouse = takes_focus = True
    is_modal = takes_text = prefers_focus = False
    bounds = None

    def __init__(self, x, y, width=80, height=40, z=0.0, **traits):
        self.bounds = Bounds(x - width / 2, x + width / 2, y - height / 2, y + height / 2)
        self.z, self.heard, self.state, self.on_click = z, [], set(), lambda: None
        vars(self).update(traits)

    def draw_key(self):
        return 8 * ("table", "hud", "screen", "window").index(self.layer), self.z

    def handle_state(self, **states):
        self.state = {name for name, is_on in states.items() if is_on}

    def handle_click(self):
        self.heard.append("click")
        self.on_click()

    def handle_key(self, key):
        self.heard.append(str(key))
        return key.name in ("left", "backspace")

    def handle_text(self, text):
        self.heard.append(text)


class Boxes:
    """A source of controls."""

    def __init__(self):
        self.all, self.input_version = [], 0

    def add(self, *place, **traits):
        self.all.append(Box(*place, **traits))
        self.input_version += 1
        return self.all[-1]

    def remove(self, *boxes):
        self.all = [each for each in self.all if each not in boxes]
        self.input_version += 1

    def input_order(self):
        return sorted(self.all, key=Box.draw_key)[::-1]


@pytest.fixture
def boxes(world):
    boxes = Boxes()
    pointer_impl(world.pointer).captures.sources.append(boxes)
    return boxes


@pytest.fixture
def click(world):
    def click(x, y):
        world.pointer.move(x, y)
        world.pointer.press()
        world.pointer.release()

    return click
