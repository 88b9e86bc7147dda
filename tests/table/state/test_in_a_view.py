import pytest
from PIL import Image

from cardfx import CardArt, History, Table, TableView, World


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


@pytest.mark.parametrize("shoe", [True, False])
def test_a_game_with_no_playing_cards_can_be_undone(window, tmp_path, shoe):
    (tmp_path / "cards.csv").write_text("title,count\nImp,2\nJoker,1\n")
    table = TableView(art=(art := CardArt.load(tmp_path / "cards.csv")), shoe=shoe).table
    table.deck.fill(art.deck())
    history = History(table)
    table.deal(2)
    history.undo()
    assert table.deck.cards.face == ["Imp", "Imp", "Joker"]
    with pytest.raises(ValueError, match=r"state\['stock'\]\[1\]: .*Elf"):
        table.restore({"stock": ["Imp", "Elf"]})
