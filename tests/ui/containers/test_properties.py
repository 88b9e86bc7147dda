"""Whatever the tree and its changes: children never overlap, nor leave what holds them."""

import itertools

from hypothesis import given, settings
from hypothesis import strategies as st

from cardfx import Cascade, Container, Grid, Row, Stack, Table, Theme, World, Zone
from cardfx.art.text.icons import BUILTIN_ICONS
from cardfx.common.stick import STICKS
from cardfx.ui.hud import Hud
from cardfx.ui.widget_methods import WidgetMethods

SLACK = 1e-6
WORDS = st.text("iW 1", max_size=12)
LAYOUTS = [Stack(thickness=0), Row(width=300), Cascade(), Grid(2, 2)]
LEAVES = st.one_of(
    st.none(),
    WORDS,
    st.tuples(st.sampled_from(["label", "button", "toggle", "text_field"]), WORDS),
    st.tuples(st.sampled_from(["bar", "slider", "panel"])),
    st.tuples(st.just("zone"), st.sampled_from(LAYOUTS), st.sampled_from([0.5, 1])),
)
LENGTHS = st.integers(40, 900)
OPTIONS = st.fixed_dictionaries(
    {"align": st.sampled_from([None, 0, 1, "stretch"])},
    optional={
        "gap": st.integers(0, 40),
        "padding": st.tuples(st.integers(0, 30), st.integers(0, 30)),
        "panel": st.booleans(),
        **dict.fromkeys(("width", "height", "max_height"), LENGTHS),
    },
)


def containers(children):
    flows = st.sampled_from(["row", "column", "grid"])
    return st.tuples(flows, st.lists(children, min_size=1, max_size=4), OPTIONS)


TREES = containers(st.recursive(LEAVES, containers, max_leaves=8))
CANVASES = st.tuples(st.integers(200, 2000), st.integers(200, 2000))


class Scene(WidgetMethods):
    """Widgets with no window."""

    def __init__(self, canvas):
        self.world = World()
        self.table = Table(self.world, 0)
        self._hud = Hud(self.world, Theme(), canvas, lambda: BUILTIN_ICONS)

    def build(self, tree, **more):
        if not isinstance(tree, tuple):
            return tree
        kind, *rest = tree
        if kind == "zone":
            zone = self.table.add_zone("zone", rest[0], scale=rest[1])
            zone.fill(["As"] * (1 if isinstance(rest[0], Cascade) else 4))
            return zone
        if kind not in ("row", "column", "grid"):
            return getattr(self, kind)(*rest)
        children, options = [self.build(each) for each in rest[0]], rest[1] | more
        sides = ("top", "bottom") if kind == "row" else ("left", "right")
        options["align"] = dict(enumerate(sides)).get(options["align"], options["align"])
        if kind == "grid":
            return self.grid(list(itertools.zip_longest(children[::2], children[1::2])), **options)
        return getattr(self, kind)(*children, **options)


def shown_in(container):
    children = container.children
    flat = itertools.chain(*children) if container.flow == "grid" else children
    return [each for each in flat if each is not None and each.visible]


def within(inner, outer):
    lows = outer.left - inner.left, outer.bottom - inner.bottom
    return max(*lows, inner.right - outer.right, inner.top - outer.top) <= SLACK


def check(container):
    children = shown_in(container)
    for a, b in itertools.combinations([each.bounds for each in children], 2):
        across = min(a.right, b.right) - max(a.left, b.left)
        assert min(across, min(a.top, b.top) - max(a.bottom, b.bottom)) <= SLACK
    for child in children:
        assert container.scroller is not None or within(child.bounds, container.bounds)
        if isinstance(child, Container):
            check(child)


def family(container):
    for child in shown_in(container):
        yield child
        if isinstance(child, Container):
            yield from family(child)


def meddle(child, how, words):
    if isinstance(child, Zone):
        child.layout = LAYOUTS[0 if how % 2 else 1]
    elif how == 0:
        child.visible = False
    elif how == 1:
        child.remove()
    elif isinstance(child, Container) and child.flow != "grid":
        child.children = [words, *reversed(child.children)]
    elif "text" in child._options:
        child.text = words


@settings(max_examples=120)
@given(
    TREES,
    CANVASES,
    CANVASES,
    st.sampled_from([None, *STICKS]),
    st.sampled_from([True, "shrink"]),
    st.lists(st.tuples(st.integers(0, 50), st.integers(0, 3), WORDS), max_size=3),
)
def test_children_never_overlap_nor_leave_a_fitted_canvas(
    tree, canvas, resized, stick, fit, changes
):
    scene = Scene(canvas)
    root = scene.build(tree, stick=stick, fit=fit)
    for size in (canvas, resized):
        scene._hud.resize(size)
        for index, how, words in changes:
            scene.world.update(0.05)
            if members := list(family(root)):
                meddle(members[index % len(members)], how, words)
        root.bounds  # noqa: B018 (a frame would lay it out, which starts any glide)
        scene.world.update(2)
        check(root)
        assert within(root.bounds, type(root.bounds)(16, size[0] - 16, 16, size[1] - 16))
