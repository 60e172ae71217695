"""What the lessons on InfoNCE and MoCo say of their runs, as true or false."""

import math
from itertools import pairwise
from statistics import fmean
from typing import Any

from courselab.common.findings import final_loss
from courselab.common.seeds import Run, Runs, beats, mean


def compare(
    pixels: Run,
    random: Runs,
    usual: Runs,
    m0: Runs,
    m9: Runs,
    m999: Runs,
    short: Runs,
    long: Runs,
) -> dict[str, Any]:
    gains = ("linear", "few_labels", "shifted_knn")
    kept = [fmean(run["drift"][-1] for run in seeds) for seeds in (m0, m9, usual, m999)]
    return {
        "beats_baselines": beats(usual, [pixels], *gains) and beats(usual, random, *gains),
        "pixels_win_clean_knn": beats([pixels], usual, "knn", by=0.01),
        "momentum_slows_drift": all(a < b for a, b in pairwise(kept)),
        "m0_stays_at_chance": abs(final_loss(m0) - math.log(m0[0]["queue_size"] + 1)) < 0.1,
        "m9_is_worse": beats(usual, m9, "shifted_knn", by=0.1),
        "m999_is_no_better": not beats(m999, usual, "linear", by=0.01)
        and not beats(m999, usual, "shifted_knn", by=0),
        "long_queue_does_not_help": not any(beats(long, short, name, by=0.01) for name in gains),
        "long_queue_hurts_shifted": beats(short, long, "shifted_knn"),
        "long_queue_meets_own_keys": 0.45 < mean(long, "met_own_key") < 0.65,
        "same_class": mean(usual, "same_class"),
        "longer_queue_has_higher_loss": final_loss(short) + 1 < final_loss(usual),
    }
