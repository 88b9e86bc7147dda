import arcade
import numpy as np
import pytest

from cardfx import AimBehavior, CardView, PostEffect, SelectBehavior, Sounds, TableView, post
from cardfx.audio.recording import SoundRecording
from cardfx.audio.speaker import Speaker
from cardfx.testing import Stepper
from cardfx.views.manager import manager_of

SWAP = "vec4 post(vec2 uv) { return texture(scene, uv).grba; }"


def pixels(game):
    return np.asarray(game.screenshot().convert("RGB"), int)


def test_a_burst_is_drawn_over_the_cards_and_leaves_nothing(game):
    game.view.world.spawn("blue", x=160, y=90, face_up=True)
    before = pixels(game)
    game.view.burst("sparks", 160, 90, color="red", seed=1)
    game.wait(0.05)
    assert (pixels(game) - before)[70:110, 140:180, 0].max() > 100
    game.settle()
    assert (pixels(game) == before).all()


@pytest.mark.parametrize(("layer", "on_top"), [("table", False), ("hud", True), ("screen", True)])
def test_a_burst_is_drawn_in_its_layer(game, layer, on_top):
    game.view.panel(160, 90, 200, 160, color="blue")
    game.view.burst("sparks", 160, 90, color="red", seed=1, layer=layer)
    game.wait(0.05)
    assert (pixels(game)[70:110, 140:180, 0].max() > 150) == on_top


def test_post_effects_cover_the_hud_but_not_the_screen_layer(game):
    view = game.view
    view.panel(80, 90, 60, 60, color="red")
    view.panel(240, 90, 60, 60, color="red", layer="screen")
    view.post_effects = []
    view.post_effects.append(PostEffect(SWAP))
    assert pixels(game)[90, (80, 240)].argmax(1).tolist() == [1, 0]
    view.post_effects.clear()
    assert pixels(game)[90, 80].argmax() == 0


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ([post.bloom], "call it first"),
        (post.crt(), "is a list"),
        ([PostEffect("\nvec4 post(vec2 uv) { return nope; }")], "line 2"),
    ],
)
def test_bad_post_effects_change_nothing(game, bad, words):
    game.view.post_effects = good = [post.vignette()]
    with pytest.raises(ValueError, match=words):
        game.view.post_effects = bad
    assert game.view.post_effects is good


def test_a_game_may_have_its_own_attributes_of_these_names(window, recwarn):
    names = "burst", "shake", "label", "redraw", "idle", "sound", "manager", "draw", "enable"

    class Game(TableView):
        def __init__(self):
            super().__init__()
            for name in names:
                setattr(self, name, 0.5)
            self.float_text("+1", 0, 0)
            self.table.deal(1)

    with Stepper(Game, size=(64, 36)) as game:
        game.settle()
        assert all(getattr(game.view, name) == 0.5 for name in names)
    assert not recwarn.list


def test_assigning_sounds_works_or_raises(game):
    view = game.view
    with SoundRecording() as tape:
        for sounds in (True, False):
            view.sounds = sounds
            view.world.emit("win")
            game.wait(1)
    assert len(tape.voices) == 1
    for name in ("sounds", "post_effects"):
        with pytest.raises(ValueError, match=name):
            setattr(view, name, {"hit": 1})


@pytest.mark.parametrize("calm", [False, True])
@pytest.mark.parametrize("cancel", [False, True])
def test_floating_text_rises_and_is_removed_however_it_ends(game, calm, cancel):
    game.view.world.reduced_motion = calm
    floating = game.view.float_text("+30", 160, 60, color="lime")
    game.wait(0.5)
    height = 180 - np.nonzero(pixels(game)[..., 1] > 200)[0].mean()
    assert height == pytest.approx(60 if calm else 101, abs=4)
    floating.cancel() if cancel else game.settle()
    assert not manager_of(game.view)._stage.hud.widgets
    assert not game.view.world.busy


def test_a_shake_moves_the_picture_but_not_the_pointer_and_shows_no_edge(game):
    view = game.view
    view.panel(160, 90, 320, 180, color="blue", border_color="blue", radius=0, layer="table", z=-1)
    card = view.world.spawn("red", x=160, y=90, scale=0.1, face_up=True)
    still, position = pixels(game), view.camera.position
    view.shake(2)
    strayed = 0
    for _ in range(10):
        game.step()
        game.move((160, 90))
        seen = pixels(game)
        strayed = max(strayed, abs(np.nonzero(seen[..., 0] > 200)[1].mean() - 160))
        assert seen[[1, 1, -2, -2], [1, -2, 1, -2], 2].min() > 200
        assert view.world.pointer.hovered is card
        assert (view.camera.position, view.camera.zoom) == (position, 1)
    assert strayed > 8
    game.settle()
    assert (pixels(game) == still).all()
    view.world.reduced_motion = True
    view.shake(2)
    game.step(2)
    assert (pixels(game) == still).all()
    with pytest.raises(ValueError, match="strength"):
        view.shake(float("nan"))


def test_a_silent_view_has_a_muted_set(game):
    with SoundRecording() as tape:
        game.view.sounds.play("win")
        assert not tape.voices
        game.view.sounds.muted = False
        game.view.world.emit("win")
        game.view.sounds = Sounds(win=None)
        game.view.world.emit("win")
    assert len(tape.voices) == 1
    with pytest.raises(ValueError, match="sounds is True, False or"):
        CardView(sounds="on")


def test_the_speaker_waits_until_the_first_frame_is_out(window, monkeypatch):
    heard = []
    monkeypatch.setattr(Speaker, "audible", True)
    monkeypatch.setattr(Speaker, "play", lambda self, cue, ago: heard.append(cue.kind[0]))
    view = CardView(sounds=True)
    view.sounds.play("shuffle")
    view.on_update(1 / 60)
    assert not heard
    view.on_update(1 / 60)
    assert heard == ["shuffle"]


class Duel(TableView):
    def __init__(self):
        super().__init__(hands=2)
        self.heard = []
        self.table.deal(1)

    def on_card_aim(self, card, target):
        self.heard.append((card, target))

    def on_select(self, zone):
        self.heard.append(zone)


@pytest.mark.parametrize("ending", ["let go", "right button", "escape"])
def test_an_aim_reaches_the_hook_unless_it_is_cancelled(window, ending):
    with Stepper(Duel, size=(320, 180)) as game:
        game.settle()
        own, other = game.view.table.hands
        own.behaviors = [AimBehavior(lambda card: other.cards)]
        game.press(own[0])
        game.move(other[0], seconds=0.1)
        assert game.view.world.pointer.aiming is own[0]
        if ending == "right button":
            game.click(button="right")
        elif ending == "escape":
            game.key(arcade.key.ESCAPE)
        game.release()
        assert game.view.heard == ([(own[0], other[0])] if ending == "let go" else [])


def test_a_selection_reaches_the_hook(window):
    with Stepper(Duel, size=(320, 180)) as game:
        game.settle()
        hand = game.view.table.hands[0]
        hand.behaviors = [SelectBehavior()]
        game.click(hand[0])
        assert game.view.heard == [hand]


@pytest.mark.parametrize("corner", [(2, 2), (318, 178)])
@pytest.mark.parametrize("pan", [0, 1000])
def test_floating_text_is_not_cut_off_by_an_edge(game, corner, pan):
    game.view.camera.position = 160 + pan, 90 + pan
    areas = []
    for x, y in ((160, 60), corner):
        game.view.float_text("-128", x + pan, y + pan, color="lime")
        game.wait(0.55)
        areas.append((pixels(game)[..., 1] > 200).sum())
        game.settle()
    assert 0 < areas[1] == pytest.approx(areas[0], rel=0.08)
