"""Plays a view in a visible window under `arcade.run()`, and checks what reaches the screen.

The argument is the pixel ratio that the desktop is set to. `nox -s windows` runs this.
"""

import sys

import arcade
import numpy as np
from PIL import Image

from cardfx import CardView, Tween

STALE = (255, 0, 255)


class Game(CardView):
    def __init__(self):
        super().__init__()
        self.art.add("red", Image.new("RGB", (140, 196), "red"))
        self.card = self.world.spawn("red", x=100, y=100)
        self.card.attach(Tween(x=1000, y=500, duration=0.5))
        self.clicked, self.pixels = [], None

    def on_card_click(self, card):
        self.clicked.append(card)

    def on_draw(self):
        screen, whole = self.window.ctx.screen, (0, 0, *self.window.get_framebuffer_size())
        # Through pyglet, since Arcade's own clear misses the last columns at a fractional ratio.
        gl = sys.modules["pyglet.gl"]
        with self.window.ctx.enabled_only():
            gl.glDisable(gl.GL_SCISSOR_TEST)
            gl.glClearColor(1, 0, 1, 1)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            gl.glEnable(gl.GL_SCISSOR_TEST)
        super().on_draw()
        if not self.world.busy and self.pixels is None:
            data = np.frombuffer(screen.read(viewport=whole, components=4), np.uint8)
            self.pixels = data.reshape(whole[3], whole[2], 4)[..., :3]
            for event in ("on_mouse_press", "on_mouse_release"):
                self.window.dispatch_event(event, *self.camera.project((1000, 500)), 1, 0)
            arcade.schedule_once(lambda _: arcade.exit(), 0.2)


window = arcade.Window(645, 363, antialiasing=False)
game = Game()
window.run(game)
ratio = window.get_pixel_ratio()
print(f"{sys.platform}: {window.size} in {window.get_framebuffer_size()} pixels, ratio {ratio}")
assert abs(ratio - float(sys.argv[1])) < 0.01, "the desktop is not at that scale"
assert not (game.pixels == STALE).all(axis=2).any(), "part of the window is never drawn"
rows, columns = np.nonzero((game.pixels == (255, 0, 0)).all(axis=2))
zoom = game.pixels.shape[1] / 1280
assert np.allclose((columns.mean() / zoom, rows.mean() / zoom), (1000, 500), atol=6)
assert np.allclose((np.ptp(columns) / zoom, np.ptp(rows) / zoom), (140, 196), atol=6)
assert game.clicked == [game.card]
