"""`cardfx bench`: the same work, taken in turns by cardfx and its peers, against the targets."""

from __future__ import annotations

import importlib
import importlib.metadata
import json
import pkgutil
import platform
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardfx.common.drivers import is_software
from cardfx.common.validation import shown, suggest, whole
from cardfx.tools import bench, display, machine, output
from cardfx.tools.bench import report
from cardfx.tools.bench.child import find_baseline
from cardfx.tools.bench.gsap import gsap_versions
from cardfx.tools.bench.results import SECTIONS, Results, Section
from cardfx.tools.console import console, plain
from cardfx.tools.errors import UserError, user_errors
from cardfx.tools.profile.profile_report import check_plot

if TYPE_CHECKING:
    import arcade

SIZES = (52, 1000, 10_000, 100_000)
_MOST_CARDS = 200_000  # the peers need gigabytes beyond it
_FIRST = (".engine", ".frames")  # the modules with the headline figures


def load_sections() -> dict[str, Section]:
    """Every benchmark. Their modules cannot be imported until Arcade has its backend."""
    display.load_arcade()
    for module in pkgutil.walk_packages(bench.__path__, f"{bench.__name__}."):
        importlib.import_module(module.name)
    modules = {name: each.run.__module__ for name, each in SECTIONS.items()}
    names = sorted(modules, key=lambda name: (not modules[name].endswith(_FIRST), modules[name]))
    return {name: SECTIONS[name] for name in names}


def run_bench(
    *,
    sizes: Iterable[int] = SIZES,
    only: Iterable[str] = (),
    gsap: Path | None = None,
    against: Path | None = None,
    json_path: Path | None = None,
    plot_path: Path | None = None,
) -> Results:
    """Measure, print and save. A missed target is reported, and is no error.

    Args:
        sizes: Numbers of cards. Sections with a size of their own shrink to the largest of these,
            and are then held to no target.
        only: Names of `SECTIONS`; if empty, all but the very long ones.
        gsap: A folder that holds `node_modules/gsap`.
        against: A Python that has another version of cardfx, to compare the examples with.
        json_path: Where to save the figures and targets.
        plot_path: Where to draw them.
    """
    with user_errors():
        counts = {whole("each of --sizes", size, 1, _MOST_CARDS) for size in sizes}
    if not counts:
        raise UserError("--sizes needs at least one number of cards")
    sections = load_sections()
    chosen = [name.strip() for names in only for name in names.split(",")]
    for name in chosen:
        if name not in sections:
            hint = suggest(name, sections)
            raise UserError(f"there is no benchmark {shown(name)}{hint}")
    if json_path is not None:
        output.check_writable(json_path)
    if plot_path is not None:
        check_plot(plot_path)
    versions = {} if gsap is None else gsap_versions(gsap)
    baseline = None if against is None else find_baseline(against)

    window = display.current_window() or display.open_window()
    results = Results(tuple(sorted(counts)), gsap, baseline, machine=_machine(window) | versions)
    screen = console()
    screen.print(plain("; ".join(report.machine_lines(results)[:2])), soft_wrap=True)
    for name, (title, benchmark, by_default) in sections.items():
        if name in chosen or (by_default and not chosen):
            results.section = name
            benchmark(results)
            window.ctx.gc()
            report.print_section(screen, results, title)
    report.print_targets(screen, results)
    if json_path is not None:
        output.write_text(json_path, json.dumps(results.as_json(), indent=2) + "\n")
    if plot_path is not None:
        from cardfx.tools.bench.plot import write_plot

        write_plot(plot_path, results)
    return results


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
