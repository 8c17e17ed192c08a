"""Plays a round with whichever installation HOLECARDS_COMMAND names, away from the checkout."""

import tempfile

from tests.terminal.terminal import COMMAND, terminal

if __name__ == "__main__":
    arguments = [
        "--lang",
        "it",
        "play",
        "--players",
        "Ann,bot:hard",
        "--seed",
        "1",
        "--target",
        "1",
    ]
    with (
        tempfile.TemporaryDirectory() as folder,
        terminal(*arguments, HOLECARDS_HOME=f"{folder}/home", LC_ALL="C.UTF-8") as game,
    ):
        game.sees("bussa")
        game.send("ky")
        game.sees("vince la partita")
        game.send("\x11")
        assert game.exit_status() == 0
    print(f"{COMMAND} plays")
