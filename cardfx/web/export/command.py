"""The steps of `cardfx export`, and what it prints."""

from __future__ import annotations

import contextlib
from pathlib import Path

import attrs

from cardfx.tools.console import complain, plain
from cardfx.tools.errors import UserError
from cardfx.tools.scenes.source import find_source
from cardfx.web.export import site
from cardfx.web.export.game import Game, gather
from cardfx.web.export.runtime import download_runtime, local_runtime
from cardfx.web.export.server import make_server

_MOST_NAMED = 8  # of the files that were left out


def export(
    scene: str,
    path: Path | None,
    *,
    serve: bool,
    runtime: Path | None,
    include: list[str],
    exclude: list[str],
    title: str | None,
) -> None:
    source = find_source(scene)
    if path is None and not serve:
        raise UserError("say where the site goes, with -o FOLDER or -o FILE.zip, or add --serve")
    if path is not None:
        site.check_output(path)
    given = None if runtime is None else local_runtime(runtime)
    private = [each for each in (path if path and site.is_zip(path) else None, runtime) if each]
    game = gather(source, include, private, exclude)
    game = attrs.evolve(game, title=title or game.title)
    if path is not None and any(path.resolve() in (game.root / f).parents for f in game.files):
        raise UserError(f"cannot write {path}: the game's own files are in it; name a new folder")
    files = site.build(game, given or download_runtime())
    _report(game)
    if path is not None:
        site.write(files, path)
        print(plain(f"Saved {path} ({sum(map(len, files.values())) / 1e6:.1f} MB)"))
    if serve:
        with make_server(files) as server, contextlib.suppress(KeyboardInterrupt):
            print(f"Play it at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops)", flush=True)
            server.serve_forever()


def _report(game: Game) -> None:
    print(plain(f"{game.title} takes these files, which anyone who plays it can read:"))
    for path, content in game.files.items():
        print(plain(f"  {len(content):>11,}  {path}"))
    print(f"and these packages: {', '.join(sorted(game.packages))}")
    if left_out := game.left_out:
        more = f" and {len(left_out) - _MOST_NAMED:,} more" * (len(left_out) > _MOST_NAMED)
        names = ", ".join(left_out[:_MOST_NAMED])
        print(plain(f"Left out, as nothing names them: {names}{more}. --include adds files."))
    if game.examples_left_out:
        print(f"Left out, as a browser cannot run it: {', '.join(game.examples_left_out)}")
    for warning in game.warnings:
        complain(warning)
