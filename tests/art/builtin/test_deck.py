import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageDraw

from cardfx.art.builtin.deck import CORNER, DECK_NAMES, paint_card
from cardfx.art.builtin.stamps import stamp_indices
from cardfx.art.theme import Theme

SIZE = (140, 196)
PLAIN = Theme()
LARGE = Theme(large_indices=True)
COURTS = [rank + suit for rank in "JQK" for suit in "shdc"]
RANKS = "A23456789TJQK"


@cache
def pixels(name, theme=PLAIN, size=SIZE):
    return np.asarray(paint_card(name, size, theme)).astype(int)


def inked(card):
    """Where the suit's ink is: paper and gold are both greener than any of them."""
    return card[..., 1] < 140


def blots(mask):
    """The boxes (left, top, right, bottom) of the separate patches of a mask."""
    image = Image.fromarray(mask.astype(np.uint8)).copy()
    boxes = []
    while len(left := np.argwhere(np.asarray(image) == 1)):
        ImageDraw.floodfill(image, tuple(left[0][::-1].tolist()), len(boxes) + 2)
        y, x = np.nonzero(np.asarray(image) == len(boxes) + 2)
        boxes.append((x.min(), y.min(), x.max(), y.max()))
    return boxes


def test_the_deck_is_complete_and_no_two_cards_match():
    assert set(DECK_NAMES) == {r + s for r in RANKS for s in "shdc"} | {"RJ", "BJ", "back"}
    assert len({pixels(name).tobytes() for name in DECK_NAMES}) == len(DECK_NAMES) == 55


@pytest.mark.parametrize("suit", "shdc")
def test_a_number_card_has_that_many_separate_pips(suit):
    for count, rank in enumerate("23456789T", 2):
        patches = blots(inked(pixels(rank + suit)))
        # A club's stem is thinner than a pixel, so its foot may count as a patch of its own.
        pips = [box for box in patches if box[3] - box[1] > 12 and 35 < (box[0] + box[2]) / 2 < 105]
        assert len(pips) == count, rank


@pytest.mark.parametrize("size", [SIZE, (75, 105)])
@pytest.mark.parametrize("name", [*COURTS, "back", "2s", "4h", "Tc"])
def test_double_headed_cards_are_the_same_upside_down(name, size):
    card = pixels(name, size=size)
    assert np.abs(card - card[::-1, ::-1]).max() <= 1


def test_each_court_has_its_own_figure():
    # Edges, unlike colours, would be shared by one figure printed in two inks.
    def edges(name):
        grey = pixels(name)[10:70, 48:92, :3].mean(axis=2)
        return np.hypot(*np.gradient(grey)).ravel()

    for first, second in combinations(COURTS, 2):
        assert np.corrcoef(edges(first), edges(second))[0, 1] < 0.7, (first, second)


def test_the_ace_of_spades_is_the_ornate_one():
    def gold(name):
        middle = pixels(name)[78:118, 55:85]
        return ((middle[..., 1] > 130) & (middle[..., 0] - middle[..., 2] > 80)).mean()

    assert gold("As") > 0.25
    assert gold("Ac") < 0.02


@pytest.mark.parametrize(("suit", "channel"), [("h", 0), ("c", 1), ("d", 2)])
def test_four_colours(suit, channel):
    for rank in "A7K":
        index = pixels(rank + suit, Theme(four_color=True))[4:48, 4:26]
        ink = np.median(index[inked(index)][:, :3], axis=0)
        assert ink[channel] > np.delete(ink, channel).max() + 40


def test_two_colours_by_default():
    centres = {suit: tuple(pixels("A" + suit)[98, 76]) for suit in "hdc"}
    assert centres["h"] == centres["d"]
    assert centres["h"][0] > 180
    assert max(centres["c"][:3]) < 50


def test_large_indices_are_larger_and_clear_of_the_frame():
    def rank_height(name, theme):
        boxes = blots(inked(pixels(name, theme))[:56, : 42 if theme is LARGE else 34])
        _, top, _, bottom = min(boxes, key=lambda box: box[1])
        return bottom - top

    assert rank_height("8s", LARGE) > 1.8 * rank_height("8s", PLAIN)
    assert rank_height("Ks", LARGE) == rank_height("8s", LARGE)


def test_ranks_stay_distinct_at_a_third_of_the_size():
    indices = {r: pixels(r + "s", size=(47, 65))[2:11, 2:9, 1] for r in RANKS}
    for rank, index in indices.items():
        assert index.min() < 90, rank
    for first, second in combinations(RANKS, 2):
        assert (np.abs(indices[first] - indices[second]) > 60).sum() >= 4, (first, second)


@pytest.mark.parametrize("size", [(70, 98), (280, 392), (840, 1176)])
def test_corners_are_cut_round_with_paper_under_them(size):
    card = pixels("back", size=size)
    alpha, radius = card[..., 3], CORNER * size[0]
    assert card.shape == (size[1], size[0], 4)
    assert (255 - alpha).sum() / 255 == pytest.approx((4 - np.pi) * radius**2, rel=0.06)
    assert ((alpha > 0) & (alpha < 255)).any()
    assert alpha[0, 0] == 0
    assert card[alpha == 0][:, :3].min() > 160


def test_the_edge_is_darker_than_the_paper():
    row = pixels("2s")[98, :, 1]
    assert 25 < row[30] - row[0] < 70


def test_backs_follow_the_theme():
    backs = [pixels("back", Theme(back=name)) for name in ("sunburst", "fans", "lattice")]
    for first, second in combinations(backs, 2):
        assert np.abs(first - second).mean() > 10
    red, _, blue, _ = np.median(pixels("back", Theme(back_color="navy")), axis=(0, 1))
    assert blue > red + 30


def test_painting_is_repeatable_across_threads():
    names, size = ["Qh", "9c", "As", "back", "RJ", "2d"] * 2, (85, 119)
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda name: paint_card(name, size, PLAIN).tobytes(), names))
    assert together == [paint_card(name, size, PLAIN).tobytes() for name in names]


def test_a_painted_card_belongs_to_its_caller():
    before = pixels("3h")
    paint_card("3h", SIZE, PLAIN).paste((0, 0, 0, 0), (0, 0, *SIZE))
    assert (np.asarray(paint_card("3h", SIZE, PLAIN)) == before).all()


@pytest.mark.parametrize("size", [(1, 1), (5, 7), (100, 100), (300, 40)])
@pytest.mark.parametrize("name", ["As", "Td", "Kc", "BJ", "back"])
def test_unusual_sizes(name, size):
    assert paint_card(name, size, PLAIN).size == size


@pytest.mark.parametrize("size", [(0, 0), (140.5, 196), (140,), 140, (50_000, 70_000)])
def test_a_bad_size_is_refused(size):
    with pytest.raises(ValueError, match="whole pixels"):
        paint_card("As", size, PLAIN)


def test_an_unknown_card_is_refused():
    with pytest.raises(ValueError, match="no card 'Zz'"):
        paint_card("Zz", SIZE, PLAIN)


def test_importing_paints_nothing_and_needs_no_arcade():
    script = (
        "import sys, PIL.Image; PIL.Image.new = PIL.Image.fromarray = None;"
        "import cardfx.art.builtin.deck, cardfx.art.builtin.felt, cardfx.art.builtin.shoe;"
        "print('arcade' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout.strip() == "False", run.stderr


def test_an_index_ends_within_the_default_cascade_step():
    for rank, suit in zip("QT8A", "dshc", strict=True):
        card = Image.new("RGB", (500, 700))
        stamp_indices(card, rank, suit, (255, 255, 255))
        assert 0.2 * 700 < card.crop((0, 0, 250, 350)).getbbox()[3] <= 0.27 * 700


@pytest.mark.parametrize("name", ["As", "Th", "Qc", "6d"])
def test_large_indices_can_be_read_in_a_cascade_or_a_fan_on_a_phone(name):
    ink = inked(pixels(name, LARGE, (50, 70)))  # seven columns across a phone, in points
    strip = ink[: round(0.27 * 70)]
    for half in (strip[:, :25], strip[:, 25:]):  # the rank, and the suit
        assert 14 <= half.any(axis=1).sum() < len(strip)
    assert not ink[len(strip)].any()
    assert ink[19:31, :15].any(axis=1).sum() >= 9  # the suit again, under the rank
