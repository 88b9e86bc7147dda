"""Project chores. A bare `nox` runs the checks; the other sessions are opt-in, by `nox -s NAME`."""

import shutil
import sys
from pathlib import Path

import nox

ROOT = Path(__file__).parent
PYTHONS = nox.project.python_versions(nox.project.load_toml(ROOT / "pyproject.toml"))

nox.options.sessions = ["lint", "types", "layers", "tests"]
nox.options.reuse_venv = "yes"

# For each clip: the second at which it starts, how many seconds it lasts, its rate and its size.
CLIPS = {
    "deal": (0, 11.5, 25, "768x432"),
    "golf": (2, 9, 20, "512x288"),
    "klondike": (0, 6, 20, "512x288"),
    "shelf": (4, 4, 16, "512x288"),
    "easings": (0, 3, 20, "512x288"),
    "timeline": (0, 6, 16, "512x288"),
    "embed": (0, 3, 16, "512x288"),
    "swarm": (2, 2, 16, "512x288"),
    "blackjack": (0.2, 4, 16, "480x270"),
}

# The tutorial's game waits for a player, so its clip is of this one.
PLAYER = """
class Played(Blackjack):
    def __init__(self):
        super().__init__()
        self.table.shoe.load("6s Qh 5d 4c Kh 5s As")
        self.world.start(self.play())

    async def play(self):
        await self.deal()
        await self.world.sleep(0.3)
        await self.double()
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
