"""What the lesson on focal loss says of its runs, as true or false."""

from statistics import fmean
from typing import Any

from courselab.common.seeds import Runs


def compare(focal: Runs, swapped: Runs, balanced: Runs) -> dict[str, Any]:
    """`swapped` is cross-entropy with focal loss's box weight, `balanced` with a larger one."""

    def ap(runs: Runs) -> float:
        return fmean(fmean(run["ap"]) for run in runs)

    def ap50(runs: Runs) -> float:
        return fmean(run["ap"][0] for run in runs)

    def easy_share(runs: Runs, loss: str) -> list[float]:
        return [run["shares"][loss]["easy"] for run in runs]

    return {
        "box_weight_factor": balanced[0]["box_weight"] / swapped[0]["box_weight"],
        "focal_beats_the_swap": ap(focal) > ap(swapped) + 0.08,
        "the_swap_spares_ap50": ap50(focal) - ap50(swapped) < (ap(focal) - ap(swapped)) / 2,
        "balanced_is_close": abs(ap(focal) - ap(balanced)) < 0.04,
        "focal_silences_easy_background": min(easy_share(focal, "cross-entropy")) > 0.4
        and max(easy_share(focal, "focal")) < 0.03,
        "cross_entropy_wears_it_down": max(easy_share(balanced, "cross-entropy")) < 0.2,
    }
