"""Crazy Eights online, for two to four. This is the client: it shows states, and asks for moves."""

from __future__ import annotations

import cardfx
from cardfx import Answer, Compass, DragBehavior, Fan, HoverBehavior, Pick, Play, Press, Table
from cardfx.examples.eights_connection import Connection, Message
from cardfx.examples.eights_rules import EIGHTS, SUITS, Game, best_move, best_suit, in_order
from cardfx.examples.eights_server import LONGEST_NAME, Server


class Eights(cardfx.TableView):
    """Hosts a table or joins one. Either way, the game is played on the server."""

    def __init__(self) -> None:
        super().__init__(hands=0, shoe=False, fit="expand", portrait=(540, 960), sounds=True)
        self.server: Server | None = None
        self.connection: Connection | None = None
        self.name, self.step = "", 0
        self.script = self.world.start(self.lobby("Host a table, or join a friend's"))

    async def lobby(self, news: str) -> None:
        self.table, self.hint = Table(self.world, hands=0, shoe=False), ""
        eights = self.table.add_zone("eights", Fan(spacing=0.62), y=-105, scale=0.8, stick="top")
        eights.fill(EIGHTS)
        self.table.reveal(eights, step=0.1)
        name = self.text_field(self.name, placeholder="Your name", max_length=LONGEST_NAME)
        address = self.text_field(placeholder="Leave empty to host")
        players = self.choice([2, 3, 4], value=4)
        rows = [["Name", name], ["Join at", address], ["Players", players]]
        form = self.column(news, self.grid(rows, align=["right", "stretch"]))
        while not await self.dialog(form, title="Crazy Eights", buttons=["Play"], cover=False):
            await self.ask("Play")
        self.name = name.value.strip()
        self.connect(address.value.strip(), players.value)

    def connect(self, address: str, players: int) -> None:
        if not address:
            self.server = Server(Game(players, seed=self.random.getrandbits(64))).start()
            address = self.server.address
        self.hint = f"Others can join at {address}"
        self.connection = Connection(address, self.name or "Guest", self.post)

    def post(self, message: Message) -> None:
        """Hand a message from the network's thread to the view's."""
        self.world.post(lambda: self.receive(message))

    def receive(self, message: Message) -> None:
        if "table" in message:
            self.show(message)
        elif "lost" in message:
            self.banner(message["lost"])
        elif "ended" in message:
            self.script.cancel()
            self.script = self.world.start(self.lobby(message["ended"]))

    def show(self, message: Message) -> None:
        if not self.table.hands:
            seats = len(message["names"])
            self.table = Table(self.world, seats, Fan(), seating=Compass(), shoe=False)
        is_new_hand = len(self.table.discard) == 0
        self.table.restore(message["table"])
        self.hand = self.table.hands[self.table.bottom]
        if is_new_hand:  # sorted here, or a card's place would tell the others what is beside it
            self.table.move(in_order(self.hand), self.hand)
        self.hand.behaviors = [HoverBehavior(), DragBehavior(reorder=True)]
        # A state with the same step, as when someone joins, must not interrupt the player.
        if message["step"] != self.step or self.script.done:
            self.script.cancel()
            self.step, self.script = message["step"], self.world.start(self.respond(message))

    async def respond(self, message: Message) -> None:
        await self.table.enqueue(cardfx.Tween(duration=0.35))  # so that the computers seem to think
        if message["moves"] == ["ready"]:
            await self.banner(message["result"])
            await self.show_scores(message)
            self.send("ready")
        elif message["moves"]:
            await self.take_turn(message["moves"], SUITS[message["suit"]])

    async def take_turn(self, moves: list[str], suit: str) -> None:
        table, best = self.table, self.hand.find(best_move(moves))
        answer = await self.ask(
            Play([card for card in self.hand if card.face in moves], to=table.discard),
            Pick(table.deck, name="draw") if "draw" in moves else Press("Pass", name="pass"),
            prompt=f"Follow {suit}",
            why=lambda card: f"Play {suit}, the same rank, or an eight",
            suggest=lambda question: next(each for each in question.answers() if each.card is best),
        )
        if answer is None:
            return
        move = str(answer.card.face) if answer.card else answer.name
        if move not in EIGHTS:
            self.send(move)
        elif named := await self.ask(
            *(Press(label, name=name) for name, label in SUITS.items()),
            prompt="Name a suit",
            suggest=lambda question: Answer(best_suit(self.hand)),
        ):
            self.send(move, named.name)

    def send(self, move: str, suit: str | None = None) -> None:
        if self.connection:
            self.connection.send({"step": self.step, "move": move, "suit": suit})

    async def show_scores(self, message: Message) -> None:
        names = [self.label(name, bold=True, color=self.theme.accent) for name in message["names"]]
        totals = [self.label(total, bold=True) for total in message["totals"]]
        rounds = [[f"Round {n}", *scores] for n, scores in enumerate(message["rounds"], start=1)]
        sheet = self.grid([["", *names], *rounds, ["Total", *totals]], gap=(36, 10))
        await self.dialog(sheet, title="Scores", buttons=["Deal again"])

    def on_hide_view(self) -> None:
        super().on_hide_view()
        if self.connection:
            self.connection.close()
        if self.server:
            self.server.stop()


if __name__ == "__main__":
    cardfx.run(Eights, title="Crazy Eights")
