"""What the lesson on MAE says of its runs, as true or false."""

from courselab.common.seeds import Runs, column, mean


def compare(runs: Runs) -> dict[str, bool]:
    errors, probes = column(runs, "error"), column(runs, "probe")
    return {
        "far_below_the_mean_image": all(e["mae"] < 0.55 * e["mean"] for e in errors),
        "below_linear_regression": all(e["mae"] < e["linear"] for e in errors),
        "mostly_recognised": all(run["recognised"]["mae"] > 0.75 for run in runs),
        "features_improve": all(p["mae"] > p["untrained"] + 0.05 for p in probes),
        "pixels_still_win": mean(probes, "pixels") > mean(probes, "mae"),
    }
