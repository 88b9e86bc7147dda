"""Freeze game.py with PyInstaller, run it headless, and compare its picture with Python's.

Run it where cardfx (not editable) and PyInstaller are installed. It needs Linux with EGL.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageChops, ImageStat


def main():
    env = {**os.environ, "ARCADE_HEADLESS": "1", "PYGLET_AUDIO": "silent"}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(Path(__file__).with_name("game.py"), folder)

        def run(*command):
            subprocess.run(command, cwd=folder, env=env, check=True)

        run(sys.executable, "game.py", "plain.png")
        run(sys.executable, "-m", "PyInstaller", "--log-level=WARN", "game.py")
        run(folder / "dist/game/game", "frozen.png")

        with Image.open(folder / "plain.png") as plain, Image.open(folder / "frozen.png") as frozen:
            if max(ImageStat.Stat(plain).stddev) < 10:
                sys.exit("the game drew next to nothing, even unfrozen")
            if (box := ImageChops.difference(plain, frozen).getbbox()) is not None:
                sys.exit(f"the frozen game draws differently, within {box}")
        size = sum(path.lstat().st_size for path in (folder / "dist").rglob("*"))
    print(f"The frozen game ({size / 1e6:.0f} MB) draws exactly what Python does.")


if __name__ == "__main__":
    main()
