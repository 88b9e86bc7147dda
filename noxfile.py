"""Project chores. A bare `nox` runs the checks; the other sessions are opt-in, by `nox -s NAME`."""

import contextlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import nox

ROOT = Path(__file__).parent
PYPROJECT = nox.project.load_toml(ROOT / "pyproject.toml")
PYTHONS = nox.project.python_versions(PYPROJECT)

nox.options.sessions = ["lint", "types", "layers", "tests"]
nox.options.reuse_venv = "yes"

# For each clip: the second at which it starts, how many seconds it lasts, its rate and its size.
CLIPS = {
    "holdem": (95, 13, 20, "768x432"),
    "battler": (1.5, 6.5, 16, "640x360"),
    "hearts": (2, 8, 16, "512x288"),
    "eights": (0.6, 12, 16, "512x288"),
    "deal": (0, 11.5, 25, "768x432"),
    "golf": (2, 9, 20, "512x288"),
    "klondike": (0, 6, 20, "512x288"),
    "shelf": (4, 4, 16, "512x288"),
    "easings": (0, 3, 20, "512x288"),
    "timeline": (0, 6, 16, "512x288"),
    "embed": (0, 3, 16, "512x288"),
    "swarm": (2, 1.5, 16, "768x432"),
    "blackjack": (0.2, 8, 16, "480x270"),
}

# How Mesa is told to use each of its other drivers. The first two need an X server.
ON_DISPLAY = {"CARDFX_TEST_ON_DISPLAY": "1", "LIBGL_ALWAYS_SOFTWARE": "1"}
DRIVERS = {
    "zink": {**ON_DISPLAY, "GALLIUM_DRIVER": "zink", "MESA_LOADER_DRIVER_OVERRIDE": "zink"},
    "softpipe": {**ON_DISPLAY, "GALLIUM_DRIVER": "softpipe"},
    "gl33": {
        "MESA_GL_VERSION_OVERRIDE": "3.3",
        "MESA_GLSL_VERSION_OVERRIDE": "330",
        "MESA_EXTENSION_MAX_YEAR": "2010",
    },
    "posing": {"force_gl_renderer": "llvm posing as a GPU"},  # cardfx draws otherwise on a GPU
}

# The other extras are written in Rust, whose recent builds Wine 8 cannot load.
WINE_EXTRAS = ("audio", "online", "plot", "video")
WINE_SETTINGS = {
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
    "PYGLET_WIN32_DISABLE_XINPUT": "1",
    "PYGLET_AUDIO": "silent",
    "PYTHONSAFEPATH": "1",  # the checkout must not stand in for the wheel
}

SHORT_WEB = (
    "tests/web/test_page.py",
    "tests/web/test_examples_in_a_browser.py::test_deal_by_itself_draws_as_on_the_desktop",
)

# The tutorial's game waits for a player, so its clip is of this one.
PLAYER = """
class Played(Blackjack):
    def __init__(self):
        super().__init__()
        self.table.shoe.load("6s Qh 5d 4c Kh 5s As")
        self.world.start(self.answer())

    async def answer(self):
        for answer in (cardfx.Answer("Bet", amount=30), cardfx.Answer("Double")):
            while self.question is None:
                await self.world.sleep(0.1)
            await self.world.sleep(0.7)
            self.question.answer(answer)
"""


def scratch(session: nox.Session, name: str) -> Path:
    folder = Path(session.create_tmp()).resolve() / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder


def install(session: nox.Session, *packages: str) -> None:
    """Install into the session's environment. Under --no-venv, the packages are taken as there."""
    if session.venv_backend != "none":
        session.install(*packages)


def require(session: nox.Session, program: str, how: str) -> None:
    if not shutil.which(program):
        session.error(f"this needs {program}: {how}")


@contextlib.contextmanager
def x_server(session: nox.Session) -> Iterator[dict[str, str | None]]:
    """Run a virtual screen, and give the environment that points a program at it."""
    require(session, "Xvfb", "apt-get install xvfb")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1920x1200x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield {"DISPLAY": f":{server.stdout.readline().strip()}", "ARCADE_HEADLESS": None}
        finally:
            server.terminate()


@nox.session
def lint(session: nox.Session) -> None:
    """Run ruff on all code."""
    install(session, "-e", ".[dev]")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")


@nox.session
def types(session: nox.Session) -> None:
    """Run mypy, strictly, on the source."""
    install(session, "-e", ".[dev]")
    # mypy knows nothing of package-dir, so it is shown the packages as a wheel lays them out.
    tree = scratch(session, "tree")
    shutil.copytree(ROOT / "cardfx", tree / "cardfx")
    for folder in ("examples", "resources"):
        shutil.copytree(ROOT / folder, tree / "cardfx" / folder)
    session.chdir(tree)
    options = ["--config-file", ROOT / "pyproject.toml", "--cache-dir", ROOT / ".mypy_cache"]
    session.run("mypy", *options, "-p", "cardfx")


@nox.session
def layers(session: nox.Session) -> None:
    """Check that each package imports only those under it."""
    install(session, "-e", ".[dev]")
    session.run("lint-imports")


@nox.session(python=PYTHONS)
def tests(session: nox.Session) -> None:
    """Run the tests on each supported Python."""
    install(session, "-e", ".[test]")
    session.run("pytest", "-n", "auto", *session.posargs)


@nox.session(reuse_venv=False)
def arcade4(session: nox.Session) -> None:
    """Run the tests against Arcade 4's pre-release."""
    session.install("-e", ".[test]")
    session.install("--upgrade", "arcade>=4.0.0.dev0")
    session.run("pytest", "-n", "auto", *session.posargs)


@nox.session
def oldest(session: nox.Session) -> None:
    """Run the tests with the lowest version of each dependency and extra that is allowed."""
    project = PYPROJECT["project"]
    extras = project["optional-dependencies"]
    for_users = [extras[name] for name in extras if name not in ("test", "docs", "dev")]
    bounds = [bound for group in (project["dependencies"], *for_users) for bound in group]
    session.install("-e", ".[test]", *(bound.replace(">=", "==") for bound in bounds))
    session.run("pytest", "-n", "auto", *session.posargs)


@nox.session
def drivers(session: nox.Session) -> None:
    """Run `cardfx check` and the render tests on other drivers, and as on a GPU."""
    if not any(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*")):
        session.error("zink needs a Vulkan driver: apt-get install mesa-vulkan-drivers")
    install(session, "-e", ".[test]")
    with x_server(session) as screen:
        for name, settings in DRIVERS.items():
            env = screen | settings
            report = session.run("cardfx", "check", env=env, silent=True)
            print(report)
            # Mesa falls back to llvmpipe without a word.
            if ("3.3 (Core Profile)" if name == "gl33" else name) not in report:
                session.error(f"this Mesa has no {name}: apt-get install libgl1-mesa-dri")
            session.run("pytest", "-n", "auto", *(session.posargs or ["tests/render"]), env=env)


def windows_requirements() -> list[str]:
    extras = PYPROJECT["project"]["optional-dependencies"]
    groups = [PYPROJECT["project"]["dependencies"], *(extras[n] for n in (*WINE_EXTRAS, "test"))]
    needs = [need for group in groups for need in group if not need.startswith("cardfx")]
    # pip reads markers as on Linux, and so misses colorama. Wine 8 cannot run NumPy 2, nor the Rust
    # that later Typers bring.
    return [*needs, "colorama", "numpy<2", "typer<0.21"]


def windows_python(session: nox.Session) -> Path:
    """A Python for Windows, with cardfx and the tests' needs. It is kept for next time."""
    home = session.cache_dir.resolve() / "windows-python"
    if not (home / "python.exe").exists():
        require(session, "micromamba", "see https://mamba.readthedocs.io")
        create = f"micromamba create -qy --platform win-64 -c conda-forge python={PYTHONS[0]} -p"
        session.run(*create.split(), home, external=True)
    wheels, packages = scratch(session, "wheels"), home / "Lib" / "site-packages"
    shutil.rmtree(ROOT / "build", ignore_errors=True)  # it would add modules that have since gone
    session.run("pip", "wheel", "-q", "--no-deps", "-w", wheels, ".")
    pip = f"pip install -qU --only-binary=:all: --platform win_amd64 --python-version {PYTHONS[0]}"
    stamp, needs = home / "needs.txt", windows_requirements()
    if not stamp.exists() or stamp.read_text() != str(needs):
        shutil.rmtree(packages, ignore_errors=True)
        session.run(*pip.split(), "--target", packages, *needs)
        stamp.write_text(str(needs))
    session.run(*pip.split(), "--target", packages, "--no-deps", *wheels.glob("*.whl"))
    return home


@nox.session
def windows(session: nox.Session) -> None:
    """Run the tests, and a live window at 150%, on Windows Python under Wine."""
    require(session, "wine", "apt-get install --no-install-recommends wine wine64")
    home = windows_python(session)
    python = home / "python.exe"
    with x_server(session) as screen:
        env = screen | WINE_SETTINGS
        env |= {"WINEPREFIX": f"{home}-wine", "WINEPATH": f"Z:{home};Z:{home}/Library/bin"}

        def wine(*words: str | Path) -> None:
            # Python under Wine cannot use a terminal or a file as a standard stream, only a pipe.
            script = 'set -o pipefail; wine "$@" </dev/null 2>&1 | cat'
            session.run("bash", "-c", script, "wine", *words, env=env, external=True)

        def set_registry(key: str, name: str, value: str, kind: str = "REG_SZ") -> None:
            wine("reg", "add", key, "/v", name, "/t", kind, "/d", value, "/f")

        def restart_at(dpi: int) -> None:
            set_registry(r"HKCU\Control Panel\Desktop", "LogPixels", str(dpi), "REG_DWORD")
            session.run("wineserver", "-w", env=env, external=True)

        wine("winecfg", "-v", "win10")
        # pyglet's default font comes with Windows, but not with Wine.
        font = next(home.rglob("Liberation_Sans_Regular.ttf"))
        shutil.copy(font, f"{home}-wine/drive_c/windows/Fonts")
        installed = r"HKLM\Software\Microsoft\Windows NT\CurrentVersion\Fonts"
        set_registry(installed, "Liberation Sans (TrueType)", font.name)
        set_registry(r"HKCU\Software\Wine\Fonts\Replacements", "Segoe UI", "Liberation Sans")
        restart_at(96)
        wine(python, "-m", "cardfx", "check")
        wine(python, "-m", "pytest", "-n", "auto", *session.posargs)
        restart_at(144)
        wine(python, "tests/live_window.py", "1.5")


@nox.session(reuse_venv=False)
def installs(session: nox.Session) -> None:
    """Run the deal outside the checkout: from a wheel, and from `pip install git+file://...`."""
    wheels = scratch(session, "wheels")
    session.install("build")
    session.run("python", "-m", "build", "--outdir", wheels, silent=True)
    for source in (next(wheels.glob("*.whl")), f"git+{ROOT.resolve().as_uri()}"):
        session.install(str(source))
        with session.chdir(scratch(session, "elsewhere")):
            session.run("cardfx", "run", "deal", "--frames", "150", "--screenshot", "deal.png")
            if not Path("deal.png").stat().st_size:
                session.error("the screenshot is empty")
        session.run("pip", "uninstall", "-qy", "cardfx")


@nox.session(reuse_venv=False)
def frozen(session: nox.Session) -> None:
    """Freeze a small game with PyInstaller, and run it."""
    session.install(".", "pyinstaller")
    with session.chdir(scratch(session, "frozen")):
        session.run("python", ROOT / "tests" / "frozen" / "build_and_run.py")


@nox.session
def web(session: nox.Session) -> None:
    """Play exported games in Chromium. `-- short` is CI's part of it, and `-- bench` times them."""
    install(session, "-e", ".[dev]")
    require(session, os.environ.get("CARDFX_CHROMIUM", "chromium"), "apt-get install chromium")
    if not (runtime := os.environ.get("CARDFX_WEB_RUNTIME")):
        runtime = str(session.cache_dir.resolve() / "web-runtime")
        require(session, "npm", "apt-get install npm")
        require(session, "micromamba", "see https://mamba.readthedocs.io")
        session.run("python", "tests/web/make_runtime.py", runtime)
    form, *rest = session.posargs or ["tests/web"]
    if form == "bench":
        session.run("python", "-m", "cardfx.web.bench", "--runtime", runtime, *rest)
    else:
        tests = SHORT_WEB if form == "short" else [form]
        session.run("pytest", *tests, *rest, env={"CARDFX_WEB_RUNTIME": runtime})


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual into site/."""
    install(session, "-e", ".[docs]")
    session.run("mkdocs", "build", "--strict")


@nox.session
def clips(session: nox.Session) -> None:
    """Record the manual's clips: of every example, or of those named after `--`."""
    install(session, "-e", ".")
    for name in session.posargs or CLIPS:
        start, seconds, fps, size = CLIPS[name]
        options = f"--start {start} --seconds {seconds} --fps {fps} --size {size} --seed 7".split()
        options += ["--autoplay"] * (name == "eights")
        scene = name
        if name == "blackjack":
            tutorial = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
            game = scratch(session, name) / "blackjack.py"
            game.write_text(tutorial.split("```python")[-1].split("```")[0] + PLAYER, "utf-8")
            scene = f"{game}:Played"
        session.run("cardfx", "record", scene, "-o", f"docs/clips/{name}.webp", *options)


@nox.session
def bench(session: nox.Session) -> None:
    """Measure cardfx beside all of its peers, with GSAP under Node, and redraw the docs' plot."""
    install(session, "-e", ".[plot]")
    install(session, "--no-deps", "arcade-actions==0.10.7")
    node = scratch(session, "node")
    npm = "npm.cmd" if sys.platform == "win32" else "npm"
    session.run(npm, "install", "--silent", "--no-save", "--prefix", node, "gsap", external=True)
    session.run("cardfx", "bench", "--gsap", node, "--plot", "docs/bench.png", *session.posargs)
