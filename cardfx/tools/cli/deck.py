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
    path: Annotated[str, Argument(metavar="PATH", help="A folder, a zip or a resource handle.")],
    sheet: Annotated[Path | None, flag("Write a contact sheet of the cards.", "FILE.png")] = None,
) -> None:
    """Say what a deck's files are taken for, and what is missing or ignored."""
    if sheet is not None:
        output.check_writable(sheet, output.IMAGE_SUFFIXES)
    display.choose_backend()
    from cardfx.art.card_art import CardArt
    from cardfx.art.loading.deck_report import contact_sheet, inspect_deck

    with user_errors():
        survey = inspect_deck(path)
        print("\n".join(map(plain, str(survey).splitlines())))
        if survey.problems:
            complain(f"{path} will not load: {survey.problems[0]}")
            raise typer.Exit(1)
        if sheet is not None:
            output.write_image(sheet, contact_sheet(CardArt.load(path)))
            saved(sheet)
