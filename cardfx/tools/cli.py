"""The `cardfx` command. Each subcommand imports what it needs, so that start-up stays short."""

import json
import math
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from cardfx.tools import display, output
from cardfx.tools.console import console, plain
from cardfx.tools.mistakes import Mistake, users_fault

if TYPE_CHECKING:
    from cardfx.tools.scenes import Scene

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_FALLBACK = Path("cardfx-deal.gif")
_LONGEST = 3600


def _flag(text: str, metavar: str, *names: str) -> Any:
    return Option(*names, help=text, metavar=metavar, show_default=False)


def _scene_flag(text: str, metavar: str) -> Any:
    return Option(help=text, metavar=metavar, show_default=False, rich_help_panel="Scene")


_Name = Annotated[
    str,
    Argument(
        metavar="SCENE",
        help="An example's name, path/to/game.py, path/to/game.py:View or module:View.",
        show_default=False,
    ),
]
_Seed = Annotated[int | None, _scene_flag("Seeds the table, random and NumPy.", "N")]
_Speed = Annotated[float, _scene_flag("The world's speed; 2 is twice as fast.", "X")]
_Size = Annotated[str | None, _scene_flag("The window's size, as 1280x720.", "WxH")]
_Deck = Annotated[str | None, _scene_flag("A folder or zip of card images.", "PATH")]
_Theme = Annotated[str | None, _scene_flag("A theme's name, or its TOML or JSON file.", "THEME")]
_Timing = Annotated[str | None, _scene_flag("A TOML or JSON file of timings.", "FILE")]


@app.callback(invoke_without_command=True)
def _bare(
    context: typer.Context,
    version: Annotated[bool, Option("--version", help="Print the version.")] = False,
) -> None:
    """Card animation for Arcade. With no command, opens the gallery of examples."""
    if version:
        from importlib import metadata

        print(f"cardfx {metadata.version('cardfx')}")
        raise typer.Exit
    if context.invoked_subcommand is not None:
        return
    from cardfx.tools.scenes import GALLERY, Scene

    if why := display.why_no_display():
        from cardfx.tools import recorder

        output.check_writable(_FALLBACK)
        print(f"There is no display ({why}), so the deal example is recorded instead.", flush=True)
        recorder.record(Scene(name="deal", size=(960, 540)), _FALLBACK, seconds=10)
        _saved(_FALLBACK.resolve())
    else:
        _open(Scene(name=GALLERY))


@app.command("list")
def _list() -> None:
    """Name the examples."""
    from cardfx.examples import NAMES

    for name, description in NAMES.items():
        print(f"{name:<{max(map(len, NAMES))}}  {description}")


@app.command("run")
def _run(
    name: _Name,
    frames: Annotated[int | None, _flag("Step N frames at 60 fps off screen; exit.", "N")] = None,
    screenshot: Annotated[Path | None, _flag("Save the last frame (of 60).", "FILE.png")] = None,
    seed: _Seed = None,
    speed: _Speed = 1.0,
    size: _Size = None,
    deck: _Deck = None,
    theme: _Theme = None,
    timing: _Timing = None,
) -> None:
    """Open a scene, or take a screenshot of it."""
    scene = _scene(name, seed, speed, size, deck, theme, timing)
    if frames is None and screenshot is None:
        if why := display.why_no_display():
            raise Mistake(
                f"there is no display to open a window on ({why}); "
                f"add --screenshot FILE.png, or use `cardfx record {name} -o FILE.gif`"
            )
        _open(scene)
        return
    frames = 60 if frames is None else frames
    _within("--frames", frames, 0, 60 * 60 * _LONGEST)
    from cardfx.tools import recorder

    recorder.screenshot(scene, frames, screenshot)
    if screenshot is not None:
        _saved(screenshot)


@app.command("record")
def _record(
    name: _Name,
    path: Annotated[
        Path, _flag("A .gif, .webp or .mp4, or .png for a filmstrip.", "FILE", "--output", "-o")
    ],
    seconds: Annotated[float, Option(help="How long to record.", metavar="S")] = 5.0,
    start: Annotated[float, Option(help="Play this long before recording.", metavar="S")] = 0.0,
    fps: Annotated[
        float | None,
        _flag("Frames a second: GIF 25, WebP 30, MP4 60; a filmstrip has 12 in all.", "N"),
    ] = None,
    seed: _Seed = None,
    speed: _Speed = 1.0,
    size: _Size = None,
    deck: _Deck = None,
    theme: _Theme = None,
    timing: _Timing = None,
) -> None:
    """Record a scene on an exact clock. The same seed gives the same file."""
    scene = _scene(name, seed, speed, size, deck, theme, timing)
    _within("--seconds", seconds, 0.001, _LONGEST)
    _within("--start", start, 0, 24 * _LONGEST)
    if fps is not None:
        _within("--fps", fps, 0.01, 1000)
    from cardfx.tools import recorder

    count = recorder.record(scene, path, seconds=seconds, fps=fps, start=start)
    _saved(path, f"{count:,} frame{'s' * (count != 1)}, ")


@app.command("profile")
def _profile(
    name: _Name,
    frames: Annotated[int, Option(help="Frames to measure.", metavar="N")] = 600,
    warmup: Annotated[int, Option(help="Frames to play first.", metavar="N")] = 60,
    json_path: Annotated[Path | None, _flag("Save the profile.", "FILE", "--json")] = None,
    plot: Annotated[Path | None, _flag("Draw it, as .png, .svg or .pdf.", "FILE")] = None,
    trace: Annotated[Path | None, _flag("Write a trace that Perfetto opens.", "FILE")] = None,
    compare: Annotated[Path | None, _flag("Show the change from a saved one.", "OLD.json")] = None,
    budget: Annotated[float | None, _flag("Exit 1 if the frame's p95 is over it.", "MS")] = None,
    seed: _Seed = None,
    speed: _Speed = 1.0,
    size: _Size = None,
    deck: _Deck = None,
    theme: _Theme = None,
    timing: _Timing = None,
) -> None:
    """Measure a scene's frame times."""
    scene = _scene(name, seed, speed, size, deck, theme, timing)
    _within("--frames", frames, 1, 60 * _LONGEST)
    _within("--warmup", warmup, 0, 60 * _LONGEST)
    if budget is not None:
        _within("--budget", budget, 1e-9, 1e9)
    from cardfx.tools import profile_file, profile_report, profile_run

    old = None if compare is None else profile_file.load(compare)
    for path in (json_path, trace):
        if path is not None:
            output.check_writable(path)
    if plot is not None:
        profile_report.check_plot(plot)
    run = profile_run.measure(scene, frames=frames, warmup=warmup, budget_ms=budget)
    profile_report.print_table(console(), run.profile, old)
    if json_path is not None:
        profile_file.save(json_path, run.profile)
        _saved(json_path)
    if trace is not None:
        output.write_text(trace, json.dumps(run.trace()))
        _saved(trace)
    if plot is not None:
        profile_report.plot(plot, run.profile, run.samples_ms, old)
        _saved(plot)
    p95 = run.profile.stages["frame"].p95_ms
    if budget is not None and p95 > budget:
        _complain(f"the frame's p95, {p95:.2f} ms, is over the budget of {budget:g} ms")
        raise typer.Exit(1)


@app.command("bench")
def _bench(
    json_path: Annotated[Path | None, _flag("Save the results.", "FILE", "--json")] = None,
    plot: Annotated[Path | None, _flag("Draw them, as .png, .svg or .pdf.", "FILE")] = None,
    sizes: Annotated[str, Option(help="Numbers of cards.", metavar="N,N")] = "52,1000,10000,100000",
    only: Annotated[list[str] | None, _flag("Run this one; may be repeated.", "NAME")] = None,
    gsap: Annotated[Path | None, _flag("A folder where npm has installed GSAP.", "DIR")] = None,
) -> None:
    """Measure cardfx beside its peers."""
    parts = [part.strip() for part in sizes.split(",")]
    if not all(re.fullmatch("[1-9][0-9]{0,8}", part) for part in parts):
        raise Mistake(f"--sizes takes numbers of cards, as 52,1000, not {sizes!r}")
    if json_path is not None:
        output.check_writable(json_path)
    if plot is not None:
        from cardfx.tools.profile_report import check_plot

        check_plot(plot)
    display.choose_backend()
    from cardfx.tools.bench import run_bench

    run_bench(
        sizes=tuple(map(int, parts)),
        only=tuple(only or ()),
        gsap=gsap,
        json_path=json_path,
        plot_path=plot,
    )


@app.command("timing")
def _timing(
    as_json: Annotated[bool, Option("--json", help="Print JSON, in seconds.")] = False,
    timing: Annotated[str | None, _flag("Read this file over the defaults.", "FILE")] = None,
) -> None:
    """Print the timings, as a file to edit, and the pauses that a server needs."""
    from cardfx.motion.timing import FORMAT_VERSION, Timing

    with users_fault():
        chosen = Timing() if timing is None else Timing.load(timing)
    pauses = chosen.server_pauses()
    if as_json:
        data = {"version": FORMAT_VERSION, **chosen.to_dict(), "server_pauses": pauses}
        print(json.dumps(data, indent=2))
        return
    print(chosen.to_toml())
    print("# The pauses that a server needs, in seconds:")
    for key, seconds in pauses.items():
        print(f"# {key} = {seconds:g}")


@app.command("deck")
def _deck(
    path: Annotated[str, Argument(metavar="PATH", help="A folder, a zip or a resource handle.")],
    sheet: Annotated[Path | None, _flag("Write a contact sheet of the cards.", "FILE.png")] = None,
) -> None:
    """Say what a deck's files are taken for, and what is missing or ignored."""
    if sheet is not None:
        output.check_writable(sheet, output.IMAGE_SUFFIXES)
    display.choose_backend()
    from cardfx.art.card_art import CardArt
    from cardfx.art.survey import contact_sheet, survey_deck

    with users_fault():
        survey = survey_deck(path)
        print("\n".join(map(plain, str(survey).splitlines())))
        if survey.problems:
            _complain(f"{path} will not load: {survey.problems[0]}")
            raise typer.Exit(1)
        if sheet is not None:
            output.write_image(sheet, contact_sheet(CardArt.load(path)))
            _saved(sheet)


def _scene(
    name: str,
    seed: int | None,
    speed: float,
    size: str | None,
    deck: str | None,
    theme: str | None,
    timing: str | None,
) -> "Scene":
    from cardfx.tools.scenes import Scene

    _within("--speed", speed, 0, 1000)
    if seed is not None:
        _within("--seed", seed, 0, 2**64)
    sides = None
    if size is not None:
        match = re.fullmatch(r"\s*(\d{1,9})\s*[x×,]\s*(\d{1,9})\s*", size.lower())
        if match is None:
            raise Mistake(f"--size takes a width and a height, as 1280x720, not {size!r}")
        sides = (int(match[1]), int(match[2]))
        for side in sides:
            _within("each side of --size", side, 16, 8192)
    scene = Scene(
        name=name, seed=seed, speed=speed, size=sides, deck=deck, theme=theme, timing=timing
    )
    scene.check()
    return scene


def _open(scene: "Scene") -> None:
    scene.play(lambda window: window.run(), visible=True)


def _within(name: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        low, high = (f"{end:,}" if end == math.floor(end) else f"{end:g}" for end in (least, most))
        raise Mistake(f"{name} must be from {low} to {high}, and is {value}")


def _saved(path: Path, detail: str = "") -> None:
    if path.is_file():
        size = path.stat().st_size
        amount = f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{math.ceil(size / 1e3)} kB"
        print(plain(f"Saved {path} ({detail}{amount})"))


def _complain(message: str) -> None:
    sys.stdout.flush()
    print(f"cardfx: {plain(message)}", file=sys.stderr)


def main(arguments: list[str] | None = None) -> None:
    """Run the command line, and exit: 0 for success, 1 for a failed check, 2 for a mistake."""
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = app(arguments, prog_name="cardfx", standalone_mode=False)
        sys.stdout.flush()
    except Mistake as mistake:
        _complain(str(mistake))
        status = 2
    except (KeyboardInterrupt, typer.Abort):
        status = 130
    except Exception as error:
        # Typer's usage errors have no public base class.
        if not any(kind.__name__ == "UsageError" for kind in type(error).__mro__):
            raise
        usage: Any = error
        command = usage.ctx.command_path if usage.ctx else "cardfx"
        message = " ".join(usage.format_message().split())
        _complain(f"{message}{'' if message.endswith(('.', '?')) else '.'} See `{command} --help`.")
        status = 2
    sys.exit(status or 0)
