import os
import threading
from contextlib import nullcontext

import pytest

from cardfx.tools import output
from cardfx.tools.errors import UserError


@pytest.mark.parametrize("failure", [KeyboardInterrupt, RuntimeError])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, failure):
    path = tmp_path / "clip.gif"
    path.write_text("old")

    def write():
        with output.replacing(path) as draft:
            draft.write_text("half")
            raise failure

    with pytest.raises(failure):
        write()
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="needs links, modes and pipes")
class TestOnPosix:
    def test_a_link_and_a_mode_outlive_the_write(self, tmp_path):
        real, link = tmp_path / "real", tmp_path / "link"
        real.write_text("old")
        real.chmod(0o640)
        link.symlink_to(real)
        output.write_text(link, "new")
        assert link.is_symlink()
        assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o640)

    def test_a_pipe_is_written_to_and_not_replaced(self, tmp_path):
        os.mkfifo(pipe := tmp_path / "pipe")
        heard = []
        reader = threading.Thread(target=lambda: heard.append(pipe.read_text()), daemon=True)
        reader.start()
        output.write_text(pipe, "hello")
        reader.join(10)
        assert heard == ["hello"]
        assert pipe.is_fifo()


def test_the_longest_name_can_be_written(tmp_path):
    output.write_text(path := tmp_path / ("n" * 250 + ".json"), "é")
    assert path.read_bytes() == "é".encode()


@pytest.mark.parametrize(
    ("name", "cause"),
    [(".", "is a folder"), ("no/such.png", "no folder"), ("n" * 300, "cannot write")],
    ids=["folder", "missing", "long"],
)
def test_a_bad_place_is_refused_up_front(tmp_path, name, cause):
    with pytest.raises(UserError, match=cause):
        output.check_writable(tmp_path / name)


@pytest.mark.parametrize(("refusals", "written"), [(2, "clip.gif"), (99, "clip-3.gif")])
def test_a_file_held_open_is_waited_for_or_saved_beside(tmp_path, monkeypatch, refusals, written):
    for name in ("clip.gif", "clip-2.gif"):
        (tmp_path / name).write_text("old")
    real, tries = os.replace, iter(range(999))

    def replace(draft, target):
        if target.name == "clip.gif" and next(tries) < refusals:
            raise PermissionError
        real(draft, target)

    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr(output.time, "sleep", lambda _: None)
    with pytest.raises(UserError, match=f"saved .*{written}") if refusals > 2 else nullcontext():
        output.write_text(tmp_path / "clip.gif", "new")
    files = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert files == {"clip.gif": "old", "clip-2.gif": "old", written: "new"}


@pytest.mark.skipif(os.name != "nt", reason="only Windows locks a file that is open")
def test_a_viewer_on_windows_does_not_cost_the_new_file(tmp_path):
    (path := tmp_path / "clip.gif").write_text("old")
    with path.open(), pytest.raises(UserError, match="open in another program"):
        output.write_text(path, "new")
    assert (tmp_path / "clip-2.gif").read_text() == "new"
