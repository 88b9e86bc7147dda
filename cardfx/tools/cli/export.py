"""The flags of `cardfx export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cardfx.tools.cli.flags import flag


def export_command(
    name: Annotated[
        str,
        Argument(
            metavar="SCENE",
            help="path/to/game.py[:View], module:View, an example's name or gallery.",
            show_default=False,
        ),
    ],
    path: Annotated[Path | None, flag("A folder, or a .zip.", "PATH", "--output", "-o")] = None,
    serve: Annotated[bool, Option("--serve", help="Show it on 127.0.0.1.")] = False,
    runtime: Annotated[Path | None, flag("Take the runtime from here, offline.", "DIR")] = None,
    include: Annotated[list[str] | None, flag("More files; may be repeated.", "PATTERN")] = None,
    exclude: Annotated[list[str] | None, flag("Files to leave out; likewise.", "PATTERN")] = None,
    title: Annotated[str | None, flag("The page's, in place of the window's.", "TEXT")] = None,
) -> None:
    """Make a static site that plays a game in a browser."""
    from cardfx.web.export.command import export

    export(
        name,
        path,
        serve=serve,
        runtime=runtime,
        include=include or [],
        exclude=exclude or [],
        title=title,
    )
