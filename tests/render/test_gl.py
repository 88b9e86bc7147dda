import pyglet
import pytest

from cardfx.render import gl
from cardfx.render.arcade_internals import opengl


def state(ctx):
    flags = (ctx.BLEND, ctx.DEPTH_TEST, ctx.CULL_FACE)
    return ctx.blend_func, [bool(opengl().glIsEnabled(flag)) for flag in flags]


@pytest.mark.parametrize("on", [(), ("BLEND",), ("DEPTH_TEST", "CULL_FACE")])
def test_blending_nests_and_puts_the_games_state_back(window, on):
    ctx = window.ctx
    with ctx.enabled_only(*(getattr(ctx, name) for name in on)):
        before = state(ctx)
        with gl.blending(ctx):
            over = state(ctx)
            with gl.blending(ctx, "replace"):
                assert state(ctx)[1] == [False, False, False]
            with pytest.raises(ZeroDivisionError), gl.blending(ctx):
                _ = 1 / 0
            assert state(ctx) == over == ((ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA), [True, False, False])
        assert state(ctx) == before


@pytest.mark.skipif(not pyglet.version.startswith("2."), reason="pyglet 3's checks are left alone")
def test_an_error_in_an_unchecked_call_is_raised_by_the_next_checked_one(window):
    with gl.blending(window.ctx):
        opengl().glEnable(12345)
    with pytest.raises(opengl().GLException, match="Invalid enum"):
        opengl().glFlush()
