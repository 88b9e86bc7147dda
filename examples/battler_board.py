"""Where the battler's cards lie, and what each event of its rules looks like."""

from __future__ import annotations

from cardfx import (
    Card,
    Fan,
    Finish,
    HoverBehavior,
    Particles,
    Route,
    Row,
    Stack,
    TableView,
    TiltBehavior,
    Tween,
    effects,
)
from cardfx.examples.battler_rules import Duel, Event, Piece

YOU, RIVAL = 0, 1
MIDDLE = 420
RED, GREEN, GOLD = (255, 90, 70), (110, 245, 130), (255, 210, 110)
WHITE, ICE = (255, 255, 255), (130, 195, 255)
SHINE = dict.fromkeys(("epic", "legendary"), Finish.named("holographic", mask="art"))
TRAIL = Particles.named("embers", rate=700, radius=18)
DUST = Particles.named("smoke", count=14, radius=50, life=0.6, palette=["#b0a0a060"])


class Side:
    """One player's zones, and their mana."""

    def __init__(self, view: TableView, owner: int) -> None:
        add, up, piles = view.table.add_zone, (-1, 1)[owner], (130, 630)[owner]
        self.hero = add(f"hero {owner}", Row(), x=108, y=MIDDLE + 118 * up, scale=1.08)
        self.minions = add(f"minions {owner}", Row(gap=36), y=MIDDLE + 92 * up, scale=0.86)
        self.hand = add(f"hand {owner}", Fan(spacing=0.85, angle=4, width=800), angle=180 * owner)
        self.hand.y, self.hand.scale = ((135, 0.92), (690, 0.55))[owner]
        self.deck = add(f"deck {owner}", Stack(marker=False), x=1205, y=piles, scale=0.62)
        self.discard = add(
            f"discard {owner}", Stack(scatter=4, marker=False), x=1100, y=piles, scale=0.62
        )
        self.mana = view.label("", 108, MIDDLE + 252 * up, size=24, bold=True, rich=True)
        self.hero.behaviors = [HoverBehavior(), TiltBehavior()]
        self.minions.behaviors = [HoverBehavior(preview=True), TiltBehavior()]
        self.hand.focusable = self.deck.focusable = self.minions.accepts = owner == YOU
        if owner == YOU:
            raised = HoverBehavior(rise=24, front=True, straighten=True, preview=True)
            self.hand.behaviors = [raised, TiltBehavior()]


class Board:
    """Shows a duel on a view's table. Each card's `data` is its piece."""

    def __init__(self, view: TableView) -> None:
        self.view, self.table, self.world = view, view.table, view.world
        self.table.shoe.visible = False
        self.sides = [Side(view, YOU), Side(view, RIVAL)]
        self.stage = self.table.add_zone("stage", Row(), y=MIDDLE, scale=1.45)
        self.stage.behaviors = [HoverBehavior(), TiltBehavior()]
        self.stage.focusable = False
        self.cards: dict[Piece, Card] = {}

    def clear(self) -> None:
        self.world.cards.destroy()
        self.cards.clear()
        for side in self.sides:
            side.mana.text = ""

    def set_up(self, duel: Duel) -> None:
        self.clear()
        self.duel, self.stage.x = duel, 320
        for side, player in zip(self.sides, duel.players, strict=True):
            self.cards[player.hero] = side.hero.fill([player.hero.name], face_up=True)[0]
            deck = side.deck.fill(piece.name for piece in player.deck)
            self.cards.update(zip(player.deck, deck, strict=True))
        for piece, card in self.cards.items():
            card.data, card.glow_color = piece, GREEN
            shine(card)

    async def show(self, event: Event) -> None:
        view, table, sleep = self.view, self.table, self.world.sleep
        piece, side = event.piece, self.sides[event.piece.owner]
        card, target = self.cards[piece], self.cards[event.target or piece]
        self.refresh()
        if event.kind in ("summon", "cast", "attach"):
            await table.move(card, self.stage, face_up=True, duration=0.3)
            await sleep((0.2, 0.6)[piece.owner])
        match event.kind:
            case "turn":
                view.float_text(
                    ("Your turn", "Rival’s turn")[piece.owner], 640, 396, color=GOLD, size=64
                )
                await sleep(0.5)
            case "draw" | "muster":
                zone = side.hand if event.kind == "draw" else side.minions
                is_seen = zone is not self.sides[RIVAL].hand
                table.move(card, zone, face_up=is_seen, duration=0.5, arc=50)
                await sleep(0.1)
            case "summon":
                await table.move(card, side.minions, route=Route().travel(0.24, "cubic.in"))
                view.burst(DUST, card.x, card.y - 60)
                view.shake(card.fields["cost"] / 10)
            case "cast":
                if event.target:
                    card.attach(TRAIL)
                    dart = Route().via(
                        0.32, "cubic.in", x=target.x, y=target.y, scale=0.3, angle=200
                    )
                    await table.move(card, None, route=dart)
                self.world.start(self.burn(piece))
            case "attach":
                out = 26 * (1 + target.data.attachments.index(piece))
                await table.pin(card, target, -out, out, angle=-12, scale=0.92, behind=True)
            case "attack":
                card.attach(effects.lunge(target, on_hit=lambda: view.shake(piece.attack / 6)))
                await sleep(self.world.timing.effect.lunge_back + self.world.timing.effect.lunge)
            case "damage":
                card.fields["health"] -= event.amount
                card.attach(effects.hit())
                view.burst("sparks", card.pose.x, card.pose.y, count=24)
                view.float_text(f"−{event.amount}", card.x, card.y + 20, color=WHITE, size=60)
            case "heal":
                card.fields["health"] += event.amount
                view.float_text(f"+{event.amount}", card.x, card.y + 20, color=GREEN, size=56)
            case "boost":
                card.fields.update(attack=piece.attack, health=piece.health)
                card.attach(effects.flash(GREEN))
            case "freeze" | "thaw":
                card.attach(Tween(tint=ICE if event.kind == "freeze" else WHITE))
            case "ward":
                view.burst("sparks", card.pose.x, card.pose.y, color=GOLD, count=90)
            case "tap":
                table.tap(card, 10)
            case "untap":
                table.untap(card)
            case "die" | "overdraw":
                await sleep(0.3)
                self.world.start(self.burn(piece))
            case "win":
                await sleep(0.9)
                table.destroy(self.sides[1 - piece.owner].hero)
                view.float_text(("Victory", "Defeat")[piece.owner], 640, 380, color=GOLD, size=120)
                view.burst(("confetti", "embers")[piece.owner], 640, MIDDLE, count=300)
                self.world.emit("win")
                await sleep(2.5)
        self.refresh()

    def refresh(self) -> None:
        """Count the mana, light what the player can use, and ring what is warded."""
        for side, player in zip(self.sides, self.duel.players, strict=True):
            side.mana.text = f"{{mana}} {player.mana} / {player.max_mana}"
            side.discard.focusable = bool(player.discard)
            for card in (*side.hand, *side.minions):
                card.glow = 0.7 * (card.data.owner == YOU and not self.duel.why_not(card.data))
                card.ring = float("Ward" in card.data.keywords and card in side.minions)

    async def burn(self, piece: Piece) -> None:
        """Burn a card and its attachments away. They come back, as printed, on the discard pile."""
        cards = [self.cards[each] for each in (piece, *piece.attachments)]
        cards[0].detach(Particles)
        self.view.burst("embers", cards[0].x, cards[0].y)
        await self.table.enqueue(Tween(dissolve=1, ring=0, duration=0.6), cards, blocking=False)
        for card in cards:
            card.fields, card.tint, card.glow = self.view.art.rows[card.data.name], WHITE, 0
        await self.table.move(cards, self.sides[piece.owner].discard, face_up=True, duration=0.05)
        self.world.play(Tween(dissolve=0).on(cards))

    async def offer_pack(self) -> Card:
        self.stage.x, self.stage.focusable = 640, True
        (pack,) = self.stage.fill(["pack"], face_up=True)
        pack.finish, pack.finish_amount = "foil", 0.6
        await pack.attach(effects.pop_in())
        pack.attach(effects.flip_prompt())
        await self.world.sleep(0.7)
        return pack

    async def tear_open(self, pack: Card, names: list[str]) -> None:
        await pack.attach(effects.shake())
        cards = self.world.spawn_many(names, x=pack.x, y=pack.y, face_up=False)
        self.view.burst("sparks", pack.x, pack.y, count=200)
        await self.table.destroy(pack)
        await self.table.move(cards, self.stage, stagger=0.06, arc=70)
        for card in cards:
            shine(card)
            await self.table.flip(card)
            self.view.burst("confetti" if card.finish else "sparks", card.x, card.y)
        await self.world.sleep(2.2)
        await self.table.move(cards, self.sides[YOU].deck, face_up=False, stagger=0.06)
        self.stage.focusable = False


def shine(card: Card) -> None:
    """The rarest cards' pictures are holograms."""
    card.finish, card.finish_amount = SHINE.get(card.fields["rarity"]), 0.4
