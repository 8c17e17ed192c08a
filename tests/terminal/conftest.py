import sys

# Windows has no POSIX terminal to run the game in.
collect_ignore_glob = ["*"] if sys.platform == "win32" else []
