"""Declaring a command's flags, so that all of the help looks alike."""

from typing import Any

from typer import Option


def flag(text: str, metavar: str, *names: str) -> Any:
    """A flag that takes a value, and whose default the help leaves out."""
    return Option(*names, help=text, metavar=metavar, show_default=False)


def scene_flag(text: str, metavar: str) -> Any:
    """One of the flags that every command with a scene takes."""
    return Option(help=text, metavar=metavar, show_default=False, rich_help_panel="Scene")
