"""A small neural network that judges a described move. `tools/training/train.py` trains it.

It works in whole numbers, so that it judges exactly alike on every machine.
"""

import json
from collections.abc import Sequence
from functools import cache
from operator import mul
from pathlib import Path
from typing import NamedTuple

from holecards.bots.network.features import FEATURES

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
ONE = 256  # a weight is a multiple of 1/ONE


class Network(NamedTuple):
    inputs: list[list[list[int]]]  # by feature and its value, what it adds to the first layer
    hidden: list[list[int]]  # by unit of the second layer, its weights on the first
    biases: list[int]
    output: list[int]

    def judge(self, description: Sequence[int]) -> float:
        """What the mover can expect of the round, on the scale of `Stakes`."""
        rows = [
            by_value[max(0, min(value, len(by_value) - 1))]
            for by_value, value in zip(self.inputs, description, strict=True)
        ]
        first = [max(0, sum(column)) for column in zip(*rows, strict=True)]
        second = [
            max(0, sum(map(mul, first, weights)) + bias * ONE)
            for weights, bias in zip(self.hidden, self.biases, strict=True)
        ]
        judgement: float = sum(map(mul, second, self.output)) / ONE**3
        return judgement


@cache
def load_network(path: Path = WEIGHTS_FILE) -> Network:
    layers = json.loads(path.read_bytes())
    inputs = [layers[name] for name, _ in FEATURES]
    return Network(inputs, layers["hidden"], layers["biases"], layers["output"])
