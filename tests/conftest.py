"""One headless window serves every test that draws; tests in a real window run under Xvfb."""

import os

os.environ["ARCADE_HEADLESS"] = "1"
os.environ["PYGLET_AUDIO"] = "silent"

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_window():
    import arcade

    return arcade.Window(1280, 720, antialiasing=False)


@pytest.fixture
def window(shared_window):
    import arcade

    arcade.set_window(shared_window)
    shared_window.switch_to()
    shared_window.ctx.screen.use()
    shared_window.default_camera.use()
    shared_window.background_color = (0, 0, 0, 255)
    shared_window.clear()
    yield shared_window
    if shared_window.current_view is not None:
        shared_window.hide_view()


@pytest.fixture
def world():
    from cardfx.entities.world import World

    return World()
