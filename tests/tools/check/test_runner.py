"""`cardfx check` passes here, and fails on each kind of fault that it looks for."""

import warnings

import pytest
from PIL import Image

from cardfx.render.shader_source import ShaderVariant
from cardfx.tools.check import checks, runner
from cardfx.tools.check.scenes import SCENES


@pytest.fixture
def brief(monkeypatch):
    """One scene, and no shaders."""
    monkeypatch.setattr(runner, "SCENES", {"a card": SCENES["a card"]})
    monkeypatch.setattr(checks, "all_variants", list)


def test_this_machine_passes(cardfx, window):
    status, out, _ = cardfx("check --sheet scenes.png")
    assert status == 0, out
    assert window.ctx.info.RENDERER in out
    assert all(f"ok      {name}\n" in out for name in SCENES)
    with Image.open("scenes.png") as sheet:
        assert (255, 255, 0) in {color for _, color in sheet.getcolors(1 << 20)}


@pytest.mark.parametrize("name", SCENES)
def test_each_scene_fails_if_nothing_is_drawn(window, monkeypatch, name):
    monkeypatch.setattr(checks.ReferenceView, "on_draw", lambda view: view.clear())
    result, image = checks.check_scene(name, SCENES[name])
    assert result.verdict == "FAILED"
    assert image is not None


@pytest.mark.usefixtures("brief")
@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: None, "(94, 170) is (40, 80, 120), and should be (255, 0, 0)"),
        (lambda: 1 / 0, "ZeroDivisionError at test_runner.py"),
        (lambda: warnings.warn("simpler", RuntimeWarning, 1), "simpler"),
    ],
    ids=["pixels", "error", "fallback"],
)
def test_a_bad_scene_is_reported_and_the_rest_goes_on(cardfx, monkeypatch, draw, message):
    monkeypatch.setattr(checks.ReferenceView, "on_draw", lambda view: (view.clear(), draw()))
    status, out, _ = cardfx("check")
    assert status == 1
    assert message in out
    assert out.index("FAILED  a card, at 100%") < out.index("Fonts") < out.index("1 failed")


@pytest.mark.usefixtures("brief")
def test_a_refused_shader_fails(cardfx, monkeypatch):
    broken = "#version 330\nvoid main() { gl_Position = nonsense; }"
    monkeypatch.setattr(ShaderVariant, "sources", lambda _: (broken, broken))
    monkeypatch.setattr(checks, "all_variants", lambda: [ShaderVariant("a.vert", "a.frag")])
    monkeypatch.setattr(runner, "SCENES", {"nothing": lambda view: view.window.hide_view() or []})
    status, out, _ = cardfx("check")
    assert status == 1
    assert "FAILED  a.vert+a.frag" in out
    assert "nonsense" in out


@pytest.mark.usefixtures("brief")
def test_a_low_limit_and_a_missing_script_fail(cardfx, monkeypatch):
    monkeypatch.setitem(checks._LIMITS, "MAX_VERTEX_ATTRIBS", 9999)
    monkeypatch.setitem(checks._SCRIPTS, "suits", "\U0010fffe")
    status, out, _ = cardfx("check")
    assert status == 1
    assert "promises 9,999" in out
    assert "it lacks suits" in out
