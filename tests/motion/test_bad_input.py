"""Bad input fails at the call, names the cause, and leaves the world as it was."""

import math
from types import SimpleNamespace

import pytest

from cardfx import FOREVER, Spring, Timeline, Tween, World, bezier, effects, keyframes, rel, stagger

LOOP = Tween(x=1, repeat=FOREVER)


def holding_itself():
    outer = Timeline()
    outer.add(Timeline(outer))


CASES = {
    "did you mean 'angle'": lambda w, c: c.attach(Tween(x=5, angel=1)),
    "did you mean 'opacity'": lambda w, c: Timeline(Tween(x=1), Tween(opacty=1)).on(c),
    "tween flip": lambda w, c: c.attach(Tween(face_up=1)),
    "x must be a finite": lambda w, c: Tween(x=math.nan),
    "not NaN or infinity": lambda w, c: Tween(x=[1, math.inf]),
    r"rel\(\) must be a finite": lambda w, c: rel(math.inf),
    "x must be a number": lambda w, c: Tween(x="+=5"),
    "duration cannot be negative": lambda w, c: Tween(x=1, duration=-1),
    "delay cannot be negative": lambda w, c: Tween(x=1, delay=[0, -1]),
    "stagger cannot be negative": lambda w, c: Tween(x=1, stagger=-1),
    "dt cannot be negative": lambda w, c: w.update(-0.1),
    "dt must be a finite": lambda w, c: w.update(math.nan),
    "speed cannot be negative": lambda w, c: setattr(w, "speed", -1),
    "use reverse": lambda w, c: setattr(w.playing[0], "speed", -1),
    "time to seek": lambda w, c: w.playing[0].seek(math.nan),
    "y has 3 values for 2": lambda w, c: c.attach(Timeline(Tween(x=9), Tween(y=[1, 2, 3]))),
    "duration has 1 values for 2": lambda w, c: c.attach(Tween(x=1, duration=[1])),
    "x has 3 values for 2": lambda w, c: setattr(c, "x", [1, 2, 3]),
    "tint takes a colour as": lambda w, c: c.attach(Tween(tint=5)),
    "from 0 to 255": lambda w, c: setattr(c, "tint", (300, 0, 0)),
    "repeat is a count": lambda w, c: Tween(x=1, repeat=1.5),
    "FOREVER needs a duration": lambda w, c: Tween(x=1, duration=0, repeat=FOREVER),
    "FOREVER needs a length": lambda w, c: c.attach(
        Timeline(Tween(x=9, duration=0), repeat=FOREVER)
    ),
    "after a step that never ends": lambda w, c: Timeline(LOOP, Tween(y=1)),
    "never ends; place it": lambda w, c: Timeline(effects.thinking()).call(print, at=">"),
    "repeats cannot hold": lambda w, c: Timeline(LOOP, repeat=1),
    "did you mean 'dealt'": lambda w, c: Timeline().label("dealt").add(LOOP, at="delt+=1"),
    "already has a label": lambda w, c: Timeline().label("a").label("a"),
    "cannot hold itself": lambda w, c: holding_itself(),
    "use .call": lambda w, c: Timeline(print),
    "has no target": lambda w, c: w.play(Tween(x=1)),
    "another world": lambda w, c: World().play(Tween(x=1).on(c)),
    "same card is given twice": lambda w, c: Tween(x=1).on([c[0], c[0]]),
    "cannot share a tween": lambda w, c: Tween(x=1).on([c[0], SimpleNamespace(x=0)]),
    "on_complete must be a function": lambda w, c: Tween(x=1, on_complete="done"),
    "at least two values": lambda w, c: keyframes(1),
    "must rise from 0 to 1": lambda w, c: keyframes(1, 2, 3, at=(0, 0.9, 0.5)),
    "a path sets x and y": lambda w, c: c.attach(Tween(x=1, path=bezier((1, 1)))),
    "too small for 2": lambda w, c: c.attach(Tween(x=1, stagger=stagger(1, grid=(1, 1)))),
    "did you mean 'center'": lambda w, c: stagger(1, origin="centr_"),
    "bounce must be": lambda w, c: Spring(x=1, bounce=1),
    "Spring takes no ease": lambda w, c: Spring(x=1, ease="linear"),
    r"call it first: juice\(\)": lambda w, c: c.attach(effects.juice),
    "detach.. takes a component": lambda w, c: c.detach("juice"),
    "did you mean 'face_up'": lambda w, c: w.spawn("As", faceup=True),
    "y must be a finite": lambda w, c: w.spawn("As", x=1, y=math.nan),
    "z has 1 values for 2": lambda w, c: w.spawn_many("As Ks", z=[1]),
    "did you mean 'foil'": lambda w, c: setattr(c, "finish", "foyl"),
    "at most 2,000,000 cards": lambda w, c: w.spawn_many([None] * 2_000_000),
    "time to sleep": lambda w, c: w.sleep(-1),
    "a script is what an async": lambda w, c: w.start(print),
}


@pytest.mark.parametrize("says", CASES)
def test_bad_input(world, says):
    cards = world.spawn_many("As Kd")
    playback = cards.attach(Tween(x=100, duration=1, ease="linear"))
    world.update(0.25)
    with pytest.raises(ValueError, match=says.replace("'center'", "'cent(er|re)'")):
        CASES[says](world, cards)
    world.update(0.25)
    assert (world.playing, world.time, len(world.cards)) == ([playback], 0.5, 2)
    assert [(card.pose.x, card.pose.y, card.tint) for card in cards] == [(50, 0, (255,) * 3)] * 2


def test_time_cannot_overflow(world):
    world.speed = 1e300
    with pytest.raises(ValueError, match="overflow the clock"):
        world.update(1e300)
    assert world.time == 0
