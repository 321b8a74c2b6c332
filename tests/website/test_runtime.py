"""Getting the pinned files, here from a stand-in for npm."""

import hashlib
import os
import sys

import pytest

from hclust_teach.command import main
from hclust_teach.website.builder import runtime
from hclust_teach.website.builder.runtime import Pin, fetched

PIN = Pin("thing-1.0.tgz", hashlib.sha256(b"right\n").hexdigest())


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """Installs an npm that runs one line, alone on the PATH and with an empty cache."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(runtime, "user_cache_path", lambda name: tmp_path / name)

    def install(line):
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{line}\n")
        os.chmod(tmp_path / "npm", 0o755)

    return install


def test_without_npm_it_says_what_is_needed_and_writes_nothing(npm, tmp_path):
    with pytest.raises(SystemExit, match=r"--live needs npm.*Install Node\.js"):
        main(["course", str(tmp_path / "site"), "--live"])
    assert not (tmp_path / "site").exists()


def test_a_file_is_checked_and_then_kept_while_it_is_whole(npm, tmp_path):
    npm("echo wrong > thing-1.0.tgz")
    with pytest.raises(ValueError, match="hash differs"):
        fetched(PIN)
    npm('[ "$3" = thing@1.0 ] && echo right > thing-1.0.tgz')
    assert fetched(PIN) == b"right\n"
    npm("echo no network >&2")
    assert fetched(PIN) == b"right\n"
    (tmp_path / "hclust-teach" / PIN.file).write_text("damaged")
    with pytest.raises(ValueError, match=r"npm could not get thing-1\.0\.tgz.*no network"):
        fetched(PIN)


def test_without_pip_it_says_so_and_does_not_blame_the_network(npm, monkeypatch):
    monkeypatch.setitem(sys.modules, "pip", None)
    with pytest.raises(ValueError, match=r"--live needs pip.*-m ensurepip") as raised:
        fetched(runtime.WHEELS[0])
    assert "network" not in str(raised.value)
