"""The manual's examples and tables, checked against the code."""

import re
import tomllib
from pathlib import Path

import pytest

import holecards
from holecards.bots.plugins.sources import ENTRY_POINT_GROUP
from holecards.cli.entry import run

PLUGINS = (Path(__file__).parents[2] / "docs" / "plugins.md").read_text(encoding="utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", PLUGINS, re.DOTALL)[1]


def names(text):
    return re.findall(r"`(\w+)`", text)


def test_the_example_bot_plays_in_the_arena_as_shown(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("shedder.py").write_text(block("python"))
    command, shown = block("console").split("\n", 1)
    assert run(command.removeprefix("$ holecards").split()) == 0
    assert capsys.readouterr().out == shown


def test_the_example_entry_point_is_in_our_group():
    assert ENTRY_POINT_GROUP in tomllib.loads(block("toml"))["project"]["entry-points"]


def test_every_field_of_the_view_is_described():
    section = PLUGINS.split("## The view")[1].split("###")[0]
    assert set(re.findall(r"^\| `(\w+)`", section, re.M)) == set(holecards.SeatView.model_fields)


@pytest.mark.parametrize("name", holecards.__all__)
def test_every_public_name_is_described_with_its_keys(name):
    assert name in names(PLUGINS.split("## What is public")[1])
    fields = getattr(getattr(holecards, name), "model_fields", {})
    if "type" in fields:
        kind, keys = re.search(rf"^\| `{name}` \| `(\w+)` \|(.*?)\|", PLUGINS, re.M).groups()
        assert (kind, ["type", *names(keys)]) == (fields["type"].default, list(fields))
