"""Tab, in the real shells. A shell that is not installed is skipped."""

import os
import shutil
from pathlib import Path

import pytest

from tests.terminal.terminal import COMMAND, terminal

# Each shell's arguments, and how it loads the script. Then `holecards` only prints its arguments.
SHELLS = {
    "bash": (
        ["--norc", "-i"],
        'eval "$(_HOLECARDS_COMPLETE=bash_source holecards)"',
    ),
    "zsh": (
        ["-f", "-i"],
        'autoload compinit; compinit -uD; eval "$(_HOLECARDS_COMPLETE=zsh_source holecards)"',
    ),
    "fish": (
        ["--no-config", "--private", "-i"],
        "_HOLECARDS_COMPLETE=fish_source holecards | source",
    ),
}
PRINTS_ARGUMENTS = f"""#!/bin/sh
[ -z "$_HOLECARDS_COMPLETE" ] || exec '{COMMAND}'
printf '<%s>' "$@"
"""


@pytest.mark.parametrize("name", SHELLS)
def test_a_path_and_a_list_of_players_are_completed_as_one_word(name, tmp_path):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    home = tmp_path / "Application Support" / "Jürgen's (old) $cards, a\\b"
    record = home / "matches" / "2026-01-01.jsonl"
    record.parent.mkdir(parents=True)
    record.touch()
    (home / "settings.toml").write_text("ascii = true\n")  # which must not respell a path
    stand_in = Path(tmp_path, "holecards")
    stand_in.write_text(PRINTS_ARGUMENTS)
    stand_in.chmod(0o755)
    arguments, loading = SHELLS[name]
    variables = {"HOLECARDS_HOME": str(home), "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    with terminal(*arguments, command=name, folder=tmp_path, HISTFILE="", **variables) as shell:
        shell.send(f"{loading}; holecards loaded\r")
        shell.until(lambda: "<loaded>" in shell.written)
        for typed, completed in {
            "replay 2026": f"<replay><{record}>",
            f"check {tmp_path}/Application\\ S": f"<check><{record}>",
            "play --players Ann,bot:ea": "<play><--players><Ann,bot:easy>",
        }.items():
            shell.send(f"holecards {typed}\t\r")
            shell.until(lambda whole=completed: whole in shell.written)
