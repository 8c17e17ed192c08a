"""Figures that can always be worked out again. A cache that is in any way amiss is an empty one."""

import json
import zlib
from contextlib import suppress
from typing import Any

from holecards.storage.files.disk import open_regular, write_atomically
from holecards.storage.files.places import cache_folder

# Raise this whenever what is cached changes its shape or its meaning.
VERSION = 4


def load_cache(name: str) -> dict[str, Any]:
    with suppress(OSError), open_regular(cache_folder() / name) as file:
        seal, body = file.readline(), file.read()
        if seal == _seal(body):
            return dict(json.loads(body))
    return {}


def save_cache(name: str, entries: dict[str, Any]) -> None:
    body = json.dumps(entries, separators=(",", ":")).encode()
    with suppress(OSError):
        write_atomically(cache_folder() / name, _seal(body) + body, durable=False)


def _seal(body: bytes) -> bytes:
    return f"holecards cache {VERSION} {zlib.crc32(body):08x}\n".encode()
