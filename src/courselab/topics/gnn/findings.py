"""What the GNN lesson says of its runs, as true or false."""

from courselab.common.seeds import Runs


def compare(runs: Runs) -> dict[str, bool]:
    return {
        "good_edges_help": all(run["gcn"][-1] > run["no_edges"] + 0.25 for run in runs),
        "random_edges_do_not": sum(run["gcn"][0] - run["no_edges"] for run in runs) < 0,
        "smoothing_helps_then_hurts": all(
            max(run["smoothed"]) > max(run["smoothed"][0], run["smoothed"][-1]) + 0.25
            for run in runs
        ),
    }
