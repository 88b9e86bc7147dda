"""The rules of a small duel, and a computer that plays it. Nothing here draws.

A duel is made from the rows of `battler_cards.csv`. Each action changes it at once, and returns
what happened as a list of events, for a view to show in order.
"""

from __future__ import annotations

import copy
import random
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

CARD_LIST = Path(__file__).with_name("battler_cards.csv")
KEYWORDS = {
    "Guard": "Enemies must attack this first.",
    "Rush": "Can attack on the turn it arrives.",
    "Ward": "Ignores the first damage it takes.",
    "Drain": "Its damage restores your hero's {heart}.",
    "Venom": "Destroys any minion it damages.",
    "Freeze": "A frozen minion misses its next attack.",
    "Arrival": "Happens when you play it.",
}
HERO_HEALTH, MAX_MANA, MAX_HAND, MAX_BOARD = 20, 10, 8, 5
HEROES = ("Dawn Warden", "Hollow Queen")
OPENING_HANDS = (3, 4)
AIMED = ("enemy", "enemy_minion", "friend", "own_minion")
"""The values of the `target` column for which the player chooses."""

Row = Mapping[str, Any]


class RuleError(ValueError):
    """An action that the rules forbid. Its message is fit to show to the player."""


@dataclass(eq=False)
class Piece:
    """A hero or one card, wherever it is. `key` tells it from its twins."""

    key: int
    name: str
    owner: int
    attack: int = 0
    health: int = 0
    max_health: int = 0
    keywords: frozenset[str] = frozenset()
    tapped: bool = False
    """Whether it cannot attack now: it has just arrived, has attacked, or is frozen."""
    frozen: bool = False
    attachments: list[Piece] = field(default_factory=list)


@dataclass(eq=False)
class Player:
    """One side. The top of its deck is the end of the list."""

    hero: Piece
    deck: list[Piece]
    hand: list[Piece] = field(default_factory=list)
    board: list[Piece] = field(default_factory=list)
    discard: list[Piece] = field(default_factory=list)
    mana: int = 0
    max_mana: int = 0
    fatigue: int = 0


class Event(NamedTuple):
    """One thing that happened to `piece`.

    `kind` is "turn" or "win" (of a hero); "muster" (it starts in play), "draw", "overdraw",
    "summon", "freeze", "thaw", "ward" (it broke), "tap", "untap" or "die"; "damage", "heal" or
    "boost", by `amount` of health; or "cast", "attach" or "attack", at `target`.
    """

    kind: str
    piece: Piece
    target: Piece | None = None
    amount: int = 0


class Action(NamedTuple):
    """Playing a card from the hand, or attacking with a minion on the board."""

    piece: Piece
    target: Piece | None = None


class Duel:
    """Two heroes, each with a shuffled deck of the names in `decks`. Call `start` first.

    Each has one more mana every turn, on top of the `mana` that they start with.
    """

    def __init__(
        self,
        rows: Mapping[str, Row],
        decks: Iterable[Iterable[object]],
        seed: int | None = None,
        mana: int = 0,
    ) -> None:
        self.rows = rows
        self.players: list[Player] = []
        self.turn = 0
        self.winner: int | None = None
        self._events: list[Event] = []
        shuffler, keys = random.Random(seed), iter(range(1 << 30))
        for owner, names in enumerate(decks):
            hero = Piece(next(keys), HEROES[owner], owner, 0, HERO_HEALTH, HERO_HEALTH)
            deck = [self._piece(next(keys), str(name), owner) for name in names]
            shuffler.shuffle(deck)
            self.players.append(Player(hero, deck, max_mana=mana))

    @property
    def player(self) -> Player:
        """Whose turn it is."""
        return self.players[self.turn]

    @property
    def enemy(self) -> Player:
        return self.players[1 - self.turn]

    def start(self, minions: int = 0) -> list[Event]:
        """Put each deck's first few cheap `minions` in play, draw, and begin the first turn."""
        for player, count in zip(self.players, OPENING_HANDS, strict=True):
            for piece in list(filter(self._is_recruit, reversed(player.deck)))[:minions]:
                player.deck.remove(piece)
                player.board.append(piece)
                self._note("muster", piece)
            self._draw(player, count)
        self._begin_turn()
        return self._settle()

    def is_aimed(self, piece: Piece) -> bool:
        """Whether using it needs a target."""
        return piece in self.player.board or self.rows[piece.name]["target"] in AIMED

    def targets(self, piece: Piece) -> list[Piece]:
        """What a card in the hand may be aimed at, or a minion may attack, right now."""
        if self.why_not(piece) or not self.is_aimed(piece):
            return []
        if piece in self.player.hand:
            return self._group(self.rows[piece.name]["target"])
        guards = [minion for minion in self.enemy.board if "Guard" in minion.keywords]
        return guards or self._group("enemy")

    def why_not(self, piece: Piece) -> str | None:
        """Why it cannot be used now, or `None` if it can."""
        if self.winner is not None:
            return "The duel is over"
        if piece in self.player.board:
            if piece.tapped:
                return "It is frozen" if piece.frozen else "It can attack next turn"
            return None
        if piece not in self.player.hand:
            return "That is not yours to play now"
        row = self.rows[piece.name]
        if row["cost"] > self.player.mana:
            return "Not enough mana"
        if row["type"] == "Minion" and len(self.player.board) == MAX_BOARD:
            return "Your side is full"
        if row["target"] in AIMED and not self._group(row["target"]):
            return "It has no target"
        return None

    def actions(self) -> Iterator[Action]:
        """All that the player may do, besides ending the turn."""
        for piece in (*self.player.hand, *self.player.board):
            if self.is_aimed(piece):
                yield from (Action(piece, target) for target in self.targets(piece))
            elif not self.why_not(piece):
                yield Action(piece)

    def act(self, piece: Piece, target: Piece | None = None) -> list[Event]:
        """Play a card, or attack with a minion. A `RuleError` changes nothing."""
        if reason := self.why_not(piece):
            raise RuleError(reason)
        targets = self.targets(piece)
        if target not in targets and (targets or target is not None):
            guarded = piece in self.player.board and target in self._group("enemy")
            raise RuleError("A Guard is in the way" if guarded else "That is not a target")
        if piece in self.player.hand:
            self._play(piece, target)
        elif target is not None:
            self._attack(piece, target)
        return self._settle()

    def end_turn(self) -> list[Event]:
        if self.winner is not None:
            raise RuleError("The duel is over")
        for minion in self.player.board:
            if minion.frozen:
                minion.frozen = False
                self._note("thaw", minion)
        self.turn = 1 - self.turn
        self._begin_turn()
        return self._settle()

    def _piece(self, key: int, name: str, owner: int) -> Piece:
        row = self.rows[name]
        health, keywords = row["health"] or 0, frozenset((row["keywords"] or "").split())
        return Piece(key, name, owner, row["attack"] or 0, health, health, keywords)

    def _is_recruit(self, piece: Piece) -> bool:
        row = self.rows[piece.name]
        return bool(row["type"] == "Minion" and row["cost"] <= 4 and not row["effect"])

    def _note(self, kind: str, piece: Piece, target: Piece | None = None, amount: int = 0) -> None:
        self._events.append(Event(kind, piece, target, amount))

    def _group(self, target: str) -> list[Piece]:
        own, enemy = self.player, self.enemy
        groups = {
            ("enemy", "enemies"): [*enemy.board, enemy.hero],
            ("enemy_minion", "enemy_minions"): [*enemy.board],
            ("enemy_hero",): [enemy.hero],
            ("friend",): [*own.board, own.hero],
            ("own_minion", "own_minions"): [*own.board],
            ("own_hero", "self"): [own.hero],
        }
        return next(group for names, group in groups.items() if target in names)

    def _begin_turn(self) -> None:
        player = self.player
        player.mana = player.max_mana = min(player.max_mana + 1, MAX_MANA)
        self._note("turn", player.hero)
        for minion in player.board:
            if not minion.frozen:
                self._tap(minion, False)
        self._draw(player, 1)

    def _tap(self, minion: Piece, tapped: bool) -> None:
        if minion.tapped != tapped:
            minion.tapped = tapped
            self._note("tap" if tapped else "untap", minion)

    def _draw(self, player: Player, count: int) -> None:
        for _ in range(count):
            if not player.deck:  # ever more damage, so that every duel ends
                player.fatigue += 1
                self._damage(player.hero, player.fatigue)
                continue
            card, has_room = player.deck.pop(), len(player.hand) < MAX_HAND
            (player.hand if has_room else player.discard).append(card)
            self._note("draw" if has_room else "overdraw", card)

    def _play(self, card: Piece, target: Piece | None) -> None:
        row, player = self.rows[card.name], self.player
        player.hand.remove(card)
        player.mana -= row["cost"]
        if row["type"] == "Minion":
            player.board.append(card)
            self._note("summon", card)
            self._tap(card, "Rush" not in card.keywords)
        elif row["type"] == "Spell":
            player.discard.append(card)
            self._note("cast", card, target)
        if row["effect"]:
            for each in [target] if target else self._group(row["target"]):
                self._apply(row["effect"], card, each, row["amount"] or 0)

    def _apply(self, effect: str, card: Piece, target: Piece, amount: int) -> None:
        match effect:
            case "damage":
                self._damage(target, amount)
            case "heal":
                self._heal(target, amount)
            case "draw":
                self._draw(self.players[target.owner], amount)
            case "destroy":
                target.health = 0
            case "boost":
                self._boost(target, amount, amount)
            case "freeze":
                self._damage(target, amount)
                target.frozen = True
                self._note("freeze", target)
                self._tap(target, True)
            case "attach":
                target.attachments.append(card)
                target.keywords |= card.keywords
                self._note("attach", card, target)
                self._boost(target, card.attack, card.health)
            case _:
                raise ValueError(f"{card.name} has the unknown effect {effect!r}")

    def _attack(self, minion: Piece, target: Piece) -> None:
        self._note("attack", minion, target)
        for source, victim in ((minion, target), (target, minion)):
            if self._damage(victim, source.attack):
                if "Venom" in source.keywords and victim in self.players[victim.owner].board:
                    victim.health = min(victim.health, 0)
                if "Drain" in source.keywords:
                    self._heal(self.players[source.owner].hero, source.attack)
        self._tap(minion, True)

    def _damage(self, target: Piece, amount: int) -> bool:
        """Whether any got through."""
        if amount and "Ward" in target.keywords:
            target.keywords -= {"Ward"}
            self._note("ward", target)
        elif amount:
            target.health -= amount
            self._note("damage", target, amount=amount)
            return True
        return False

    def _heal(self, target: Piece, amount: int) -> None:
        if amount := min(amount, target.max_health - target.health):
            target.health += amount
            self._note("heal", target, amount=amount)

    def _boost(self, minion: Piece, attack: int, health: int) -> None:
        minion.attack += attack
        minion.health += health
        minion.max_health += health
        self._note("boost", minion, amount=health)

    def _settle(self) -> list[Event]:
        """Bury the dead, see who has won, and hand over the events."""
        for player in self.players:
            for minion in [minion for minion in player.board if minion.health <= 0]:
                player.board.remove(minion)
                player.discard += [minion, *minion.attachments]
                self._note("die", minion)
        for owner, player in enumerate(self.players):
            if player.hero.health <= 0 and self.winner is None:
                self.winner = 1 - owner
                self._note("win", self.players[self.winner].hero)
        events, self._events = self._events, []
        return events


def choose_action(duel: Duel) -> Action | None:
    """The computer's move: what most improves its position, or `None` to end the turn."""
    best, best_score = None, _score(duel)
    for action in duel.actions():
        # It tries each on a copy, which shares the rows and knows nothing of the decks' order.
        shared: dict[int, Any] = {id(duel.rows): duel.rows}
        for player in duel.players:
            shared |= {id(player.deck): list(player.deck), id(player.discard): []}
        trial, move = copy.deepcopy((duel, action), shared)
        trial.act(*move)
        if (score := _score(trial)) > best_score:
            best, best_score = action, score
    return best


def _score(duel: Duel) -> float:
    """How well the player whose turn it is stands."""

    def strength(player: Player) -> float:
        board = sum(
            1
            + minion.attack * (0.7 if minion.frozen else 1.2)
            + minion.health
            + len(minion.keywords)
            for minion in player.board
        )
        # A hero's last points of health are worth the most.
        return float(board + 1.5 * len(player.hand) + 6 * max(player.hero.health, 0) ** 0.5)

    if duel.winner is not None:
        return 1e6 if duel.winner == duel.turn else -1e6
    return strength(duel.player) - strength(duel.enemy)
