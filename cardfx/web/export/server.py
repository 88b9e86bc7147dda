"""Serves a site from memory, to this machine alone."""

from __future__ import annotations

import contextlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from cardfx.web.export.packs import Files

_USUAL_PORT = 8000  # a browser keeps saves by port, so the same one is best
_TYPES = {".html": "text/html; charset=utf-8", ".js": "text/javascript"}


def make_server(site: Files, port: int = _USUAL_PORT) -> ThreadingHTTPServer:
    """A server on 127.0.0.1 that has only these files. If the port is taken, it takes another."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            name = urlsplit(self.path).path.removeprefix("/") or "index.html"
            if name not in site:
                self.send_error(404)
                return
            self.send_response(200)
            kind = _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(site[name])))
            self.end_headers()
            with contextlib.suppress(ConnectionError):
                self.wfile.write(site[name])

        def log_message(self, *_: object) -> None:
            pass

    try:
        return ThreadingHTTPServer(("127.0.0.1", port), Handler)
    except OSError:
        return ThreadingHTTPServer(("127.0.0.1", 0), Handler)
