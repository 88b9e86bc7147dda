import numpy as np
import pytest

from cardfx.entities.card import row_of
from cardfx.entities.scene_graph.draw_order import tier
from cardfx.entities.schema import HUD, LAYERS, TABLE
from cardfx.entities.storage.store import IN_HAND
from cardfx.world import world_impl


def drawn(world):
    impl = world_impl(world)
    return list(impl.group(impl.store.draw_order()))


def test_layers_sort_before_bands_and_bands_before_z(world):
    cards = world.spawn_many([None] * 4, z=[0, 1, 2, 3], layer=["screen", "hud", "table", "table"])
    world_impl(world).store.set_flag("band", row_of(cards[2]), IN_HAND)
    assert drawn(world) == cards[[3, 2, 1, 0]]


def test_the_order_is_the_same_array_until_it_changes(world):
    store, (a, b, c) = world_impl(world).store, world.spawn_many("As Kh Qd")
    a.pin(b)
    order = store.draw_order()
    a.x, c.z = 5, 1
    assert store.draw_order() is order
    c.z = -1
    assert drawn(world) == [c, a, b]


@pytest.mark.parametrize("seed", range(20))
def test_any_forest_is_drawn_as_a_walk_of_it_would_be(world, seed):
    random, order = np.random.default_rng(seed), world_impl(world).store.order
    world.spawn_many([None] * 10)[::2].destroy()
    world.spawn_many([None] * 25, layer=random.choice(LAYERS, 25).tolist())
    cards, behind = world.cards[random.permutation(30)], {}
    for i in random.choice(np.arange(1, 30), 20, replace=False).tolist():
        behind[cards[i]] = bool(random.integers(2))
        cards[int(random.integers(i))].pin(cards[i], behind=behind[cards[i]])
    cards.z, cards.visible = random.integers(3, size=30), random.random(30) < 0.9
    host, host_behind, z = cards[int(random.integers(6))], bool(random.integers(2)), 1

    def walk(card):
        """The card's family, with a marker where a widget pinned to `host` would be."""
        items = [(not behind[each], each.z, each.id, each) for each in card.children]
        items += [(0.5, 0, 0, card)] + [(not host_behind, z, np.inf, "widget")] * (card is host)
        for *_, item in sorted(items) if card.visible else ():
            yield from [item] if item in (card, "widget") else walk(item)

    roots = [card for card in cards if card.parent is None]
    roots.sort(key=lambda card: (LAYERS.index(card.layer), card.z, card.id))
    expected = [item for root in roots for item in walk(root)]
    place = expected.index("widget") if "widget" in expected else -1
    assert drawn(world) == [item for item in expected if item != "widget"]
    assert order.places_on([row_of(host)], [host_behind], [z]).tolist() == [place]
    assert (np.diff(order.tiers()[order.rows()]) >= 0).all()


def test_a_widget_lies_over_a_card_of_its_own_z_and_all_that_is_pinned_to_that(world):
    low, child, _ = world.spawn_many([None] * 3, z=[0, 9, 1], layer="hud")
    low.pin(child)
    tiers = [tier(TABLE), tier(HUD), tier(HUD), tier(HUD)]
    assert world_impl(world).store.order.places_at(tiers, [5, -1, 0, 1]).tolist() == [0, 0, 2, 3]
