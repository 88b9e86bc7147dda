import pytest


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    """Keep the examples' saved games out of the user's own folder."""
    monkeypatch.setenv("CARDFX_SAVES", str(tmp_path / "saves"))
    return tmp_path / "saves"
