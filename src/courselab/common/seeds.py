"""Comparing runs over their seeds.

`gain` and `beats` compare means; `above` has to hold for every pair of seeds.
"""

from statistics import fmean
from typing import Any

Run = dict[str, Any]  # what an experiment returned
Runs = list[Run]  # one for each seed


def column(runs: Runs, key: str) -> list[Any]:
    return [run[key] for run in runs]


def mean(runs: Runs, key: str) -> float:
    return fmean(column(runs, key))


def gain(a: Runs, b: Runs, key: str) -> float:
    return mean(a, key) - mean(b, key)


def beats(winner: Runs, loser: Runs, *keys: str, by: float = 0.02) -> bool:
    return all(gain(winner, loser, key) > by for key in keys)


def above(better: Runs, worse: Runs, key: str, margin: float = 0) -> bool:
    return bool(min(column(better, key)) > max(column(worse, key)) + margin)
