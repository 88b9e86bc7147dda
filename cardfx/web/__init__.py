"""Games in a browser. `export` builds a site on the desktop; `page` and `host` run in it."""

PAINTED = "/painted"
"""The folder, in the browser, of what was painted at export."""
