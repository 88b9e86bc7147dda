"""A duel of minions and spells, whose cards are the rows of a spreadsheet."""

from contextlib import suppress

import arcade

import cardfx
from cardfx import Answer, Pick, Play, Press, TableView
from cardfx.examples.battler_art import LANGUAGES, load_art, paint_arena
from cardfx.examples.battler_board import RED, YOU, Board
from cardfx.examples.battler_rules import Action, Duel, choose_action

LANGUAGE = cardfx.SaveFile("battler/language")


class Battler(TableView):
    """Duel after duel, with a reward and a pack between them. It plays itself until clicked."""

    def __init__(self, seed: int | None = None) -> None:
        saved = LANGUAGE.load()
        language = saved if saved in list(LANGUAGES) else "English"
        art = load_art(LANGUAGES[language])
        super().__init__(hands=0, shoe=False, seed=seed, art=art, sounds=True, idle=True)
        self.arena = arcade.Texture(paint_arena(), hash="arena")
        self.board, self.language = Board(self), language
        self.row(self.button("Menu", on_click=self.pause, height=34), stick="bottom-left")
        self.bind(["esc", "p", "pad_start"], self.pause, hint="menu")
        self.autoplay, self.hint = True, self.theme.words.click_to_play
        self.world.listen("take_over", self.show_keys)
        self.world.start(self.campaign())

    def show_keys(self, _: cardfx.Event) -> None:
        self.hint = "[Arrows] move   [Enter] play, aim   [E] end turn   [M] mute"

    def draw_background(self) -> None:
        arcade.draw_texture_rect(self.arena, arcade.LBWH(0, 0, *self.canvas))

    async def campaign(self) -> None:
        self.deck = [str(face) for face in self.art.deck()]
        while True:
            await self.fight()
            self.board.clear()
            rare = {name for name in self.deck if self.art.rows[name]["rarity"] != "common"}
            rewards = self.random.sample(sorted(rare), 3)
            self.deck += await self.choose(rewards, title="Choose a card for your deck")
            pack = await self.board.offer_pack()
            self.world.focus = None if self.autoplay else pack
            await self.ask(Pick(pack))
            names = self.random.sample(sorted(set(self.deck)), 5)
            self.deck += names
            await self.board.tear_open(pack, names)

    async def fight(self) -> None:
        """Each action changes the duel at once. You may play on while the board catches up."""
        decks, seed = (self.deck, self.art.deck()), self.random.getrandbits(32)
        duel = self.duel = Duel(self.art.rows, decks, seed, mana=4)
        self.board.set_up(duel)
        self.board.show(duel.start(minions=3))
        while duel.winner is None:
            if self.autoplay or duel.turn != YOU:
                await self.board.showing
            action = await (self.your_action() if duel.turn == YOU else self.rivals_action())
            if action and action.target and (self.autoplay or duel.turn != YOU):
                arrow = self.arrow(*self.board.cards_of(action), color=RED)
                await self.world.sleep(0.4)
                arrow.remove()
            self.board.show(duel.act(*action) if action else duel.end_turn())
        await self.board.showing

    async def rivals_action(self) -> Action | None:
        await self.world.sleep(0.4)
        return choose_action(self.duel)

    async def your_action(self) -> Action | None:
        duel, cards_of, showing = self.duel, self.board.cards_of, self.board.showing
        yours = [*self.board.sides[YOU].hand, *self.board.sides[YOU].minions]
        usable = [card for card in yours if not duel.why_not(card.data)]
        question = self.ask(
            Play(usable, to=lambda card: cards_of(duel.targets(card.data)) or None),
            Pick(card for card in usable if not duel.is_aimed(card.data)),
            Press("End turn", key=["e", "pad_y"]),
            why=lambda card: duel.why_not(card.data) if card in yours else None,
            suggest=lambda _: self.best_answer(),
            at=self.board.controls,
        )
        if not showing.done and await self.world.race(question, showing) is showing:
            return await self.your_action()  # with the cards that have arrived meanwhile
        answer = await question
        if answer.card is None:
            return None
        return Action(answer.card.data, answer.target.data if answer.target else None)

    def best_answer(self) -> Answer:
        if (action := choose_action(self.duel)) is None:
            return Answer("End turn")
        card, *target = self.board.cards_of(action)
        return Answer("play", card, target=target[0] if target else None)

    async def pause(self) -> None:
        answer = await self.menu(["Resume", "Settings", "New game"], title="Paused", pause=True)
        if answer == "Settings":
            languages = self.choice(list(LANGUAGES), self.language, on_change=self.translate)
            self.open_settings(self.row("Cards", languages))
        elif answer == "New game":
            self.world.cancel_all()
            self.world.start(self.campaign())

    def translate(self, language: str) -> None:
        self.language, self.art = language, load_art(LANGUAGES[language])
        with suppress(OSError):
            LANGUAGE.save(language)


if __name__ == "__main__":
    cardfx.run(Battler)
