"""Whatever is slow to work out from a record, kept in the index. Any thread or process may call.

A key should name all that its text depends on: a record's `digest`, say, and the method's version.
"""

from holecards.storage.files import database

_WAIT = 0.5  # seconds; the work that a lost turn would cost takes longer


def derived(key: str) -> str | None:
    """What was kept under the key, if the index still has it."""
    wanted = _blob(key)
    rows = database.select("SELECT * FROM derived WHERE key = ?", wanted, wait=_WAIT)
    texts = (_text(text) for found, text in rows if found == wanted)
    return next(texts, None)


def derived_under(prefix: str) -> dict[str, str]:
    """Every text whose key begins so."""
    first = _blob(prefix)
    statement = "SELECT * FROM derived WHERE key BETWEEN ? AND ?"
    rows = database.select(statement, first, first + b"\xff", wait=_WAIT)
    return {_text(key): _text(text) for key, text in rows if key.startswith(first)}


def keep_derived(key: str, text: str) -> None:
    database.store("derived", [(_blob(key), _blob(text))], _WAIT)


def _text(blob: bytes) -> str:
    return blob.decode(errors="surrogatepass")


def _blob(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
