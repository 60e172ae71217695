"""What the lesson on MoCo v3 says of its runs, as true or false."""

from courselab.common.seeds import Run, Runs, column, gain


def compare(frozen: Runs, learned: Runs, pixels: Run) -> dict[str, bool]:
    return {
        "frozen_learns": all(run["patch_moved"] == 0 for run in frozen)
        and gain(frozen, column(frozen, "untrained"), "few_labels") > 0.04,
        "freezing_changes_little": abs(gain(frozen, learned, "linear")) < 0.03,
        "pixels_are_better": gain([pixels], frozen + learned, "linear") > 0,
    }
