"""What the lesson on BYOL says of its runs, as true or false."""

from courselab.common.findings import collapsed, final_loss, scattered
from courselab.common.seeds import Runs, beats, mean


def compare(
    random: Runs, full: Runs, no_predictor: Runs, no_bn: Runs, adam: Runs, group: Runs
) -> dict[str, bool]:
    failed = (no_predictor, no_bn, group)
    return {
        "learns": scattered(full) and beats(full, random, "linear", "shifted_knn"),
        "no_predictor_collapses": collapsed(no_predictor),
        "no_bn_collapses": collapsed(no_bn),
        "adam_rescues": scattered(adam) and beats(adam, random, "linear", "shifted_knn"),
        "group_norm_collapses": collapsed(group),
        "collapse_has_lower_loss": all(final_loss(s) < final_loss(full) / 5 for s in failed),
        "backbone_survives": all(mean(seeds, "linear") > 0.7 for seeds in failed),
    }
