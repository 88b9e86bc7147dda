"""Games in a browser. `export` builds a site on the desktop; `page` and `host` run in it."""
