import sys
from contextlib import suppress

import pytest

WINDOWS = sys.platform == "win32"


def not_on_windows(what_it_needs):
    return pytest.mark.skipif(WINDOWS, reason=f"it needs {what_it_needs}")


def make_link(link, target):
    """Windows makes links only in Developer Mode, and Wine 8 only pretends to."""
    with suppress(OSError if WINDOWS else ()):
        link.symlink_to(target)
    if not link.is_symlink():
        pytest.skip("this system makes no links")
