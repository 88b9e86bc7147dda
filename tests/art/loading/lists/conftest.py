import pytest

from cardfx.art.loading.lists.card_list import read_card_list
from cardfx.art.loading.lists.options import ListOptions


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")

    def read(data, name="cards.csv", **options):
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return read_card_list(folder / name, ListOptions(**options))

    return read
