"""Written against 0.1: tweens, springs, timelines and scripts, on cards and other objects."""

from types import SimpleNamespace

from cardfx import (
    FOREVER,
    Playback,
    Script,
    Spring,
    StaleCardError,
    Timeline,
    Timing,
    Tween,
    World,
    bezier,
    easing,
    effects,
    keyframes,
    rel,
    shortest,
    stagger,
    standard_deck,
)


class Slide(Tween):
    def __init__(self, x):
        super().__init__(x=x, duration=1, ease="linear")


def main():
    world = World(Timing(card={"flip": "200ms"}), (100, 140))
    world.trumps = "s"
    card = world.spawn("10♥", x=10, y=20, data={"owner": 1})
    slide = card.attach(Slide(110))
    world.update(0.25)
    assert isinstance(slide, Playback)
    assert world.playing == [slide]
    assert (card.x, slide.time, card.face, card.data) == (35, 0.25, "Th", {"owner": 1})
    slide.reverse()
    world.update(1)
    assert (card.x, slide.done, slide.cancelled) == (10, True, False)

    log = []
    line = Timeline(Tween(angle=shortest(350)), Tween(path=bezier((50, 90), (200, 20))))
    line.label("there").call(lambda: log.append(round(world.time, 6)))
    line.add(Tween(y=keyframes(0, 30, 5), duration=0.5), "there+=0.1")
    playback = card.attach(line)
    playback.seek("there")
    assert (card.angle, card.x) == (350, 200)
    playback.finish()
    assert (card.y, log) == (5, [1.25])

    deck = world.spawn_many(standard_deck(jokers=2), face_up=False)
    camera = SimpleNamespace(zoom=1.0, position=(0.0, 0.0))

    async def play():
        await deck.attach(Tween(x=rel(5), stagger=stagger(total=1, origin="center")))
        timer = world.sleep(9)
        first = await world.race(timer, deck[:2].turn())
        await world.gather(world.play(Spring(zoom=2, position=(3, 4)).on(camera)))
        log.append(first is not timer)

    script = world.start(play())
    bob = card.attach(Tween(y=rel(4), repeat=FOREVER, yoyo=True))
    card.attach(effects.thinking())
    world.update(5)
    assert isinstance(script, Script)
    assert (script.done, log[-1], bob.done, world.busy) == (True, True, False, False)
    assert (camera.zoom, camera.position) == (2, (3, 4))
    assert deck.x.tolist() == [5] * 54
    assert deck.face_up.sum() == 2
    assert card.pose.glow > 0.4
    card.detach(effects.thinking)
    card.detach(Tween)
    world.update(1)
    assert (card.pose.glow, bob.cancelled, easing("quad.in")(0.5)) == (0, True, 0.25)

    card.destroy()
    try:
        card.x = 1
    except StaleCardError:
        return "ok"
