"""Plug-ins written on the spot, and ways to watch their processes."""

import os
import subprocess
import textwrap
import time
from pathlib import Path

from tests.systems import WINDOWS

MISBEHAVING = Path(__file__).parents[1] / "data" / "plugins" / "misbehaving.py"

_BOT = """\
import itertools, os, random, subprocess, sys, threading
from pathlib import Path
from holecards import *

HERE = Path(__file__).parent

def sign_in(pid=None):
    (HERE / f"{{pid or os.getpid()}}.pid").touch()

{top}

class Bot:
    def __init__(self, rng):
        self.rng = rng
        self.moves = 0

    def choose(self, view):
        self.moves += 1
{choose}
"""

_NAME_THE_WORKER = """\
import os, sys
if "holecards.arena.worker" in sys.orig_argv:
    os.environ["WORKER"] = str(os.getpid())
"""


def misbehaving(name):
    return f"{MISBEHAVING}:{name}"


def write_bot(folder, choose="return view.legal[0]", top="", name="bot"):
    """The label of a new file bot. It may call `sign_in()` to leave its process id in `folder`."""
    body = textwrap.indent(textwrap.dedent(choose), " " * 8)
    path = folder / f"{name}.py"
    path.write_text(_BOT.format(top=textwrap.dedent(top), choose=body), encoding="utf-8")
    return f"{path}:Bot"


def tell_bots_their_worker(folder, monkeypatch):
    """Its id is their variable WORKER. In a venv on Windows, their parent is only a launcher."""
    (folder / "sitecustomize.py").write_text(_NAME_THE_WORKER)
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)


def signed_in(folder):
    return [int(path.stem) for path in folder.glob("*.pid")]


def is_running(pid):
    if WINDOWS:
        import _winapi

        try:
            process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
        except OSError:
            return False
        # In a venv it ends just after its launcher, which is what the game waits for.
        return _winapi.WaitForSingleObject(process, 5000) == _winapi.WAIT_TIMEOUT
    listing = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return listing.stdout.strip()[:1] not in ("", "Z")


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


def wait_until_all_have_ended(folder):
    assert signed_in(folder)
    wait_until(lambda: not any(map(is_running, signed_in(folder))))
