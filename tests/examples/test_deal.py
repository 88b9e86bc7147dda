import subprocess
import sys

import numpy as np
import pytest

from cardfx import Shoe
from cardfx.examples.deal import Deal
from cardfx.testing import Stepper


@pytest.mark.parametrize(
    ("stock", "verdict", "seats", "lit"),
    [
        (
            "Ah 2c 9d Ad 7h 9c 9s Kd 4c 5h Js",
            "Player 3 wins  ·  Three nines",
            [2],
            "9d 9c 9s Kd Js",
        ),
        (
            "Ah Ad 2c 3h 3d 4c As Kd Qc 9h 8s",
            "You and Player 2 split the pot  ·  Pair of aces",
            [0, 1],
            "Ah Ad As Kd Qc 9h",
        ),
        (
            "2h 2d 2c 3h 3d 3c As Ks Qs Js Ts",
            "The pot is split 3 ways  ·  Royal flush",
            [0, 1, 2],
            "As Ks Qs Js Ts",
        ),
    ],
)
def test_the_true_winners_are_lit(window, monkeypatch, stock, verdict, seats, lit):
    load = Shoe.load
    monkeypatch.setattr(Shoe, "load", lambda shoe, _: load(shoe, stock))
    with Stepper(Deal, size=(320, 180), fps=10, draw="never") as game:
        view = game.view
        game.run_until(lambda: view.verdict)
        game.wait(0.5)
        assert view.verdict == verdict
        assert [i for i, hand in enumerate(view.table.hands) if hand.active] == seats
        assert {card.face for card in view.world.cards if card.pose.glow > 0.5} == set(lit.split())


def test_it_goes_round_again_whenever_the_keys_are_pressed(window):
    with Stepper(Deal, size=(320, 180), fps=10, draw="never") as game:
        view = game.view
        for key in ("f", "p", *["up"] * 7, *["down"] * 9):
            game.key(key)
            game.wait(0.9)
        assert (view.world.speed, view.table.shoe.profile) == (2, "mobile")
        assert (len(view.table.hands), "mobile" in view.status.text) == (2, True)
        first = view.round
        game.run_until(lambda: view.round == first + 2)
        assert len(view.world.cards) == 2 * 2 + 5
        assert [hand.score for hand in view.table.hands] == [None, None]


def test_a_recording_has_each_landing_at_its_time(window, tmp_path):
    ffmpeg = pytest.importorskip("imageio_ffmpeg").get_ffmpeg_exe()
    landings, clip = [], tmp_path / "deal.mp4"
    with Stepper(Deal, size=(64, 36), draw="never") as game:
        game.view.world.listen("land", lambda event: landings.append(event.time))
        game.wait(2)
    record = f"-m cardfx record deal --size 64x36 --seconds 2.2 --fps 10 -o {clip.name}"
    subprocess.run([sys.executable, *record.split()], cwd=tmp_path, check=True)
    # Only a landing thumps below 300 Hz.
    decode = f"-v error -i {clip.name} -af lowpass=300,lowpass=300 -ac 1 -ar 8000 -f f32le -"
    heard = np.frombuffer(subprocess.check_output([ffmpeg, *decode.split()], cwd=tmp_path), "<f4")
    loud = np.flatnonzero(abs(heard) > 0.35 * abs(heard).max()) / 8000
    thumps = loud[np.diff(loud, prepend=-1) > 0.02]
    assert len(landings) > 3
    assert thumps[: len(landings)] == pytest.approx(landings, abs=0.01)
