import random
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pyglet.media
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from cardfx.audio import sound_files, voices
from cardfx.audio.recording import SoundRecording
from cardfx.audio.sounds import Sounds
from cardfx.audio.speaker import Speaker
from cardfx.audio.synthesis import RATE


def tone(path, hertz=1000, seconds=0.2, rate=44100, channels=1, level=0.5, **options):
    samples = level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)
    soundfile.write(path, np.tile(samples[:, None], channels), rate, **options)
    return path


def pitch_of(voice):
    return np.abs(np.fft.rfft(voice.samples[:, 0], RATE)).argmax()


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.wav", {}),
        ("a.wav", {"subtype": "PCM_U8", "rate": 22050}),
        ("a.wav", {"subtype": "PCM_24", "rate": 96000, "channels": 2}),
        ("a.wav", {"subtype": "FLOAT"}),
        ("a.ogg", {"channels": 2}),
        ("a.flac", {}),
    ],
)
def test_a_games_own_file_keeps_its_pitch_length_and_level(tape, tmp_path, name, options):
    Sounds(roar=tone(tmp_path / name, **options), variation=0).play("roar")
    (voice,) = tape.voices
    assert pitch_of(voice) == pytest.approx(1000, abs=2)
    assert voice.end == pytest.approx(0.2, abs=0.002)
    assert voice.samples.std() == pytest.approx(0.5 / 2**0.5, rel=0.05)


def test_a_resource_handle_names_a_file(tape):
    Sounds(coin=":resources:sounds/coin1.wav").play("coin")
    assert np.abs(tape.mix(0, 0.3)).max() > 0.05


@pytest.mark.parametrize("fault", ["missing", "folder", "text", "nothing", "cut", "empty", "long"])
def test_a_bad_file_is_refused_by_name_when_the_set_is_made(tmp_path, fault):
    path, good = tmp_path / "bad.wav", tone(tmp_path / "good.wav")
    {
        "missing": lambda: None,
        "folder": path.mkdir,
        "text": lambda: path.write_text("not a sound"),
        "nothing": path.touch,
        "cut": lambda: path.write_bytes(good.read_bytes()[:5000]),
        "empty": lambda: tone(path, seconds=0),
        "long": lambda: tone(path, seconds=61, rate=4000),
    }[fault]()
    with pytest.raises(ValueError, match=r"the sound 'land': .*bad\.wav: "):
        Sounds(land=[good, path])


def test_a_format_with_no_decoder_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setattr(sound_files, "find_spec", lambda name: None)
    (tmp_path / "a.ogg").write_bytes(b"OggS")
    with pytest.raises(ValueError, match=r"cardfx\[audio\]"):
        Sounds(land=tmp_path / "a.ogg")


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: Sounds().play("lnad"), "did you mean 'land'"),
        (lambda: Sounds().play(["land"]), "unknown sound"),
        (lambda: Sounds().play("land", pitch=0), "pitch must be from"),
        (lambda: Sounds().play("land", volume=-1), "volume must be from"),
        (lambda: Sounds(muted=True).play("land", x=float("nan")), "x must be a finite"),
        (lambda: Sounds(volume="loud"), "volume must be a number"),
        (lambda: Sounds(variation=2), "variation must be from"),
        (lambda: Sounds(land=[]), "has no files"),
        (lambda: Sounds(land=3), "3 is not a path"),
    ],
)
def test_bad_arguments(tape, mistake, words):
    with pytest.raises(ValueError, match=words):
        mistake()
    assert not tape.voices


def test_none_silences_one_sound_and_muting_all(tape):
    sounds = Sounds(flip=None)
    sounds.play("flip")
    sounds.muted = True
    sounds.play("land")
    assert not tape.voices
    sounds.muted = False
    sounds.play("land")
    assert len(tape.voices) == 1


def test_muting_stops_only_that_sets_voices(tape, tmp_path):
    ours, theirs = Sounds(a=tone(tmp_path / "a.wav", level=0.2)), Sounds()
    ours.play("a")
    theirs.play("win")
    tape.now = 0.05
    ours.muted = True
    assert tape.voices[0].end == pytest.approx(0.05)
    assert not tape.voices[0].samples[-1].any()
    assert tape.voices[1].end > 0.5


def test_volumes_multiply_and_a_pitch_is_exact(tape, tmp_path):
    sounds = Sounds(a=tone(tmp_path / "a.wav"), volume=0.5)
    sounds.play("a", pitch=1.5, volume=0.4)
    sounds.play("a", pitch=2, volume=0.4)
    assert list(map(pitch_of, tape.voices)) == [1500, 2000]
    assert tape.voices[0].samples.max() == pytest.approx(0.1, rel=0.02)


def test_takes_and_pitches_vary_without_the_games_random_numbers(tape, tmp_path):
    sounds = Sounds(a=[tone(tmp_path / f"{n}.wav", n * 1000) for n in (1, 2, 3)])
    before = random.getstate()
    for tape.now in range(20):
        sounds.play("a")
    pitches = list(map(pitch_of, tape.voices))
    takes = [round(pitch / 1000) for pitch in pitches]
    assert set(takes) == {1, 2, 3}
    assert all(one != other for one, other in pairwise(takes))
    assert len(set(pitches)) > 15
    assert all(abs(p / 1000 / take - 1) <= 0.051 for p, take in zip(pitches, takes, strict=True))
    assert random.getstate() == before


@pytest.mark.parametrize("stagger", [0, 0.002, 0.02, 0.05])
def test_52_cards_neither_clip_nor_stutter(tape, stagger):
    sounds = Sounds()
    for card in range(52):
        tape.now = card * stagger
        for name in ("launch", "flip", "land"):
            sounds.play(name)
    lands = [voice.start for voice in tape.voices if voice.cue.kind[0] == "land"]
    assert np.abs(tape.mix(0, 3)).max() < 0.6
    gaps = np.diff(lands)
    assert (gaps >= voices.SHORTEST_GAP).all()
    assert np.allclose(gaps, gaps[:1]), "an even rhythm, with no holes"
    assert lands[-1] >= 51 * stagger - voices.SHORTEST_GAP


@settings(max_examples=25)
@given(st.lists(st.tuples(st.floats(0, 0.02), st.floats(0.5, 2), st.booleans()), max_size=40))
def test_no_crowd_of_loud_voices_passes_the_ceiling(plays):
    sounds, now = Sounds(), 0.0
    with SoundRecording(lambda: now) as tape:
        for gap, pitch, hit in plays:
            now += gap
            sounds.play("hit" if hit else "chips", pitch=pitch, volume=4)
    assert bool(tape.voices) == bool(plays)
    assert np.abs(tape.mix(0, 1.5)).max() <= voices.CEILING + 1e-4


def test_a_span_of_the_mix_holds_what_sounds_in_it(tape, tmp_path):
    sounds = Sounds()
    for tape.now in (0.2, 0.9, 3):
        sounds.play("win")
    assert np.array_equal(tape.mix(1, 1)[:-300], tape.mix(0, 2)[RATE:-300])
    tape.save(tmp_path / "mix.wav", 1, 1)
    samples, rate = soundfile.read(tmp_path / "mix.wav")
    assert rate == RATE
    assert samples == pytest.approx(tape.mix(1, 1), abs=1e-4)


@pytest.fixture
def device(monkeypatch):
    """Treats pyglet's silent driver as a real one, and keeps the players that are started."""
    players, play = [], pyglet.media.Source.play
    monkeypatch.setattr(Speaker, "audible", True)
    monkeypatch.setattr("cardfx.audio.recording._speaker", Speaker())
    monkeypatch.setattr(
        pyglet.media.Source, "play", lambda source: players.append(play(source)) or players[-1]
    )
    yield players
    for player in players:
        player.delete()


def test_the_speaker_plays_through_pyglet_and_mutes(device):
    sounds = Sounds()
    sounds.play("win")
    (player,) = device
    assert player.playing
    assert (player.source.audio_format.channels, player.volume) == (2, 1)
    assert 0.9 < player.source.duration < 1.2
    sounds.muted = True
    assert player.volume == 0


def test_a_recording_keeps_sounds_from_the_speaker(device, tape):
    Sounds().play("win")
    assert (len(device), len(tape.voices)) == (0, 1)


def test_a_device_that_fails_warns_once_and_the_game_plays_on(device, monkeypatch):
    monkeypatch.setattr(pyglet.media.Source, "play", lambda source: 1 / 0)
    sounds = Sounds()
    with pytest.warns(UserWarning, match="audio device") as caught:
        [sounds.play(name) for name in ("win", "land")]
    assert len(caught) == 1


def test_nothing_is_synthesised_until_it_can_be_heard():
    code = """
import sys
from cardfx.audio.builtin_sounds import synthesize
from cardfx.audio.sounds import Sounds
sounds = Sounds()
assert "pyglet" not in sys.modules
sounds.play("land")  # there is no device
assert synthesize.cache_info().misses == 0
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_wav_with_an_extensible_header_needs_no_extra(tmp_path, monkeypatch):
    samples = np.sin(np.arange(4000) / 9)[:, None] * [0.5, 0.25]
    for form in ("WAV", "WAVEX"):
        soundfile.write(tmp_path / f"{form}.wav", samples, RATE, "PCM_16", format=form)
    monkeypatch.setattr(sound_files, "find_spec", lambda _: None)
    for form in ("WAV", "WAVEX"):
        assert sound_files.load_sound(tmp_path / f"{form}.wav") == pytest.approx(samples, abs=1e-4)
