"""Written against 0.2: a card list, pins, a finish, particles, sound and a dialog."""

from pathlib import Path

from cardfx import (
    CardArt,
    ColorBox,
    Finish,
    Stat,
    TableView,
    Template,
    TextBox,
    Tween,
    effects,
    post,
)
from cardfx.testing import Stepper

GLSL = "vec3 finish(Surface s) { return mix(s.color, vec3(0.0, 1.0, 0.0), power); }"


class Duel(TableView):
    def __init__(self):
        template = Template(
            ColorBox(color="red"),
            TextBox("{title}", box=(10, 8, 120, 20), bold=True),
            Stat("health", at=(122, 180), icon="heart"),
        )
        art = CardArt.load("cards.csv", template=template)
        super().__init__(hands=2, art=art, fit="expand", portrait=(540, 960), sounds=True)
        self.post_effects = [post.vignette()]
        self.imp, self.ogre = self.table.hands[0].fill(art.deck(), face_up=True)
        self.life = self.imp.pin(self.bar(0, 0, 100, 10), y=-110)
        self.score = self.label(0, 90, -30, layer="screen", stick="top-left", format="{:,.0f}")
        self.answer = None

    def hit(self):
        self.ogre.fields["health"] -= 3
        self.burst("sparks", self.ogre.x, self.ogre.y)

    async def play(self):
        await self.table.enqueue(effects.lunge(self.ogre, on_hit=self.hit), [self.imp])
        self.imp.finish = Finish("released_0_2", GLSL, params={"power": 0.0})
        self.imp.attach(Tween(power=1))
        await self.world.play(Tween(value=12_500).on(self.score))
        self.answer = await self.menu(["Resume", "Quit"], title="Paused")


def main():
    Path("cards.csv").write_text("title,health\nImp,2\nOgre,5\n", "utf-8")
    with Stepper(Duel, size=(320, 180), fps=10, draw="never") as game:
        view = game.view
        script = view.world.start(view.play())
        game.wait(3)
        game.key("enter")
        game.wait(2)
        assert (script.done, view.answer, view.score.text) == (True, "Resume", "12,500")
        assert (view.ogre.fields["health"], view.life.parent) == (2, view.imp)
        red, green, *_ = game.screenshot().getpixel((view.imp.x / 4, 180 - view.imp.y / 4))
        assert green > red + 100
    return "ok"
