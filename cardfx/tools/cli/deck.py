"""`cardfx deck`: a report on a deck's files, or on a card list."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from cardfx.tools import display, output
from cardfx.tools.cli.flags import flag
from cardfx.tools.console import complain, plain, saved
from cardfx.tools.errors import UserError, user_errors


def deck_command(
    path: Annotated[
        str,
        Argument(metavar="PATH", help="A folder, a zip, a packed sheet, an SVG, or a card list."),
    ],
    sheet: Annotated[Path | None, flag("Write a contact sheet of the cards.", "FILE.png")] = None,
    mapping: Annotated[
        Path | None, flag('A TOML or JSON file of faces and files, as in As = "001.png".', "FILE")
    ] = None,
    column: Annotated[
        list[str] | None, flag("A list's column for a part; may be repeated.", "PART=HEADER")
    ] = None,
    language: Annotated[str | None, flag("Show columns such as title_ja.", "CODE")] = None,
    worksheet: Annotated[
        list[str] | None, flag("A workbook's sheet to read; may be repeated.", "NAME")
    ] = None,
    encoding: Annotated[str | None, flag("A text file's, such as cp1251.", "NAME")] = None,
) -> None:
    """Say how a deck's files or a card list's columns are read, and what is wrong with them."""
    for pair in column or ():
        if "=" not in pair:
            raise UserError(f"--column takes a part and a header, as text=Rules, not {pair!r:.60}")
    columns = {part: name or None for part, name in (pair.split("=", 1) for pair in column or ())}
    if sheet is not None:
        output.check_writable(sheet, output.IMAGE_SUFFIXES)
    display.choose_backend()
    from cardfx.art.card_art import CardArt
    from cardfx.art.loading.lists.options import ListOptions
    from cardfx.art.loading.loader import is_card_list
    from cardfx.art.loading.reports.contact_sheet import contact_sheet
    from cardfx.art.loading.reports.deck_report import inspect_deck
    from cardfx.art.loading.reports.list_report import ListReport, inspect_list

    with user_errors():
        options = ListOptions(columns, worksheet or None, encoding, language)
        is_list = is_card_list(path, mapping, options.given())
        report = inspect_list(path, options) if is_list else inspect_deck(path, mapping=mapping)
        # A picture that the deck passes over is never opened, but it is still the user's art.
        if sheet is not None and sheet.exists():
            in_deck = sheet.resolve().is_relative_to(Path(path).expanduser().resolve())
            if in_deck or (isinstance(report, ListReport) and report.names_picture(sheet)):
                raise UserError(f"cannot write {sheet}: it is the deck's own; choose another name")
        print("\n".join(map(plain, str(report).splitlines())))
        # A list's sheet shows its faulty rows too, as that is how they are found.
        if sheet is not None and (is_list or not report.problems):
            if isinstance(report, ListReport):
                image = contact_sheet(report.art(), by_suit=False)
            else:
                image = contact_sheet(CardArt.load(path, mapping=mapping), by_suit=report.is_french)
            output.write_image(sheet, image)
            saved(sheet)
        if report.problems:
            complain(f"{path} will not load: {report.problems[0].splitlines()[0].rstrip(':')}")
            raise typer.Exit(1)
