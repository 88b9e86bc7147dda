import random

import pytest

from cardfx.art.templates.card_set import CardSet
from cardfx.examples.battler_art import PICTURES, TEMPLATES, paint_picture
from cardfx.examples.battler_rules import (
    CARD_LIST,
    HERO_HEALTH,
    KEYWORDS,
    MAX_BOARD,
    Duel,
    RuleError,
    choose_action,
)

CARDS = CardSet.load(CARD_LIST, TEMPLATES["en"])


def position(hand=(), board=(), enemies=()):
    """A duel with ten mana and those cards, followed by the cards themselves."""
    duel = Duel(CARDS.rows, [[*hand, *board, *["Spark"] * 5], [*enemies, *["Spark"] * 5]])
    own, enemy = duel.players
    own.mana = 10
    pieces = []
    for player, pile, names in (
        (own, own.hand, hand),
        (own, own.board, board),
        (enemy, enemy.board, enemies),
    ):
        for name in names:
            pieces.append(next(piece for piece in player.deck if piece.name == name))
            player.deck.remove(pieces[-1])
            pile.append(pieces[-1])
    return duel, *pieces


def kinds(events):
    return [event.kind for event in events]


def test_every_card_has_a_picture_no_problems_and_text_that_agrees_with_its_columns():
    for name, row in CARDS.rows.items():
        assert name in PICTURES
        assert CARDS.problems(name) == []
        for word in (row["keywords"] or "").split():
            assert f"*{word}*: {KEYWORDS[word]}" in CARDS.tooltip(name)


def test_the_pictures_all_differ():
    pictures = {paint_picture({"id": name}, (32, 24)).tobytes() for name in PICTURES}
    assert len(pictures) == len(PICTURES)


def test_a_minion_waits_a_turn_unless_it_has_rush():
    duel, toad, imp = position(hand=["Bog Toad", "Ember Imp"])
    assert kinds(duel.act(toad) + duel.act(imp)) == ["summon", "tap", "summon"]
    assert (duel.player.mana, duel.targets(toad)) == (8, [])
    assert kinds(duel.act(imp, duel.enemy.hero)) == ["attack", "damage", "tap"]
    assert duel.enemy.hero.health == HERO_HEALTH - 2


def test_a_guard_must_be_attacked_first_but_stops_no_spell():
    duel, spark, wolf, toad = position(["Spark"], ["Frost Wolf"], ["Bog Toad"])
    with pytest.raises(RuleError, match="Guard"):
        duel.act(wolf, duel.enemy.hero)
    assert duel.enemy.hero in duel.targets(spark)
    duel.act(wolf, toad)
    assert (wolf.health, duel.enemy.board, duel.enemy.discard) == (1, [], [toad])


def test_ward_stops_venom_once():
    duel, spore, weaver, paladin = position([], ["Sporeling", "Crypt Weaver"], ["Sun Paladin"])
    assert "ward" in kinds(duel.act(spore, paladin))
    assert paladin.health == 4
    duel.act(weaver, paladin)
    assert duel.enemy.board == []


def test_an_attachment_lends_its_numbers_and_keyword_and_is_buried_with_its_minion():
    duel, crown, imp, oak = position(["Blood Crown"], ["Ember Imp"], ["Elder Oak"])
    duel.player.hero.health = HERO_HEALTH - 3
    duel.act(crown, imp)
    assert (imp.attack, imp.health) == (4, 3)
    duel.act(imp, oak)
    assert (duel.player.hero.health, duel.player.discard) == (HERO_HEALTH, [imp, crown])


def test_a_frozen_minion_misses_one_turn():
    duel, lance, oak = position(["Ice Lance"], [], ["Elder Oak"])
    duel.act(lance, oak)
    duel.end_turn()
    assert duel.why_not(oak) == "It is frozen"
    duel.end_turn()
    duel.end_turn()
    assert (duel.why_not(oak), oak.health) == (None, 5)


def test_a_refused_action_changes_nothing():
    duel, eye, imp, *_ = position(["Evil Eye", "Ember Imp"], ["Bog Toad"] * MAX_BOARD)
    for card, reason in ((eye, "no target"), (imp, "full")):
        with pytest.raises(RuleError, match=reason):
            duel.act(card)
    assert (duel.player.hand, duel.player.mana) == ([eye, imp], 10)


def test_the_computer_takes_a_win():
    duel, fireball, _ = position(["Fireball"], [], ["Rune Golem"])
    duel.enemy.hero.health = 6
    assert choose_action(duel) == (fireball, duel.enemy.hero)


def test_the_computer_beats_random_play_and_no_card_is_lost():
    wins = 0
    for seed in range(8):
        duel, chance = Duel(CARDS.rows, [CARDS.deck()] * 2, seed), random.Random(seed)
        duel.start()
        while duel.winner is None:
            if duel.turn == seed % 2:
                action = choose_action(duel)
            else:
                action = chance.choice([*duel.actions()] or [None])
            duel.act(*action) if action else duel.end_turn()
        wins += duel.winner == seed % 2
        for player in duel.players:
            worn = [card for minion in player.board for card in minion.attachments]
            cards = player.deck + player.hand + player.board + player.discard + worn
            assert sorted(card.name for card in cards) == sorted(CARDS.deck())
    assert wins >= 6
