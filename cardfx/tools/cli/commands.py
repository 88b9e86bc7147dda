"""The commands and their flags. Each imports what it needs, so that start-up stays short."""

import json
import math
import re
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from cardfx.tools import display, input_guard, output
from cardfx.tools.cli import launch
from cardfx.tools.cli.deck import deck_command
from cardfx.tools.cli.export import export_command
from cardfx.tools.cli.flags import flag, scene_flag
from cardfx.tools.cli.launch import LONGEST, scene_of, within
from cardfx.tools.console import complain, console, saved
from cardfx.tools.errors import UserError, user_errors

app = typer.Typer(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


_Name = Annotated[
    str,
    Argument(
        metavar="SCENE",
        help="An example's name, path/to/game.py, path/to/game.py:View or module:View.",
        show_default=False,
    ),
]
_Seed = Annotated[int | None, scene_flag("Seeds the table, random and NumPy.", "N")]
_Speed = Annotated[float, scene_flag("The world's speed; 2 is twice as fast.", "X")]
_Size = Annotated[str | None, scene_flag("The window's size, as 1280x720.", "WxH")]
_Deck = Annotated[str | None, scene_flag("A deck of pictures, or a card list.", "PATH")]
_Mapping = Annotated[str | None, scene_flag("Which of --deck's files is each face.", "FILE")]
_Theme = Annotated[str | None, scene_flag("A theme's name, or its TOML or JSON file.", "THEME")]
_Timing = Annotated[str | None, scene_flag("A TOML or JSON file of timings.", "FILE")]
_Autoplay = Annotated[
    bool, Option("--autoplay", help="Answer its questions and dialogs.", rich_help_panel="Scene")
]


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
    if context.invoked_subcommand is None:
        launch.gallery()


@app.command("list")
def _list() -> None:
    """Name the examples."""
    from cardfx.examples import NAMES

    for name, description in NAMES.items():
        print(f"{name:<{max(map(len, NAMES))}}  {description}")


@app.command("run")
def _run(
    name: _Name,
    frames: Annotated[int | None, flag("Step N frames at 60 fps off screen; exit.", "N")] = None,
    screenshot: Annotated[Path | None, flag("Save the last frame (of 60).", "FILE.png")] = None,
    seed: _Seed = None,
    speed: _Speed = 1.0,
    size: _Size = None,
    deck: _Deck = None,
    theme: _Theme = None,
    timing: _Timing = None,
    mapping: _Mapping = None,
    watch: Annotated[bool, Option("--watch", help="Take in files as they are saved.")] = False,
    autoplay: _Autoplay = False,
) -> None:
    """Open a scene, or take a screenshot of it."""
    launch.run(
        name, frames, screenshot, seed, speed, size, deck, theme, timing, mapping, watch, autoplay
    )


@app.command("record")
def _record(
    name: _Name,
    path: Annotated[
        Path, flag("A .gif, .webp or .mp4, or .png for a filmstrip.", "FILE", "--output", "-o")
    ],
    seconds: Annotated[float, Option(help="How long to record.", metavar="S")] = 5.0,
    start: Annotated[float, Option(help="Play this long before recording.", metavar="S")] = 0.0,
    fps: Annotated[
        float | None,
        flag("Frames a second: GIF 25, WebP 30, MP4 60; a filmstrip has 12 in all.", "N"),
    ] = None,
    seed: _Seed = None,
    speed: _Speed = 1.0,
    size: _Size = None,
    deck: _Deck = None,
    theme: _Theme = None,
    timing: _Timing = None,
    mapping: _Mapping = None,
    autoplay: _Autoplay = False,
) -> None:
    """Record a scene on an exact clock. The same seed gives the same file."""
    scene = scene_of(name, seed, speed, size, deck, theme, timing, mapping, autoplay)
    within("--seconds", seconds, 0.001, LONGEST)
    within("--start", start, 0, 24 * LONGEST)
    if fps is not None:
        within("--fps", fps, 0.01, 1000)
    from cardfx.tools.record import recorder

    count = recorder.record(scene, path, seconds=seconds, fps=fps, start=start)
    saved(path, f"{count:,} frame{'s' * (count != 1)}, ")


@app.command("profile")
def _profile(
    name: _Name,
    frames: Annotated[int, Option(help="Frames to measure.", metavar="N")] = 600,
    warmup: Annotated[int, Option(help="Frames to play first.", metavar="N")] = 60,
    json_path: Annotated[Path | None, flag("Save the profile.", "FILE", "--json")] = None,
    plot: Annotated[Path | None, flag("Draw it, as .png, .svg or .pdf.", "FILE")] = None,
    trace: Annotated[Path | None, flag("Write a trace that Perfetto opens.", "FILE")] = None,
    compare: Annotated[Path | None, flag("Show the change from a saved one.", "OLD.json")] = None,
    budget: Annotated[float | None, flag("Exit 1 if the frame's p95 is over it.", "MS")] = None,
    seed: _Seed = None,
    speed: _Speed = 1.0,
    size: _Size = None,
    deck: _Deck = None,
    theme: _Theme = None,
    timing: _Timing = None,
    mapping: _Mapping = None,
    autoplay: _Autoplay = False,
) -> None:
    """Measure a scene's frame times."""
    scene = scene_of(name, seed, speed, size, deck, theme, timing, mapping, autoplay)
    within("--frames", frames, 1, 60 * LONGEST)
    within("--warmup", warmup, 0, 60 * LONGEST)
    if budget is not None and not 0 < budget < math.inf:
        raise UserError(f"--budget must be a number of milliseconds above 0, and is {budget:g}")
    from cardfx.tools.profile import profile_file, profile_report, profile_run

    for path in (json_path, trace):
        if path is not None:
            output.check_writable(path)
    if plot is not None:
        profile_report.check_plot(plot)
    old = None if compare is None else profile_file.load(compare)
    input_guard.check_outputs()
    run = profile_run.measure(scene, frames=frames, warmup=warmup, budget_ms=budget)
    profile_report.print_table(console(), run.profile, old)
    if json_path is not None:
        profile_file.save(json_path, run.profile)
        saved(json_path)
    if trace is not None:
        output.write_text(trace, json.dumps(run.trace()))
        saved(trace)
    if plot is not None:
        profile_report.plot(plot, run.profile, run.samples_ms, old)
        saved(plot)
    p95 = run.profile.stages["frame"].p95_ms
    if budget is not None and p95 > budget:
        complain(f"the frame's p95, {p95:.2f} ms, is over the budget of {budget:g} ms")
        raise typer.Exit(1)


@app.command("bench")
def _bench(
    json_path: Annotated[Path | None, flag("Save the results.", "FILE", "--json")] = None,
    plot: Annotated[Path | None, flag("Draw them, as .png, .svg or .pdf.", "FILE")] = None,
    sizes: Annotated[str, Option(help="Numbers of cards.", metavar="N,N")] = "52,1000,10000,100000",
    only: Annotated[list[str] | None, flag("Run this one; may be repeated.", "NAME")] = None,
    gsap: Annotated[Path | None, flag("A folder where npm has installed GSAP.", "DIR")] = None,
    against: Annotated[Path | None, flag("A Python with another cardfx.", "PYTHON")] = None,
) -> None:
    """Measure cardfx beside its peers.

    --only takes the word that heads a table, such as update, frame or memory. Work of a fixed size
    shrinks to the largest of --sizes.
    """
    parts = [part.strip() for part in sizes.split(",")]
    if not all(re.fullmatch("[1-9][0-9]{0,8}", part) for part in parts):
        raise UserError(f"--sizes takes numbers of cards, as 52,1000, not {sizes!r}")
    if json_path is not None:
        output.check_writable(json_path)
    if plot is not None:
        from cardfx.tools.profile.profile_report import check_plot

        check_plot(plot)
    display.choose_backend()
    from cardfx.tools.bench.runner import run_bench

    run_bench(
        sizes=tuple(map(int, parts)),
        only=tuple(only or ()),
        gsap=gsap,
        against=against,
        json_path=json_path,
        plot_path=plot,
    )


@app.command("timing")
def _timing(
    as_json: Annotated[bool, Option("--json", help="Print JSON, in seconds.")] = False,
    timing: Annotated[str | None, flag("Read this file over the defaults.", "FILE")] = None,
) -> None:
    """Print the timings, as a file to edit, and the pauses that a server needs."""
    from cardfx.common.config_files import FORMAT_VERSION
    from cardfx.motion.timing import Timing

    with user_errors():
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


@app.command("check")
def _check(
    sheet: Annotated[Path | None, flag("Save the reference scenes as drawn.", "FILE.png")] = None,
) -> None:
    """Check that this machine draws correctly, and print a report for a bug report."""
    if sheet is not None:
        output.check_writable(sheet, output.IMAGE_SUFFIXES)
    display.load_arcade()
    from cardfx.tools.check.runner import run_checks

    if not run_checks(sheet):
        raise typer.Exit(1)


app.command("deck")(deck_command)
app.command("export")(export_command)


def invoke(arguments: list[str]) -> int:
    """Run the command that `arguments` name, and return its exit status."""
    # Typer's own runner would swallow a game's EOFError, and box errors over several lines.
    command = typer.main.get_command(app)
    try:
        with command.make_context("cardfx", arguments) as context:
            command.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    except Exception as error:
        # Typer's usage errors have no public base class.
        if not any(kind.__name__ == "UsageError" for kind in type(error).__mro__):
            raise
        usage: Any = error
        path = usage.ctx.command_path if usage.ctx else "cardfx"
        message = " ".join(usage.format_message().split())
        complain(f"{message}{'' if message.endswith(('.', '?')) else '.'} See `{path} --help`.")
        return 2
    return 0
