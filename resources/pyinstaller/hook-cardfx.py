"""PyInstaller's hook for cardfx: its lazily imported modules, shaders, themes and timings.

The fonts that cardfx letters with are Arcade's, and Arcade's own hook collects them.
"""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

# A game that uses the tools or the examples imports them by name; others need not carry them.
_LEFT_OUT = ("cardfx.__main__", "cardfx.examples", "cardfx.testing", "cardfx.tools", "cardfx.web")

hiddenimports = [
    "cardfx.resources",
    *collect_submodules("attrs"),  # which it imports only when they are touched
    *collect_submodules("cardfx", filter=lambda name: not name.startswith(_LEFT_OUT)),
]
datas = collect_data_files("cardfx.resources")
