import subprocess

import imageio_ffmpeg
import numpy as np
import pytest

from cardfx import Table, World
from cardfx.audio.sound_player import SoundPlayer
from cardfx.audio.sounds import Sounds
from cardfx.audio.synthesis import RATE


def listening(world, sounds=True):
    player = SoundPlayer(world, lambda: 1280)
    player.sounds = sounds
    return player


def run(world, player, tape, seconds, fps=60):
    for _ in range(round(seconds * fps)):
        tape.now += 1 / fps
        player.begin_frame(1 / fps)
        world.update(1 / fps)


def emit_at(world, times, kind="land"):
    async def script(delay):
        await world.sleep(delay)
        world.emit(kind)

    for delay in times:
        world.start(script(delay))


def onsets(samples):
    """The times at which a sound rises out of a quiet spell."""
    loud = np.flatnonzero(np.abs(samples) > 0.06)
    return loud[np.diff(loud, prepend=-RATE) > 0.04 * RATE] / RATE


@pytest.mark.parametrize(("fps", "speed"), [(60, 1), (7, 1), (30, 2), (144, 0.5)])
def test_sounds_start_at_their_events_real_times(world, tape, fps, speed):
    player, world.speed = listening(world), speed
    emit_at(world, [0.013, 0.31, 0.477])
    run(world, player, tape, 1, fps)
    assert [v.start * speed for v in tape.voices] == pytest.approx([0.013, 0.31, 0.477])


def test_a_pause_delays_events_but_not_the_games_own_sounds(world, tape):
    player = listening(world)
    emit_at(world, [0.21])
    run(world, player, tape, 0.1)
    world.speed = 0
    run(world, player, tape, 0.5)
    player.sounds.play("select")
    world.speed = 1
    run(world, player, tape, 0.5)
    assert [voice.start for voice in tape.voices] == pytest.approx([0.6, 0.71])


def test_a_sound_comes_from_its_cards_side_at_the_same_power(world, tape):
    listening(world)
    for tape.now, x in enumerate((0, 640, 1280, 9000)):
        world.emit("select", card=world.spawn(x=x))
    power = np.array([(voice.samples**2).sum(0) for voice in tape.voices])
    left = power[:, 0] / power.sum(1)
    assert left == pytest.approx([0.905, 0.5, 0.095, 0.095], abs=0.01)
    assert power.sum(1) == pytest.approx(power[1].sum(), rel=0.3)


def test_any_event_plays_the_sound_of_its_name_if_there_is_one(world, tape):
    listening(world, Sounds(roar=":resources:sounds/hit1.wav", flip=None))
    for kind in ("roar", "flip", "unheard"):
        world.emit(kind)
    assert [voice.cue.kind[0] for voice in tape.voices] == ["roar"]


def test_sounds_can_be_turned_off_and_a_bad_value_changes_nothing(world, tape):
    player = listening(world)
    with pytest.raises(ValueError, match="sounds is True, False or a Sounds"):
        player.sounds = "a.wav"
    world.emit("land")
    player.sounds = False
    world.emit("win")
    assert (player.sounds, len(tape.voices)) == (None, 1)


def test_a_set_that_views_share_follows_the_one_that_runs(tape):
    sounds, worlds = Sounds(), [World(), World()]
    first, _ = (listening(world, sounds) for world in worlds)
    emit_at(worlds[0], [0.03])
    run(worlds[0], first, tape, 0.1, fps=10)
    assert [voice.start for voice in tape.voices] == pytest.approx([0.03])


def test_skipped_events_are_silent(world, tape):
    player, card, flips = listening(world), world.spawn("As"), []
    world.listen("flip", flips.append)
    card.turn().finish()
    assert (len(flips), len(tape.voices)) == (1, 0)
    card.turn()
    run(world, player, tape, 1)
    assert (len(flips), len(tape.voices)) == (2, 1)


def test_each_landing_is_in_an_mp4_within_10_ms(world, tape, tmp_path):
    table, landed = Table(world, hands=1), []
    table.deck.fill("As Kd 2c 9h 5s")
    player = listening(world, Sounds(launch=None, flip=None))
    world.listen("land", lambda event: landed.append(event.time))
    table.move(table.deck.cards, table.hands[0], stagger=0.137)
    run(world, player, tape, 2, fps=10)
    tape.save(tmp_path / "sound.wav", 0, 2)

    ffmpeg = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error"]
    encode = "-f lavfi -i color=s=16x16:r=10:d=2 -i sound.wav -c:a aac -b:a 160k clip.mp4"
    subprocess.run([*ffmpeg, *encode.split()], cwd=tmp_path, check=True)
    decode = f"-i clip.mp4 -ac 1 -ar {RATE} -f f32le -"
    heard = subprocess.check_output([*ffmpeg, *decode.split()], cwd=tmp_path)
    assert len(landed) == 5
    assert onsets(np.frombuffer(heard, "<f4")) == pytest.approx(landed, abs=0.01)
