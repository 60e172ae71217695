"""What the lesson on InstDisc, CPC and CMC says of its runs, as true or false."""

from courselab.common.findings import last
from courselab.common.seeds import Runs, column, gain


def compare(instdisc: Runs, cpc: Runs, four: Runs, two: Runs) -> dict[str, bool]:
    hits = column(cpc, "hits")
    return {
        "neighbours_share_class": min(last(instdisc, "same_class")) > 0.6,
        "cpc_beats_edges": all(h["cpc"][0] > 1.5 * h["edge"][0] for h in hits),
        "further_is_harder": all(h["cpc"][1] < h["cpc"][0] / 2 for h in hits),
        "cpc_features_no_better": gain(cpc, column(cpc, "untrained"), "linear") < 0.025,
        "more_views_help": gain(
            column(four, "first_view"), column(two, "first_view"), "shifted_knn"
        )
        > 0.02,
    }
