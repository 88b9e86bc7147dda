"""Where PyInstaller finds cardfx's hook. It asks through the `pyinstaller40` entry point."""

from importlib import resources


def hook_dirs() -> list[str]:
    return [str(resources.files("cardfx.resources") / "pyinstaller")]
