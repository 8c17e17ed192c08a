"""Reading that cannot hang, and writing that cannot leave half a file."""

import codecs
import errno
import os
import shutil
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path
from threading import Thread
from typing import BinaryIO, NamedTuple, TypeVar

from holecards.storage.files.faults import ContentError, os_error
from holecards.words.i18n import _

Result = TypeVar("Result")

MEGABYTE = 1_000_000
_TRIES, _PAUSE = 50, 0.01


def open_regular(path: Path) -> BinaryIO:
    _require_regular(path)
    return _patiently(lambda: path.open("rb"))


def read_at_most(file: BinaryIO, megabytes: int) -> bytes:
    size = os.fstat(file.fileno()).st_size
    if size > megabytes * MEGABYTE:
        raise ContentError(_("The file is larger than {limit} MB.").format(limit=megabytes))
    return file.read(size)


def dated_path(folder: Path, moment: datetime, suffix: str) -> Path:
    """A name that sorts by date, and that no other copy of the game will pick."""
    return folder / f"{moment:%Y-%m-%d-%H%M%S}-{os.urandom(4).hex()}{suffix}"


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Afterwards the file is all new or all old. Links to it and its permissions are kept."""
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    require_writable(target)
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # a new file, or a disk that knows no permissions
                shutil.copymode(target, draft)
            file.write(data)
            if durable:
                file.flush()
                _sync(file.fileno())
        _patiently(partial(draft.replace, target))
    finally:
        with suppress(OSError):
            draft.unlink()
    if durable:
        _sync_folder(target.parent)


def append_whole(path: Path, data: bytes) -> None:
    """Add all of the data and wait until it is on the disk, or raise and add none of it."""
    with path.open("r+b", buffering=0) as file:
        end = file.seek(0, os.SEEK_END)
        try:
            while data:
                data = data[file.write(data) :]
            _sync(file.fileno())
        except OSError:
            with suppress(OSError):
                file.truncate(end)
            raise


def back_up(path: Path, data: bytes) -> None:
    """Keep the data as `NAME.bak`, or as `NAME.2.bak` and so on if that holds something else."""
    for number in count(1):
        backup = path.with_name(f"{path.name}.bak" if number == 1 else f"{path.name}.{number}.bak")
        if not os.path.lexists(backup):
            write_atomically(backup, data)
            return
        if backup.is_file() and backup.stat().st_size == len(data) and backup.read_bytes() == data:
            return


def require_writable(path: Path) -> None:
    """A rename would replace a read-only file without asking, so this asks."""
    with suppress(FileNotFoundError):
        _require_regular(path)
        _patiently(lambda: path.open("r+b")).close()


def _require_regular(path: Path) -> None:
    """A pipe or a device is refused unopened, since it may never answer."""
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):
        raise os_error(errno.EISDIR if stat.S_ISDIR(mode) else errno.ESPIPE)


def _patiently(attempt: Callable[[], Result]) -> Result:
    """Windows refuses a file that another program has open, which is seldom for long."""
    for _try in range(_TRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return attempt()
        time.sleep(_PAUSE)
    return attempt()


def _sync(descriptor: int) -> None:
    """On macOS `fsync` stops at the drive's cache. Emptying that is too slow to wait for."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        def empty_the_cache(own: int) -> None:
            with suppress(OSError), open(own, "rb") as file:
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)

        Thread(target=empty_the_cache, args=[os.dup(descriptor)], name="full sync").start()


def _sync_folder(folder: Path) -> None:
    """A new name survives a power cut only once its folder is on the disk too."""
    with suppress(OSError):  # Windows and some network disks cannot do this
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


BYTE_ORDER_MARK = "\ufeff"

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")


class Decoded(NamedTuple):
    text: str  # with "\n" for every line ending
    ends_abruptly: bool  # inside a character, or in the zeros that a power cut can leave


def decode(data: bytes) -> Decoded:
    encoding = _encoding_of(data)
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        text = decoder.decode(data)
    except UnicodeDecodeError as error:
        before = _with_plain_line_ends(data[: error.start].decode(encoding, "replace"))
        raise ContentError(
            _("This is not UTF-8 text. If you edited the file, save it again as UTF-8."),
            line=before.count("\n") + 1,
        ) from None
    undecoded, _flags = decoder.getstate()
    return Decoded(
        _with_plain_line_ends(text.lstrip(BYTE_ORDER_MARK).rstrip("\0")),
        ends_abruptly=bool(undecoded) or text.endswith("\0"),
    )


def _encoding_of(data: bytes) -> str:
    """Without a mark, the zeros in the first character tell: our files all begin in ASCII."""
    for encoding in _WIDE_ENCODINGS:
        first = data[:4].decode(encoding, "replace")[:1]
        if first == BYTE_ORDER_MARK or "\0" < first < "\x7f":
            return encoding
    return "utf-8"


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
