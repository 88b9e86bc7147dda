import pytest

from cardfx.audio.recording import SoundRecording


class Tape(SoundRecording):
    """A recording whose time the test sets."""

    def __init__(self):
        super().__init__(lambda: self.now)
        self.now = 0.0


@pytest.fixture
def tape():
    with Tape() as tape:
        yield tape
