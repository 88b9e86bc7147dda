import pytest


@pytest.fixture(autouse=True)
def _own_saves(saves):
    """No example finds the save of another test."""
