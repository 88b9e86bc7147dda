"""Every program that the library can assemble is valid and fits the least of drivers."""

import re
import shutil
import subprocess

import numpy as np
import pytest
from arcade.gl import ShaderException

from cardfx.entities.schema import COLUMNS, FLAGS
from cardfx.render import gl
from cardfx.render.cards.layout import LAYERS, accessor_source
from cardfx.render.shader_source import ShaderVariant, all_variants, user_error

VARIANTS = all_variants()

_DECLARATION = re.compile(
    r"^\s*(?:layout\s*\(.*?\)\s*)?(?:flat\s+)?(in|out|uniform)\s+(\w+)\s+([^;{]+);", re.MULTILINE
)


@pytest.fixture(scope="module")
def validator():
    if not shutil.which("glslangValidator"):
        pytest.skip("needs glslangValidator (apt-get install glslang-tools)")

    def run(*arguments):
        return subprocess.run(["glslangValidator", *arguments], capture_output=True, text=True)

    return run


def write_sources(folder, sources, *, es=False):
    """A vertex and a fragment file for each pair of sources."""
    paths = []
    for index, pair in enumerate(sources):
        for stage, source in zip(("vert", "frag"), pair, strict=True):
            paths.append(folder / f"{index}.{stage}")
            paths[-1].write_text(source.replace("330", "300 es", 1) if es else source, "utf-8")
    return paths


def vectors(source, storage, *, samplers=False):
    """How many vec4s are declared, with none packed together, in preprocessed GLSL."""
    count = 0
    for found, kind, names in _DECLARATION.findall(source):
        if found == storage and ("sampler" in kind) == samplers:
            for name in names.split(","):
                length = re.search(r"\[\s*(\d+)\s*\]", name)
                count += (int(kind[3]) if kind[:3] == "mat" else 1) * int(
                    length[1] if length else 1
                )
    return count


@pytest.mark.parametrize("es", [False, True], ids=["330 core", "ES 3.00"])
def test_every_variant_is_valid(validator, tmp_path, es):
    result = validator(*write_sources(tmp_path, [each.sources() for each in VARIANTS], es=es))
    assert result.returncode == 0, result.stdout


def test_the_validator_refuses_what_only_desktop_drivers_allow(validator, tmp_path):
    loose = ShaderVariant(
        "cards/finish_check.vert",
        "cards/finish_check.frag",
        includes={
            "finish_dispatch": "vec3 apply_finish(int i, Surface s, vec4 v) {return 2*v.xyz;}"
        },
    )
    assert validator(*write_sources(tmp_path, [loose.sources()])).returncode == 0
    assert validator(*write_sources(tmp_path, [loose.sources()], es=True)).returncode != 0


def test_every_variant_is_within_the_minimum_limits_of_opengl_3_3(validator, tmp_path):
    paths = write_sources(tmp_path, [each.sources() for each in VARIANTS])
    sources = validator("-E", *paths).stdout.split("#version")[1:]
    varyings = []
    for variant, vertex, fragment in zip(VARIANTS, sources[::2], sources[1::2], strict=True):
        varyings.append(vectors(vertex, "out"))
        assert vectors(fragment, "in") <= varyings[-1] <= 15, variant
        assert vectors(vertex, "in") <= 16, variant
        for source in (vertex, fragment):
            assert vectors(source, "uniform") <= 256, variant
            assert vectors(source, "uniform", samplers=True) <= 16, variant
    assert max(varyings) == 15


def test_every_uploaded_property_has_an_accessor_and_one_place():
    places = [name for layer in LAYERS for name in layer]
    assert max(map(len, LAYERS)) == 4
    for name, spec in (COLUMNS | FLAGS).items():
        assert places.count(name) == bool(spec.gpu)
        assert (f" get_{name.partition('.')[0]}(int row)" in accessor_source()) == bool(spec.gpu)


def test_every_fallback_is_listed_too():
    assert {each.fallback for each in VARIANTS} - {None} <= set(VARIANTS)


@pytest.fixture
def refuse(window, fresh_shaders, monkeypatch):
    """Makes the driver refuse every program whose source has some text."""
    program = window.ctx.program

    def refuse(text):
        def picky(**sources):
            if text in sources["fragment_shader"]:
                raise ShaderException("too many varyings")
            return program(**sources)

        monkeypatch.setattr(window.ctx, "program", picky)

    return refuse


def test_a_refused_variant_falls_back_with_one_warning(world, shoot, refuse):
    card = world.spawn("red", x=200, y=200)
    card.finish, card.glow = "negative", 1
    refuse("#define FINISH 1")
    with pytest.warns(RuntimeWarning, match="too many varyings") as caught:
        frames = [shoot(), shoot()]
    assert len(caught) == 1
    assert np.array_equal(*frames)
    assert tuple(frames[0][200, 200]) == (255, 0, 0)
    assert frames[0][275, 200, 0] > 50


def test_a_driver_that_refuses_everything_is_an_error_with_its_words(world, shoot, refuse):
    world.spawn("red", x=200, y=200)
    refuse("main")
    with pytest.warns(RuntimeWarning), pytest.raises(gl.ShaderError, match="too many varyings"):
        shoot()


@pytest.mark.parametrize(
    "log",
    [
        "0:20001(3): warning: unused\n0:20002(12): error: `b' undeclared",
        '0(20002) : error C1008: undefined variable "b"',
        "ERROR: 0:20002: 'b' : undeclared identifier",
    ],
    ids=["Mesa", "NVIDIA", "AMD, Intel and Apple"],
)
def test_a_games_line_is_found_in_each_drivers_words(log):
    assert re.fullmatch(r"line 2: .*b.*\n    a = b;", user_error(log, "float a;\n  a = b;\n}"))
