"""Running every check, and printing the report line by line, in case the driver crashes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from cardfx.art.theme import Theme
from cardfx.tools import display, output
from cardfx.tools.check import checks
from cardfx.tools.check.reference_view import CANVAS
from cardfx.tools.check.scenes import SCENES
from cardfx.tools.console import plain, saved
from cardfx.tools.filmstrip import Filmstrip


def run_checks(sheet_path: Path | None = None) -> bool:
    """Print the report, and save the scenes as drawn if there is a path. True if all is well."""
    window = display.current_window() or display.open_window(CANVAS)
    sheet = Filmstrip(len(SCENES), CANVAS)

    def scenes() -> Iterator[checks.Result]:
        for name, scene in SCENES.items():
            result, image = checks.check_scene(name, scene)
            if image is not None:
                sheet.add(image, f"{result.subject}: {result.verdict}")
            yield result

    for name, value in checks.describe_machine(window).items():
        print(plain(f"{name:<10}{value}"), flush=True)
    failures = (
        _print_section("Limits", checks.check_limits())
        + _print_section("Shaders", checks.check_shaders(window))
        + _print_section("Scenes", scenes())
        + _print_section("Fonts", checks.check_fonts(Theme().font))
    )
    if failures:
        print(f"\n{failures} failed. Please paste all of this into a bug report.")
    else:
        print("\nAll is well.")
    if sheet_path is not None:
        output.write_image(sheet_path, sheet.image)
        saved(sheet_path)
    return not failures


def _print_section(title: str, results: Iterable[checks.Result]) -> int:
    """Returns the number of failures."""
    print(f"\n{title}", flush=True)
    failures = 0
    for verdict, subject, details in results:
        failures += verdict == "FAILED"
        lines = [f"  {verdict:<8}{subject}", *(f"{'':12}{detail}" for detail in details)]
        print("\n".join(map(plain, lines)), flush=True)
    return failures
