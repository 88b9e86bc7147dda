import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardfx.art.loading.naming.name_resolver import name_files
from cardfx.entities.face import Face

SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
WORDS = "ace two three four five six seven eight nine ten jack queen king"
FRENCH = {"s": "pique", "h": "cœur", "d": "carreau", "c": "trèfle"}


def deck(pattern):
    """The file of each of the 52 cards, in one pattern."""
    files = {}
    for s, suits in SUITS.items():
        for n, (r, word) in enumerate(zip("A23456789TJQK", WORDS.split(), strict=True), start=1):
            figure = 2 <= n <= 10
            files[r + s] = pattern.format(
                s=s,
                S=s.upper(),
                suits=suits,
                Suits=suits.title(),
                SUITS=suits.upper(),
                suit=suits[:-1],
                symbol="♠♥♦♣"["shdc".index(s)],
                fr=FRENCH[s],
                valeur={1: "as", 11: "valet", 12: "dame", 13: "roi"}.get(n, n),
                r=r,
                n=n,
                high=14 if n == 1 else n,
                zero="0" if n == 10 else r,
                R=n if figure else r,
                padded=f"{n:02}" if figure else r,
                word=word,
                Word=word.title(),
                mixed=n if figure else word,
                court=n if n <= 10 else word,
                index=len(files) + 1,
            )
    return files


def faces(files, mapping=None):
    naming = name_files(sorted(files), mapping)
    assert naming.problems == []
    return naming.faces


@pytest.mark.parametrize(
    "pattern",
    [
        "card{Suits}{R}.png",
        "card_{suits}_{padded}.png",
        "{mixed}_of_{suits}.png",
        "{R}{S}.png",
        "{r}{S}.PNG",
        "{r}{s}.webp",
        "{zero}{S}.png",
        "{suit}_{court}.png",
        "English_pattern_{mixed}_of_{suits}.svg",
        "540px-English_pattern_{mixed}_of_{suits}.svg.png",
        "Playing_card_{suit}_{R}.svg",
        "{Word}Of{Suits}.jpg",
        "{word}of{suits}.jpg",
        "{Word} of {Suits}.jpeg",
        "CARD{SUITS}{R}.PNG",
        "{S}{r}.png",
        "{s}{n:02}.bmp",
        "{n}{s}.gif",
        "{high}_{s}.png",
        "card{r}{S}@2x.png",
        "poker-deck-{r}{S}-500x726.png",
        "{suits}_{high}_white.png",
        "{R}{symbol}.png",
        "{index:02}_{mixed}_of_{suits}.png",
        "{index}_{suits}_{n}.png",
        "deck2_{suits}_{n}.png",
        "{valeur}_de_{fr}.png",
        "Mes cartes/{Suits}/{mixed}.png",
        "{S}/card_{n:02}.png",
        "{word}/{suits}.png",
        "{suits}/{r}{S}.png",
        "Hearts game/{r}{S}.png",
    ],
)
def test_a_whole_deck_in_any_convention(pattern):
    assert faces(deck(pattern).values()) == deck(pattern)


@pytest.mark.parametrize(
    ("pattern", "stems", "roles"),
    [
        (
            "card{Suits}{R}",
            "cardJoker cardBack_blue1 cardBack_blue2 cardBack_red1",
            {"RJ": "cardJoker", "BJ": "cardJoker", "back": "cardBack_blue1"},
        ),
        (
            "card_{suits}_{padded}",
            "card_joker_red card_joker_black card_back card_empty",
            {"RJ": "card_joker_red", "BJ": "card_joker_black", "back": "card_back"},
        ),
        ("{mixed}_of_{suits}", "red_joker black_joker", {"RJ": "red_joker", "BJ": "black_joker"}),
        ("{r}{S}", "1J 2J 1B 2B", {"BJ": "1J", "RJ": "2J", "back": "1B"}),
        ("{R}{S}", "red_back honor_clubs aces", {"back": "red_back"}),
        ("{zero}{S}", "X1 X2 back", {"BJ": "X1", "RJ": "X2", "back": "back"}),
        (
            "{suit}_{court}",
            "joker_red joker_black back-navy back-aqua card-base",
            {"RJ": "joker_red", "BJ": "joker_black", "back": "back-navy"},
        ),
        ("old_{r}{S}", "old_joker old_joker2", {"RJ": "old_joker", "BJ": "old_joker2"}),
        (
            "{suits}/{n}",
            "jokers/red jokers/black backs/plaid",
            {"RJ": "jokers/red", "BJ": "jokers/black", "back": "backs/plaid"},
        ),
        ("{r}{S}", "joker1 joker2 joker3", {"BJ": "joker1", "RJ": "joker2"}),
    ],
)
def test_jokers_and_backs(pattern, stems, roles):
    cards = deck(pattern + ".png")
    jokers = (roles.get("RJ"), roles.get("BJ"))
    own = {stem.split("/")[-1]: stem for stem in stems.split() if stem not in jokers}
    expected = cards | {name: f"{stem}.png" for name, stem in (own | roles).items()}
    assert faces([*cards.values(), *(f"{stem}.png" for stem in stems.split())]) == expected


def test_the_illustrated_court_wins():
    cards = deck("{mixed}_of_{suits}.png")
    seconds = {name: cards[name].replace(".", "2.") for name in ("Kh", "Qs", "Jd", "As")}
    naming = name_files(sorted([*cards.values(), *seconds.values()]))
    assert (naming.faces, naming.problems) == (cards | seconds, [])
    assert "illustrated" in naming.lost["king_of_hearts.png"]


OWN = (
    "fireball|Île au trésor|火球|heart_of_gold|diamond_sword_2|greedy_joker|as good as dead|7|v1.2"
)


def test_a_games_own_faces_are_their_stems():
    names = [*OWN.split("|"), "back_stab", "X1", "1B", "broken_heart_2", "king", "level 2 c boss"]
    files = {name: f"spells/{name}.png" for name in names}
    assert faces(files.values()) == files


def test_own_faces_beside_playing_cards():
    own = {name: f"{name}.png" for name in [*OWN.split("|"), "queen_of_hearts_revenge"]}
    files = deck("{mixed}_of_{suits}.png") | own
    assert faces(files.values()) == files


def test_a_numbered_set_of_jokers_is_the_games_own():
    files = {f"joker_{n}": f"joker_{n}.png" for n in range(20)}
    assert faces(files.values()) == files


def test_a_few_cards_are_enough():
    assert faces(["English_pattern_king_of_hearts.png"]).keys() == {"Kh"}
    assert faces(["mine_KH.png", "mine_2S.png", "back.png"]).keys() == {"Kh", "2s", "back"}
    assert faces(["🂡.png"]).keys() == {"As"}


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        ("AS.png", "AS.jpg"),
        ("AS.png", "AS.svg"),
        ("AS.png", "ace_of_spades.png"),
        ("AS.png", "AS (1).png"),
        ("AS.png", "AS - Copy.png"),
        ("0C.svg", "0C2.svg"),
        ("AD.svg", "aceDiamonds.png"),
        ("ace_of_spades.png", "simple/AS.png"),
        ("fireball.png", "old/fireball.png"),
        ("back.png", "back.jpg"),
        ("RJ.png", "red_joker.png"),
    ],
)
def test_the_plainest_name_nearest_the_top_wins(winner, loser):
    naming = name_files([loser, winner, "3C.png", "4C.png"])
    assert (naming.problems, naming.decks, list(naming.lost)) == ([], [], [loser])
    assert winner in naming.faces.values()
    assert repr(winner) in naming.lost[loser]


def test_a_decks_own_pattern_beats_a_shorter_name():
    cards = deck("{mixed}_of_{suits}.png")
    assert faces([*cards.values(), "AS.png", "heart_of_the_queen.png"]) == cards


def in_folders(*patterns):
    return name_files(file for pattern in patterns for file in deck(pattern).values())


@pytest.mark.parametrize(
    ("patterns", "decks"),
    [
        (["a/{r}{S}.png", "b/c/{mixed}_of_{suits}.svg"], ["a", "b/c"]),
        (["png/1x/{r}{S}.png", "png/2x/{r}{S}.png"], ["png/1x", "png/2x"]),
        (["big/{suits}/{n}.png", "small/{suits}/{n}.png"], ["big", "small"]),
    ],
)
def test_several_whole_decks_are_listed(patterns, decks):
    assert in_folders(*patterns).decks == decks


@pytest.mark.parametrize(
    "patterns",
    [
        ["png/{r}{S}.png", "svg/{r}{S}.svg"],
        ["{r}{S}.svg", "a/{r}{S}.png", "b/{r}{S}.png"],
        ["deck/{r}{S}.png", "deck/simple/{r}{S}.png"],
    ],
)
def test_one_deck_with_its_variants(patterns):
    naming = in_folders(*patterns)
    assert (naming.faces, naming.problems, naming.decks) == (deck(patterns[0]), [], [])


def grid(pattern, suits, ranks):
    return [pattern.format(suit=suit, rank=rank) for suit in suits for rank in ranks]


@pytest.mark.parametrize(
    "stems",
    [
        grid("{suit}{rank:02}", "cpsw", range(1, 15)) + grid("m{rank:02}", "m", range(22)),
        grid("{suit}_{rank:02}_tarot", ["spades", "hearts", "diamonds", "clubs"], range(1, 15)),
        grid("{rank}{suit}", "bcds", range(1, 11)),
        grid("card_{rank}{suit}", "OCEB", "A234567JQK"),
        grid("{suit}_{rank:02}", ["coins", "cups", "swords", "clubs"], [1, 2, 3, 4, 5, 6, 7, 11]),
        grid("{suit}/{rank}", ["coins", "cups", "swords", "clubs"], [1, 2, 3, 4, 5, "knight"]),
        grid("{rank:02}{suit}", "abcd", range(1, 13)),
        ["fireball", "strike", "defend", "heart_of_the_queen", "the_ace_of_spades"],
    ],
    ids=["tarot", "french tarot", "italian", "letters", "spanish", "folders", "hanafuda", "titles"],
)
def test_a_deck_that_is_not_french_goes_by_its_stems(stems):
    files = [f"{stem}.png" for stem in stems]
    assert faces(files) == {Face(stem).name: f"{stem}.png" for stem in stems}


def test_a_fifth_suit_leaves_a_deck_french():
    cards = deck("{suits}_{n:02}.png")
    stars = {f"stars_{n:02}": f"stars_{n:02}.png" for n in range(1, 14)}
    assert faces([*cards.values(), *stars.values()]) == cards | stars


def test_pysols_jokers():
    found = faces([*deck("{n:02}{s}.gif").values(), "01z.gif", "02z.gif", "back01.gif"])
    assert (found["BJ"], found["RJ"], found["back"]) == ("01z.gif", "02z.gif", "back01.gif")


@pytest.mark.parametrize(
    "pair",
    [
        ("10H.png", "TH.png"),
        ("0H.png", "10H.png"),
        ("large/AS.png", "small/AS.png"),
        ("a/fireball.png", "b/fireball.png"),
    ],
)
def test_two_equally_plain_files_for_one_face(pair):
    (problem,) = name_files([*pair, "2C.png"]).problems
    assert all(repr(file) in problem for file in pair)
    assert "mapping" in problem


@pytest.mark.parametrize("file", ["2_hearts_3.png", "king_of_hearts_and_queen_of_spades.png"])
def test_an_ambiguous_name(file):
    (problem,) = name_files([file]).problems
    assert f"{file!r} may be" in problem


@pytest.mark.parametrize(
    "mapping",
    [{"A♠": "art/001.png"}, {"As": "001.png"}, {"As": "001"}, {"001.png": "ace of spades"}],
)
def test_a_mapping_wins_and_the_rest_are_still_recognised(mapping):
    files = ["art/001.png", "AS.png", "KH.png"]
    assert faces(files, mapping) == {"As": "art/001.png", "Kh": "KH.png"}


def test_a_mapping_settles_a_clash_or_leaves_a_file_out():
    assert faces(["10H.png", "TH.png"], {"Th": "TH.png"}) == {"Th": "TH.png"}
    assert faces(["10H.png", "TH.png"], {"TH.png": None}) == {"Th": "10H.png"}


@pytest.mark.parametrize(
    ("mapping", "message"),
    [
        ({"As": "a/01.png"}, "'a/01.png', which is not there; did you mean 'a/1.png'"),
        ({"gone.png": "KH"}, "'gone.png', which is not there"),
        ({"As": "1.png"}, "whole path"),
        ({"As": "a/1.png", "AS": "b/1.png"}, "both"),
        (["As"], "must be a dict"),
    ],
)
def test_bad_mappings(mapping, message):
    with pytest.raises(ValueError, match=message):
        name_files(["a/1.png", "b/1.png", "KH.png"], mapping)


PARTS = [
    "king",
    "of",
    "hearts",
    "2",
    "10",
    "S",
    "K",
    "J",
    "joker",
    "red",
    "back",
    "_",
    " ",
    "x/",
    "é",
]


@given(st.sets(st.lists(st.sampled_from(PARTS), max_size=5).map("".join), max_size=6))
def test_every_file_is_used_ignored_or_complained_of(stems):
    files = sorted(f"{stem}.png" for stem in stems)
    naming = name_files(files)
    assert (
        naming.problems
        or naming.decks
        or {*naming.faces.values(), *naming.ignored, *naming.lost} == set(files)
    )
    backwards = name_files(files[::-1])
    assert bool(backwards.problems) == bool(naming.problems)
    assert naming.problems or backwards.faces == naming.faces
