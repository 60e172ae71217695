"""What holds across all the self-supervised methods under the one protocol."""

from typing import Any

from courselab.common.seeds import Run, Runs, gain


def ranking(
    pixels: Run, random: Runs, cpc: Runs, cmc: Runs, instdisc: Runs, dino: Runs, *others: Runs
) -> dict[str, Any]:
    """`others` are the remaining methods that share the conv backbone."""
    same_backbone = [instdisc, dino, *others]
    methods = [cpc, cmc, *same_backbone]
    [steps] = {run["steps"] for runs in methods for run in runs}
    [epochs] = {run["epochs"] for runs in methods for run in runs}
    return {
        "steps": steps,
        "epochs": epochs,
        "all_beat_random": all(gain(runs, random, "few_labels") > 0.04 for runs in same_backbone),
        "dino_no_better_than_instdisc": gain(dino, instdisc, "few_labels") < 0.02,
        "pixels_hold_on_knn": all(gain(runs, [pixels], "knn") < 0.01 for runs in methods),
    }
