import pytest
from PIL import Image

from cardfx import Table, TableView, World


def test_a_views_art_refuses_faces_and_gives_sizes(window):
    view = TableView(hands=1)
    view.art.add("gem", Image.new("RGBA", (48, 48), "red"), size=(48, 48), shape="oval")
    with pytest.raises(ValueError, match=r"state\['zones'\]\['hand 0'\]\[1\]: .*dragon"):
        view.table.restore({"zones": {"hand 0": ["As", "dragon"]}})
    assert len(view.world.cards) == 0

    view.table.restore({"zones": {"hand 0": [{"key": "g", "face": "gem"}, "gem"]}})
    server = Table(World())
    server.restore(view.table.snapshot())
    for table in (view.table, server):
        assert [(card.size, card.shape) for card in table.hands[0]] == [((48, 48), "oval")] * 2
