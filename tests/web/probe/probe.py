"""A game with one of everything that the page has to pass on."""

import arcade

import cardfx

SAVE = cardfx.SaveFile("probe/visits")


class Probe(cardfx.TableView):
    def __init__(self):
        sounds = cardfx.Sounds(ding="ding.wav", coin=":resources:sounds/coin1.wav")
        super().__init__(hands=1, shoe=False, fit="expand", portrait=(540, 960), sounds=sounds)
        self.log, self.updates = [], 0
        self.visits = SAVE.load(0) + 1
        SAVE.save(self.visits)
        (self.card,) = self.table.hands[0].fill(["Kh"], face_up=True)
        self.card.attach(cardfx.HoverBehavior())
        self.field = self.text_field("", 640, 620, on_submit=self.log.append)
        self.push = self.button(
            "Push", 640, 480, tooltip="A tip", on_click=lambda: self.log.append("pushed")
        )
        rows = [self.button(f"Row {n}", on_click=lambda: self.log.append("row")) for n in range(40)]
        self.rows = self.column(*rows, x=200, y=360, max_height=500)
        self.post_effects = [cardfx.post.vignette()]
        self.sprites_of_arcade = arcade.SpriteList()
        self.sprites_of_arcade.append(arcade.SpriteCircle(60, (255, 0, 255), center_x=1100))
        self.sprites_of_arcade[0].center_y = 600
        self.words = arcade.Text("Arcade’s text", 950, 400, font_size=40)
        self.bind("x", lambda: 1 / 0)

    def draw_foreground(self):
        self.sprites_of_arcade.draw()
        self.words.draw()

    def on_update(self, delta_time):
        super().on_update(delta_time)
        self.updates += 1

    def on_card_click(self, card):
        self.log.append("card")


cardfx.run(Probe, title="<b>Probe</b> & “co”")
arcade.close_window()  # which must wait, as it does on the desktop
