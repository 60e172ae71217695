"""What the lesson on SimCLR says of its runs, as true or false."""

from courselab.common.seeds import Runs, above, gain


def compare(
    base: Runs, deep_head: Runs, no_head: Runs, no_geometry: Runs, v1: Runs, v2: Runs
) -> dict[str, bool]:
    """`v1` and `v2` are MoCo's."""
    probes = ("few_labels", "linear")
    cut, kept = ([run["depths"][depth] for run in deep_head] for depth in (0, 1))
    h, z = ([run["depths"][depth] for run in base] for depth in (0, -1))
    easy, hard = ([run["loss"][-1] for run in runs] for runs in (no_geometry, base))
    return {
        "head_drops_position": above(h, z, "position", 0.15),
        "h_probes_better": gain(h, z, "linear") > 0.005,
        "no_head_wins": above(no_head, base, "few_labels", 0.02),
        "easy_task_worse_features": max(easy) < min(hard) - 0.5
        and above(base, no_geometry, "few_labels", 0.02),
        "kept_layer_no_help": gain(kept, cut, "linear") < 0.005,
        "moco_v2_no_better": all(gain(v2, v1, key) < 0.01 for key in probes),
        "batch_is_enough": all(gain(moco, base, key) < 0.02 for moco in (v1, v2) for key in probes),
    }
