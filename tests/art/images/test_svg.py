import builtins
import io

import pytest

from cardfx.art.images.svg import read_svg


def drawn(body, root=""):
    text = f'<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40" {root}>{body}</svg>'
    return read_svg(io.BytesIO(text.encode())).draw((90, 40)).tobytes()


def lettered(attributes, before="", root=""):
    return drawn(f'{before}<text {attributes} y="30">Q10</text>', f'font-size="30" {root}')


def test_a_missing_font_falls_back_to_its_own_kind():
    pytest.importorskip("resvg_py")
    sans, serif, mono = (
        lettered(f'font-family="{n}"') for n in ("sans-serif", "serif", "monospace")
    )
    assert len({sans, serif, mono}) == 3
    for attributes in (
        'font-family="Arial-Absent"',
        "font-family=\"'Helvetica Absent'\"",
        "style=\"font-family:'Absent Sans';fill:black\"",
        'style="font-family:&quot;Absent Arial&quot;"',
        "style='font: 30px AbsentArial'",
    ):
        assert lettered(attributes) == sans, attributes
    assert lettered('class="a"', before='<style>.a { font-family: "Absent Arial" }</style>') == sans
    assert lettered("", root='font-family="Absent Arial"') == sans
    assert lettered('font-family="Absent Courier"') == mono
    assert lettered('font-family="Absent Times"') == serif


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (ModuleNotFoundError("No module", name="resvg_py"), r"cardfx\[svg\]"),
        (ModuleNotFoundError("No module named 'inner'", name="inner"), "installed but.*'inner'"),
        (ImportError("DLL load failed", name="resvg_py"), "installed but.*DLL load failed"),
    ],
)
def test_a_failed_import_gives_its_real_cause(monkeypatch, error, said):
    real = builtins.__import__

    def failing(name, *rest, **more):
        if name == "resvg_py":
            raise error
        return real(name, *rest, **more)

    monkeypatch.setattr(builtins, "__import__", failing)
    with pytest.raises(ValueError, match=said):
        drawn("")
