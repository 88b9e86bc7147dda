"""`cardfx deck`: a report on a deck's files."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from cardfx.tools import display, output
from cardfx.tools.cli.console import complain, plain, saved
from cardfx.tools.cli.flags import flag
from cardfx.tools.errors import user_errors


def deck_command(
    path: Annotated[
        str,
        Argument(
            metavar="PATH", help="A folder, a zip, a packed sheet, an SVG or a resource handle."
        ),
    ],
    sheet: Annotated[Path | None, flag("Write a contact sheet of the cards.", "FILE.png")] = None,
    mapping: Annotated[
        Path | None, flag('A TOML or JSON file of faces and files, as in As = "001.png".', "FILE")
    ] = None,
) -> None:
    """Say what a deck's files are taken for, and what is missing or ignored."""
    if sheet is not None:
        output.check_writable(sheet, output.IMAGE_SUFFIXES)
    display.choose_backend()
    from cardfx.art.card_art import CardArt
    from cardfx.art.loading.contact_sheet import contact_sheet
    from cardfx.art.loading.deck_report import inspect_deck

    with user_errors():
        report = inspect_deck(path, mapping=mapping)
        print("\n".join(map(plain, str(report).splitlines())))
        if report.problems:
            complain(f"{path} will not load: {report.problems[0].splitlines()[0].rstrip(':')}")
            raise typer.Exit(1)
        if sheet is not None:
            art = CardArt.load(path, mapping=mapping)
            output.write_image(sheet, contact_sheet(art, by_suit=report.is_french))
            saved(sheet)
