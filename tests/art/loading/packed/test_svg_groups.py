import pytest

from cardfx import CardArt

pytest.importorskip("resvg_py")

INKS = {"club_1": "#00ff00", "spade_1": "#000000", "heart_king": "#ff0000", "diamond_10": "#0000ff"}
INKS |= {"joker_red": "#ff00ff", "back": "#00ffff"}
BASE = """<style>.paper { fill: url(#wash) }</style><defs>
    <linearGradient id="white"><stop stop-color="white"/></linearGradient>
    <linearGradient id="wash" xlink:href="#white"/>
    <rect id="base" class="paper" width="50" height="70"/><path id="c1"/><g id="heart"/></defs>"""


def group(name, place=""):
    mark = f'<rect x="5" y="5" width="20" height="30" fill="{INKS[name]}"/>'
    return f'<g id="{name}" {place}><use xlink:href="#base"/>{mark}</g>'


def saved(root, view, body):
    (root / "deck.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="{view}">{BASE}{body}</svg>'
    )
    return root / "deck.svg"


LAID_OUT = "".join(group(n, f'transform="translate({50 * at})"') for at, n in enumerate(INKS))
DEFINED = "".join(group(name, 'transform="translate(0 -70)"') for name in INKS)


def assert_is_the_deck(art):
    assert art.names == ("As", "Kh", "Td", "Ac", "RJ", "back")
    assert art.card_size == pytest.approx((140, 196), abs=1)
    for name, ink in INKS.items():
        image = art.image(name, (100, 140))
        assert image.getpixel((13, 13)) == (*bytes.fromhex(ink[1:]), 255)
        assert image.getpixel((7, 7)) == image.getpixel((97, 137)) == (255, 255, 255, 255)


@pytest.mark.parametrize(
    ("view", "body"),
    [
        ("0 0 700 200", f'<g transform="scale(2)" style="display:none">{LAID_OUT}</g>'),
        ("0 0 50 70", f"<defs>{DEFINED}</defs>"),
    ],
    ids=["laid out", "only defined"],
)
def test_each_named_group_is_a_card(tmp_path, view, body):
    assert_is_the_deck(CardArt.load(saved(tmp_path, view, body)))


def test_a_folder_or_an_unlabelled_grid_uses_the_names_too(tmp_path):
    file = saved(tmp_path, "0 0 650 350", LAID_OUT)
    assert_is_the_deck(CardArt.load(tmp_path))
    assert_is_the_deck(CardArt.from_sheet(file, rows=5, columns=13))


def test_an_empty_group_or_no_group_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"deck\.svg#club_2: the group draws nothing"):
        CardArt.load(saved(tmp_path, "0 0 300 70", LAID_OUT + '<g id="club_2"/>'))
    with pytest.raises(ValueError, match="one image that names no cards"):
        CardArt.load(saved(tmp_path, "0 0 300 70", group("club_1")))


@pytest.mark.parametrize("shift", [0, 9000])
def test_a_group_that_is_only_a_part_of_other_cards_is_no_card(tmp_path, shift):
    figure = f'<defs><g id="joker"><circle cx="{40 - shift}" cy="50" r="4"/></g></defs>'
    use = f'<use xlink:href="#joker" x="{shift}"/>'
    cards = LAID_OUT.replace('fill="#ff00ff"/>', f'fill="#ff00ff"/>{use}')
    art = CardArt.load(saved(tmp_path, "0 0 300 70", figure + cards))
    assert_is_the_deck(art)
    assert art.image("RJ", (100, 140)).getpixel((80, 100)) == (0, 0, 0, 255)


def test_a_whole_card_that_another_uses_is_still_one(tmp_path):
    other = '<g id="back_red"><use xlink:href="#back" y="70"/></g>'
    art = CardArt.load(saved(tmp_path, "0 0 300 140", LAID_OUT + other))
    assert {"back", "back_red"} <= set(art.names)
