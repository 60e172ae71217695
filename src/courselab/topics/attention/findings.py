"""What the lesson on attention says of its runs, as true or false."""

from courselab.common.seeds import Runs


def compare(scaling: Runs, one_head: Runs, two_heads: Runs) -> dict[str, bool]:
    return {
        "scaling_keeps_weights_soft": all(
            run["raw"][-1] > 0.9 and max(run["scaled"]) < 0.35 for run in scaling
        ),
        "variance_is_d": all(
            0.8 < variance / d < 1.2
            for run in scaling
            for d, variance in zip(run["d"], run["variance"], strict=True)
        ),
        "one_head_stops_at_half": all(0.4 < run["error"] < 0.6 for run in one_head),
        "two_heads_solve_it": all(run["error"] < 0.05 for run in two_heads),
    }
