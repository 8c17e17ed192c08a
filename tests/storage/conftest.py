"""Disks that really refuse, also when the tests run as root, and a count of what is read."""

import os
import tempfile
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import pytest

from holecards.storage.index import survey

NOBODY = 65534


@pytest.fixture
def disk_full_at():
    """Within the block, the system stops any write that takes a file past so many bytes."""
    resource = pytest.importorskip("resource")

    @contextmanager
    def limited(size):
        soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, hard))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))

    return limited


@pytest.fixture
def plain_home(monkeypatch):
    """A game folder, and a user whom its permissions bind."""
    if not hasattr(os, "seteuid"):
        pytest.skip("needs POSIX permissions")
    for module in ("holecards.storage.settings.editor", "sqlite3"):
        import_module(module)  # that user may not reach the source
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        with tempfile.TemporaryDirectory(dir="/tmp") as folder:
            monkeypatch.setenv("HOLECARDS_HOME", folder)
            yield Path(folder)
    finally:
        os.seteuid(user)


@pytest.fixture
def reads(monkeypatch):
    """The records that the archive has opened."""
    paths = []
    read_record = survey.read_record

    def counted(path, **options):
        paths.append(path)
        return read_record(path, **options)

    monkeypatch.setattr(survey, "read_record", counted)
    return paths
