"""The rules of Gin Rummy, and a computer's way of playing it. A card is its name, such as "Th"."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

RANKS = "A23456789TJQK"
KNOCK, BONUS, GOAL = 10, 25, 100


class Showdown(NamedTuple):
    """How a round ended. `melds` and `deadwood` are by seat; `laid_off` is the defender's."""

    name: str
    winner: int
    points: int
    melds: list
    deadwood: list
    laid_off: list


def rank(card):
    return RANKS.index(card[0])


def points(cards):
    return sum(min(rank(card) + 1, 10) for card in cards)


def is_meld(cards):
    ranks = sorted(map(rank, cards))
    is_run = len({card[1] for card in cards}) == 1 and ranks[-1] - ranks[0] == len(cards) - 1
    return len(cards) >= 3 and (is_run or ranks[0] == ranks[-1])


def arrange(hand):
    """The melds that leave the fewest points, and the cards that they leave."""
    return _arrange(tuple(sorted(hand, key=lambda card: (rank(card), card))))


@lru_cache(maxsize=4096)
def _arrange(cards):
    if not cards:
        return (), ()
    first, rest = cards[0], cards[1:]
    melds, left = _arrange(rest)
    ways = [(melds, (first, *left))]
    akin = [card for card in rest if card[0] == first[0] or card[1] == first[1]]
    for others in (each for size in (2, 3, 4) for each in combinations(akin, size)):
        if is_meld([first, *others]):
            melds, left = _arrange(tuple(card for card in rest if card not in others))
            ways.append((((first, *others), *melds), left))
    return min(ways, key=lambda way: (points(way[1]), len(way[0])))


def deadwood(hand, without=None):
    return points(arrange(card for card in hand if card != without)[1])


def best_discard(hand, taken=None):
    allowed = [card for card in hand if card != taken]
    return min(allowed, key=lambda card: (deadwood(hand, card), -rank(card), card))


def wants(hand, card):
    """Whether to take the top discard: only to meld it."""
    hand = [*hand, card]
    return card not in arrange(hand)[1] and (
        deadwood(hand, best_discard(hand, card)) < deadwood(hand, card)
    )


def lay_off(cards, melds):
    """Those of the cards that extend the melds."""
    melds, laid = [list(meld) for meld in sorted(melds, key=lambda m: m[0][0] == m[1][0])], []
    for card in [*cards, *reversed(cards)]:
        meld = next((meld for meld in melds if is_meld([*meld, card])), None)
        if meld and card not in laid:
            meld.append(card)
            laid.append(card)
    return laid


def showdown(hands, knocker):
    melds, left = map(list, zip(*map(arrange, hands), strict=True))
    defender = 1 - knocker
    laid = lay_off(left[defender], melds[knocker]) if left[knocker] else []
    left[defender] = [card for card in left[defender] if card not in laid]
    lead = points(left[defender]) - points(left[knocker])
    if not left[knocker]:
        return Showdown("Gin", knocker, lead + BONUS, melds, left, laid)
    if lead > 0:
        return Showdown("Knock", knocker, lead, melds, left, laid)
    return Showdown("Undercut", defender, BONUS - lead, melds, left, laid)


def totals(sheet):
    """Each seat's score, from rows of a round's name, its winner and its points."""
    return [sum(won for _, winner, won in sheet if winner == seat) for seat in (0, 1)]
