"""`cardfx bench`: the same work, taken in turns by cardfx and its peers, against the targets."""

from __future__ import annotations

import importlib
import importlib.metadata
import json
import platform
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardfx.common.validation import shown, suggest, whole
from cardfx.tools import display, machine, output
from cardfx.tools.bench import report
from cardfx.tools.bench.gsap import gsap_versions
from cardfx.tools.bench.results import Sheet
from cardfx.tools.cli.console import console, plain
from cardfx.tools.errors import UserError, user_errors
from cardfx.tools.profile.profile_report import check_plot, is_software

if TYPE_CHECKING:
    import arcade

SIZES = (52, 1000, 10_000, 100_000)
_MOST_CARDS = 200_000  # the peers need gigabytes beyond it

# Each is a function of its name in the module given, which cannot be imported before Arcade is.
SECTIONS = {
    "update": ("engine", "every card tweens x, y and angle over its own duration"),
    "start": ("engine", "starting those tweens, with any work put off to the first frame"),
    "crowds": ("engine", "staggers and springs beside a plain tween"),
    "callbacks": ("engine", "each callback reads a moving card and starts a tween"),
    "sway": ("engine", "cards with a TiltBehavior, and no pointer"),
    "idle": ("frames", "a table on which nothing moves"),
    "frame": (
        "frames",
        "update and draw at 1280×720 (cardfx with shadows), until the GPU has finished",
    ),
    "scenes": ("frames", "the examples, beside the same cards as sprites over a picture"),
    "launch": ("frames", "from a new process to its first frame"),
    "memory": ("memory", "what Python and NumPy hold for a moving card"),
    "hour": ("memory", "rounds at a table of four, on a simulated clock"),
    "million": ("memory", "ten times the cards, in one group"),
}


def run_bench(
    *,
    sizes: Iterable[int] = SIZES,
    only: Iterable[str] = (),
    gsap: Path | None = None,
    json_path: Path | None = None,
    plot_path: Path | None = None,
) -> Sheet:
    """Measure, print and save. A missed target is reported, and is no error.

    Args:
        sizes: Numbers of cards. Sections with a size of their own shrink to the largest of these,
            and are then held to no target.
        only: Names of `SECTIONS`; all of them if empty.
        gsap: A folder that holds `node_modules/gsap`.
        json_path: Where to save the readings and targets.
        plot_path: Where to draw them.
    """
    with user_errors():
        counts = {whole("each of --sizes", size, 1, _MOST_CARDS) for size in sizes}
    if not counts:
        raise UserError("--sizes needs at least one number of cards")
    chosen = [name.strip() for names in only for name in names.split(",")]
    for name in chosen:
        if name not in SECTIONS:
            hint = suggest(name, SECTIONS)
            raise UserError(f"there is no benchmark {shown(name)}{hint}")
    if json_path is not None:
        output.check_writable(json_path)
    if plot_path is not None:
        check_plot(plot_path)
    versions = {} if gsap is None else gsap_versions(gsap)

    display.load_arcade()
    window = display.current_window() or display.open_window()
    sheet = Sheet(tuple(sorted(counts)), gsap, machine=_machine(window) | versions)
    screen = console()
    screen.print(plain("; ".join(report.machine_lines(sheet)[:2])), soft_wrap=True)
    for name, (module, title) in SECTIONS.items():
        if name in chosen or not chosen:
            sheet.section = name
            getattr(importlib.import_module(f"cardfx.tools.bench.{module}"), name)(sheet)
            window.ctx.gc()
            report.print_section(screen, sheet, title)
    report.print_goals(screen, sheet)
    if json_path is not None:
        output.write_text(json_path, json.dumps(sheet.as_json(), indent=2) + "\n")
    if plot_path is not None:
        from cardfx.tools.bench.plot import write_plot

        write_plot(plot_path, sheet)
    return sheet


def _machine(window: arcade.Window) -> dict[str, Any]:
    renderer = window.ctx.info.RENDERER
    return {
        "cpu": machine.processor(),
        "cores": machine.cores(),
        "system": f"{platform.system()} {platform.machine()}",
        "renderer": renderer,
        "software": is_software(renderer),
        **machine.versions("cardfx", "arcade", "numpy"),
    }
