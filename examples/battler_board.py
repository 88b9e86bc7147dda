"""Where the battler's cards lie, and what each event of its rules looks like."""

from collections.abc import Iterable

import cardfx
from cardfx import Card, Fan, HoverBehavior, Route, Row, Stack, TiltBehavior, Tween, effects
from cardfx.examples.battler_rules import Duel, Event, Piece

YOU, RIVAL = 0, 1
MIDDLE = 420
PLAYS = "summon", "cast", "attach"
RED, GREEN, GOLD = (255, 90, 70), (110, 245, 130), (255, 210, 110)
WHITE, ICE = (255, 255, 255), (130, 195, 255)
SHINE = dict.fromkeys(("epic", "legendary"), cardfx.Finish.named("holographic", mask="art"))
TRAIL = cardfx.Particles.named("embers", rate=700, radius=18)
DUST = cardfx.Particles.named("smoke", count=14, radius=50, life=0.6, palette=["#b0a0a060"])


class Side:
    """One player's zones, and their mana."""

    def __init__(self, view: cardfx.TableView, name: str) -> None:
        add = view.table.add_zone
        self.hero = add(f"{name} hero", Row(), scale=1.08)
        self.minions = add(f"{name} minions", Row(gap=36, width=900), scale=0.86)
        self.hand = add(f"{name} hand", Fan(spacing=0.85, angle=4, width=800))
        self.deck = add(f"{name} deck", Stack(marker=False), scale=0.62)
        self.discard = add(f"{name} discard", Stack(scatter=4, marker=False), scale=0.62)
        self.mana = view.label("", size=24, bold=True, rich=True)
        self.hero.behaviors = [HoverBehavior(), TiltBehavior()]
        self.minions.behaviors = [HoverBehavior(preview=True), TiltBehavior()]


class Board:
    """Shows a duel on a view's table. Each card's `data` is its piece."""

    def __init__(self, view: cardfx.TableView) -> None:
        self.view, self.table, self.world = view, view.table, view.world
        self.sides = you, rival = Side(view, "your"), Side(view, "rival's")
        heroes = view.column(rival.mana, rival.hero, you.hero, you.mana, width=200, gap=20)
        self.controls = view.column(width=200)
        minions = view.column(rival.minions, you.minions, gap=16)
        view.row(heroes, minions, self.controls, y=MIDDLE, gap=36)
        view.row(rival.discard, rival.deck, gap=18, padding=12, stick="top-right")
        view.row(you.discard, you.deck, gap=18, padding=12, stick="bottom-right")
        rival.hand.y, rival.hand.scale, rival.hand.angle = 690, 0.55, 180
        rival.hand.focusable = rival.deck.focusable = False
        you.hand.y, you.hand.scale = 135, 0.92
        raised = HoverBehavior(rise=24, front=True, straighten=True, preview=True)
        you.hand.behaviors = [raised, TiltBehavior()]
        self.stage = self.table.add_zone("stage", Row(), y=MIDDLE, scale=1.45)
        self.stage.behaviors = [HoverBehavior(), TiltBehavior()]
        self.cards: dict[Piece, Card] = {}
        self.showing = self.world.start(self.show_after(None, []))
        self.world.listen("zone_click", self.browse_pile)

    def cards_of(self, pieces: Iterable[Piece | None]) -> list[Card]:
        return [self.cards[piece] for piece in pieces if piece]

    def browse_pile(self, click: cardfx.Event) -> None:
        you, rival = self.sides
        if click.zone is you.deck:
            self.view.browse(you.deck, title="Your deck")
        elif click.zone in (you.discard, rival.discard):
            self.view.browse(click.zone, title="Discarded")

    def clear(self) -> None:
        self.table.clear()
        self.cards.clear()
        for side in self.sides:
            side.mana.text = ""

    def set_up(self, duel: Duel) -> None:
        self.clear()
        self.duel = duel
        self.stage.x, self.stage.layout, self.stage.focusable = 320, Row(width=170), False
        for side, player in zip(self.sides, duel.players, strict=True):
            self.cards[player.hero] = side.hero.fill([player.hero.name], face_up=True)[0]
            deck = side.deck.fill(piece.name for piece in player.deck)
            self.cards.update(zip(player.deck, deck, strict=True))
        for piece, card in self.cards.items():
            card.data, card.glow_color = piece, GREEN
            shine(card)

    def show(self, events: list[Event]) -> None:
        """Show events once the earlier ones have been. A played card waits on the stage."""
        played = self.cards_of(event.piece for event in events if event.kind in PLAYS)
        self.table.move(played, self.stage, face_up=True, duration=0.3, blocking=False)
        for side, player in zip(self.sides, self.duel.players, strict=True):
            side.mana.text = f"{{mana}} {player.mana} / {player.max_mana}"
            side.discard.focusable = bool(player.discard)
        self.showing = self.world.start(self.show_after(self.showing, events))

    async def show_after(self, earlier: cardfx.Script | None, events: list[Event]) -> None:
        if earlier:
            await earlier
        for event in events:
            await self.show_event(event)
            for side in self.sides:
                side.minions.cards.ring = ["Ward" in card.data.keywords for card in side.minions]

    async def show_event(self, event: Event) -> None:
        view, table, sleep = self.view, self.table, self.world.sleep
        piece, side, is_yours = event.piece, self.sides[event.piece.owner], event.piece.owner == YOU
        card, target = self.cards[piece], self.cards[event.target or piece]
        if event.kind in PLAYS:
            await sleep(0.5 if is_yours else 0.9)
        match event.kind:
            case "turn":
                await view.banner("Your turn" if is_yours else "Rival’s turn", seconds=1)
            case "draw" | "muster":
                zone = side.hand if event.kind == "draw" else side.minions
                is_seen = is_yours or zone is side.minions
                table.move(card, zone, face_up=is_seen, duration=0.5, arc=50)
                await sleep(0.1)
            case "summon":
                await table.move(card, side.minions, route=Route().travel(0.24, "cubic.in"))
                view.burst(DUST, card.x, card.y - 60)
                view.shake(card.fields["cost"] / 10)
            case "cast" if event.target:
                card.attach(TRAIL)
                dart = Route().via(0.32, "cubic.in", x=target.x, y=target.y, scale=0.3, angle=200)
                await table.move(card, None, route=dart)
                self.world.start(self.burn(piece))
            case "cast" | "die" | "overdraw":
                await sleep(0 if event.kind == "cast" else 0.3)
                self.world.start(self.burn(piece))
            case "attach":
                out = 26 * (1 + target.data.attachments.index(piece))
                await table.pin(card, target, -out, out, angle=-12, scale=0.92, behind=True)
            case "attack":
                card.attach(effects.lunge(target, on_hit=lambda: view.shake(piece.attack / 6)))
                await self.world.next("hit")
            case "damage":
                card.fields["health"] -= event.amount
                card.attach(effects.hit())
                view.burst("sparks", card.pose.x, card.pose.y, count=24)
                view.float_text(f"−{event.amount}", card.x, card.y + 20, color="white", size=60)
            case "heal":
                card.fields["health"] += event.amount
                view.float_text(f"+{event.amount}", card.x, card.y + 20, color=GREEN, size=56)
            case "boost":
                card.fields.update(attack=piece.attack, health=card.fields["health"] + event.amount)
                card.attach(effects.flash(GREEN))
            case "freeze" | "thaw":
                card.attach(Tween(tint=ICE if event.kind == "freeze" else WHITE))
            case "ward":
                view.burst("sparks", card.pose.x, card.pose.y, color=GOLD, count=90)
            case "tap":
                table.tap(card, 10)
            case "untap":
                table.untap(card)
            case "win":
                await sleep(0.9)
                table.destroy(self.sides[1 - piece.owner].hero)
                view.burst("confetti" if is_yours else "embers", 640, MIDDLE, count=300)
                self.world.emit("win")
                await view.banner("Victory" if is_yours else "Defeat", size=96, seconds=2.5)

    async def burn(self, piece: Piece) -> None:
        """Burn a card and its attachments away. They come back, as printed, on the discard pile."""
        cards = self.cards_of([piece, *piece.attachments])
        cards[0].detach(cardfx.Particles)
        self.view.burst("embers", cards[0].x, cards[0].y)
        await self.table.enqueue(Tween(dissolve=1, ring=0, duration=0.6), cards, blocking=False)
        for card in cards:
            card.fields, card.tint = self.view.art.rows[card.data.name], WHITE
        await self.table.move(cards, self.sides[piece.owner].discard, face_up=True, duration=0.05)
        self.world.play(Tween(dissolve=0).on(cards))

    async def offer_pack(self) -> Card:
        self.stage.x, self.stage.layout, self.stage.focusable = 640, Row(), True
        (pack,) = self.stage.fill(["pack"], face_up=True)
        pack.finish, pack.finish_amount = "foil", 0.6
        await pack.attach(effects.pop_in())
        pack.attach(effects.flip_prompt())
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


def shine(card: Card) -> None:
    """The rarest cards' pictures are holograms."""
    card.finish, card.finish_amount = SHINE.get(card.fields["rarity"]), 0.4
