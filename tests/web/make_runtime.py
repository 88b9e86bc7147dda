"""Fills a folder for `--runtime` through pip and npm, so that it works behind any package cache.

Pyodide's own Pillow is in neither, so another is built. What the folder has already is kept.
"""

import subprocess
import sys
from pathlib import Path

from cardfx.web.export.runtime import PINS, PYTHON, local_runtime

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
missing = {
    name: pin.file_name for name, pin in PINS.items() if not (folder / pin.file_name).exists()
}
commands = []
if missing.pop("pillow", None) and not any(folder.glob("pillow-*.whl")):
    commands.append(["bash", Path(__file__).with_name("build_pillow.sh"), folder])
if tarball := missing.pop("pyodide", None):
    package = tarball.removesuffix(".tgz").replace("-", "@")
    commands.append(["npm", "pack", "--silent", "--pack-destination", folder, package])
if missing:
    platform = PINS["numpy"].file_name.removesuffix(".whl").rpartition("-")[2]
    options = f"-q --no-deps --only-binary=:all: --python-version {PYTHON} --platform {platform}"
    wheels = ["==".join(wheel.split("-")[:2]) for wheel in missing.values()]
    commands.append(
        [sys.executable, "-m", "pip", "download", *options.split(), "-d", folder, *wheels]
    )
running = [subprocess.Popen(command) for command in commands]
if failed := [process.args for process in running if process.wait()]:
    sys.exit(f"failed: {failed}")
local_runtime(folder)
