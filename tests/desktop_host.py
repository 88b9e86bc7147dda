"""Runs a game in a real window, and answers questions about it on standard output.

Each line of standard input is a Python expression, evaluated between frames in the game's globals.
"""

import json
import queue
import sys
import threading
from pathlib import Path

import arcade
import pyglet

questions = queue.Queue()
scope = {"__name__": "__main__", "arcade": arcade}


def listen():
    for line in sys.stdin:
        questions.put(line)


def answer(_dt):
    while not questions.empty():
        window = arcade.get_window()
        value = eval(questions.get(), scope | {"window": window, "view": window.current_view})
        print("answer", json.dumps(value, default=str), flush=True)


threading.Thread(target=listen, daemon=True).start()
pyglet.clock.schedule_interval(answer, 1 / 60)
exec(compile(Path(sys.argv[1]).read_text("utf-8"), sys.argv[1], "exec"), scope)
