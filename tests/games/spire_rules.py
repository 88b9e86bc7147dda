"""The rules of a small deck-builder. `rows` is the card list, by title."""

import random
from dataclasses import asdict, dataclass, field

HEALTH, ENERGY, HAND, REST = 50, 3, 5, 15
FLOORS = [
    ["Slime"],
    ["Slime", "Slime"],
    ["Ghoul", "Slime"],
    ["Ghoul", "Slime", "Ghoul"],
    ["Moon King"],
]


@dataclass
class Run:
    """All that lasts from one fight to the next, and so all that is saved."""

    deck: list
    seed: int
    health: int = HEALTH
    gold: int = 20
    floor: int = 0

    def to_dict(self):
        return asdict(self)

    def offers(self, rows, salt):
        wares = [title for title, row in rows.items() if row["price"]]
        return random.Random(f"{self.seed} {self.floor} {salt}").sample(wares, 3)

    def rest(self):
        self.health = min(HEALTH, self.health + REST)

    def buy(self, rows, title):
        self.gold -= rows[title]["price"]
        self.deck.append(title)


@dataclass
class Fight:
    """One fight. A card is its index in the run's deck, and an enemy its index in `enemies`."""

    run: Run
    rows: dict
    hand: list = field(default_factory=list)
    draw: list = field(default_factory=list)
    energy: int = 0
    block: int = 0

    def __post_init__(self):
        self.random = random.Random(f"{self.run.seed} {self.run.floor}")
        self.enemies = FLOORS[self.run.floor]
        self.health = [self.rows[title]["health"] for title in self.enemies]
        self.discard = list(range(len(self.run.deck)))
        self.begin_turn()

    def row(self, card):
        return self.rows[self.run.deck[card]]

    def living(self):
        return [enemy for enemy, health in enumerate(self.health) if health]

    def over(self):
        return not (self.living() and self.run.health)

    def playable(self):
        return [card for card in self.hand if self.row(card)["cost"] <= self.energy]

    def take(self, count):
        for _ in range(count):
            if not self.draw:
                self.draw, self.discard = self.random.sample(self.discard, len(self.discard)), []
            if self.draw:
                self.hand.append(self.draw.pop())

    def begin_turn(self):
        self.energy, self.block = ENERGY, 0
        self.take(HAND)

    def play(self, card, enemy=None):
        row = self.row(card)
        self.hand.remove(card)
        self.energy -= row["cost"]
        self.block += row["block"] or 0
        if row["damage"]:
            self.health[enemy] = max(0, self.health[enemy] - row["damage"])
        self.take(row["draw"] or 0)
        self.discard.append(card)

    def end_turn(self):
        self.discard, self.hand = self.discard + self.hand, []

    def attack(self, enemy):
        """An enemy strikes. Returns the health lost."""
        damage = self.rows[self.enemies[enemy]]["damage"]
        lost = min(self.run.health, max(0, damage - self.block))
        self.block = max(0, self.block - damage)
        self.run.health -= lost
        return lost

    def finish(self):
        """Take the gold, and go up a floor. Returns whether the run goes on."""
        self.run.gold += 15 * len(self.enemies)
        self.run.floor += 1
        return self.run.health > 0 and self.run.floor < len(FLOORS)

    def piles(self):
        """The player's cards by pile, as plain data."""
        deck, piles = self.run.deck, {"hand": self.hand, "deck": self.draw, "discard": self.discard}
        return {
            name: [
                {"key": str(card), "face": deck[card], "face_up": name != "deck"} for card in pile
            ]
            for name, pile in piles.items()
        }
