import sys

import pytest

WINDOWS = sys.platform == "win32"


def not_on_windows(what_it_needs):
    return pytest.mark.skipif(WINDOWS, reason=f"it needs {what_it_needs}")
