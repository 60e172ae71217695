"""Readings of the self-supervised runs that several topics' findings share."""

from statistics import fmean

from courselab.common.seeds import Runs


def last(runs: Runs, curve: str) -> list[float]:
    return [run["curves"][curve][-1] for run in runs]


def final_loss(seeds: Runs) -> float:
    return fmean(run["loss"][-1] for run in seeds)


def collapsed(seeds: Runs) -> bool:
    return all(run["spread"] < 0.15 for run in seeds)


def scattered(seeds: Runs) -> bool:
    return all(run["spread"] > 0.35 for run in seeds)
