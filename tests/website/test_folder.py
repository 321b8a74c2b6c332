"""A build that stops half way."""

import pytest

from hclust_teach.website.builder import folder
from hclust_teach.website.builder.folder import LIST, write_site


def contents(site):
    found = (path for path in site.rglob("*") if path.is_file() and path.name != LIST)
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in found}


@pytest.mark.parametrize("earlier", [{}, {"a.png": b"0", "c.png": b"0", "gone.png": b"0"}])
@pytest.mark.parametrize("stop", ["a.png", "b.png", "c.png"])
def test_the_next_build_knows_what_an_interrupted_one_wrote(earlier, stop, tmp_path, monkeypatch):
    def write_until_stopped(path, data, write=folder._write):
        if path.name == stop:
            raise KeyboardInterrupt
        write(path, data)

    if earlier:
        write_site(tmp_path, earlier)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(folder, "_write", write_until_stopped)
        write_site(tmp_path, {"a.png": b"1", "files/b.png": b"1", "c.png": b"1"})
    write_site(tmp_path, last := {"a.png": b"2", "c.png": b"2"})
    assert contents(tmp_path) == last and not (tmp_path / "files").exists()


def test_a_build_that_failed_on_a_file_in_its_way_goes_on_once_that_is_moved(tmp_path):
    (tmp_path / "files").write_text("mine")
    with pytest.raises(ValueError, match="can't be made"):
        write_site(tmp_path, {"a.png": b"1", "b.png": b"1", "files/c.png": b"1"})
    (tmp_path / "files").unlink()
    write_site(tmp_path, last := {"a.png": b"2", "files/c.png": b"2"})
    assert contents(tmp_path) == last
