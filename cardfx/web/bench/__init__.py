"""Measures exported games in Chromium: ``python -m cardfx.web.bench``. It needs Playwright."""
