"""The commands."""

import sys

INTERRUPTED = 130


def main() -> None:
    try:
        from holecards.cli.entry import run  # takes long enough for a Ctrl+C to land in it

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
