"""Gin Rummy against a computer. The table is the whole state, so a `History` undoes and saves."""

import gin_rules as rules

import cardfx
from cardfx import Answer, DragBehavior, Fan, History, HoverBehavior, Pick, Play, Press, SaveFile

MATCH, COUNTING = SaveFile("gin-rummy/match"), SaveFile("gin-rummy/counting")
LOOK = {"fit": "expand", "portrait": (540, 960), "sounds": True}
PLAYERS = "You", "Computer"


def names(cards):
    return [str(card.face) for card in cards]


class Gin(cardfx.TableView):
    def __init__(self, seed=None):
        super().__init__(hands=2, layout=Fan(), seed=seed, shoe=False, **LOOK)
        table, self.state = self.table, self.table.data
        self.you, self.rival = table.hands
        self.you.title, self.rival.title = PLAYERS
        self.you.behaviors = [HoverBehavior(rise=16), DragBehavior(reorder=True)]
        table.deck.fill(cardfx.standard_deck())
        self.state.update(sheet=[], phase="deal", taken=None)
        saved = MATCH.load(convert=lambda data: History.from_dict(table, data))
        self.history = saved or History(table)
        self.bind("u", self.undo, hint="undo")
        self.bind("s", lambda: self.sort(self.you), hint="sort")
        self.bind("t", self.show_sheet, hint="scores")
        self.bind("esc", self.show_settings, hint="settings")
        self.script = self.world.start(self.play())

    async def play(self):
        while True:
            MATCH.save(self.history.to_dict())
            self.count()
            phase = self.state["phase"]
            await getattr(self, phase)()
            self.history.mark()
            if phase == "deal":
                self.history.clear()

    def undo(self):
        if self.state["phase"] != "deal" and self.history.undo():
            self.script.cancel()
            self.script = self.world.start(self.play())

    def count(self):
        shown = COUNTING.load(True) and self.state["phase"] != "deal"
        self.you.score = f"Deadwood {rules.deadwood(names(self.you))}" if shown else None

    def sort(self, hand):
        melds, left = rules.arrange(names(hand))
        self.table.move([hand.find(name) for name in sum(melds, ()) + left], hand)

    async def deal(self):
        table = self.table
        if max(totals := rules.totals(self.state["sheet"])) >= rules.GOAL:
            await self.menu(["New match"], title=f"Winner: {PLAYERS[totals[1] > totals[0]]}")
            self.state["sheet"] = []
        table.collect()
        table.shuffle()
        table.deal(10)
        table.flip(self.you, face_up=True)
        self.sort(self.you)
        await table.deck_to_discard()
        self.state["phase"] = "draw"

    async def draw(self):
        tops = [self.table.deck[-1], self.table.discard[-1]]
        best = Answer("pick", tops[rules.wants(names(self.you), *names(tops[1:]))])
        options = Pick(tops), Play(tops, to=self.you)
        card = (await self.ask(*options, prompt="Draw a card", suggest=lambda _: best)).card
        self.state.update(phase="discard", taken=str(card.face) if card is tops[1] else None)
        self.table.move(card, self.you, face_up=True)

    async def discard(self):
        pile, hand, taken = self.table.discard, names(self.you), self.state["taken"]
        best = self.you.find(name := rules.best_discard(hand, taken))
        knocks = rules.deadwood(hand, name) <= rules.KNOCK
        answer = await self.ask(
            Play([card for card in self.you if card.face != taken], to=pile),
            Press("Knock", key="k") if knocks else None,
            prompt="Discard a card",
            why=lambda card: "You have just taken that" if card.face == taken else None,
            suggest=lambda _: Answer("Knock") if knocks else Answer("play", best, target=pile),
        )
        await self.table.move(answer.card or best, pile)
        self.count()
        await (self.show_melds(0) if answer.name == "Knock" else self.reply())

    async def reply(self):
        table, rival, top = self.table, self.rival, self.table.discard[-1]
        taken = str(top.face) if rules.wants(names(rival), str(top.face)) else None
        await self.world.sleep(0.4)
        await table.move(top if taken else table.deck[-1], rival, face_up=False)
        await self.world.sleep(0.4)
        worst = rival.find(rules.best_discard(names(rival), taken))
        await table.move(worst, table.discard, face_up=True)
        self.state["phase"] = "draw" if len(table.deck) > 2 else "deal"
        if rules.deadwood(names(rival)) <= rules.KNOCK:
            await self.show_melds(1)
        elif self.state["phase"] == "deal":
            await self.banner("A dead hand")

    async def show_melds(self, knocker):
        table = self.table
        end = rules.showdown([names(hand) for hand in table.hands], knocker)
        self.state["sheet"].append([end.name, end.winner, end.points])
        self.state["phase"] = "deal"
        self.history.clear()
        MATCH.save(self.history.to_dict())
        for hand, left in zip(table.hands, end.deadwood, strict=True):
            self.sort(hand)
            hand.score = f"Deadwood {rules.points(left)}"
        table.reveal(self.rival, step=0.05)
        dead = [*end.deadwood[0], *end.deadwood[1]]
        table.show_win([card for card in (*self.you, *self.rival) if card.face not in dead])
        await self.world.sleep(table.backlog)
        await self.banner(f"{end.name}! {PLAYERS[end.winner]} +{end.points}")
        await self.ask("Go on")
        await self.show_sheet()
        self.rival.score = None

    def show_sheet(self):
        sheet = self.state["sheet"]
        rows = [[name, *([None, won] if seat else [won, None])] for name, seat, won in sheet]
        grid = self.grid([[None, *PLAYERS], *rows, ["Total", *rules.totals(sheet)]], gap=20)
        return self.dialog(grid, title="Scores")

    async def show_settings(self):
        await self.open_settings(
            self.toggle("Count my deadwood", COUNTING.load(True), on_change=COUNTING.save)
        )
        self.count()


if __name__ == "__main__":
    cardfx.run(Gin, title="Gin Rummy")
