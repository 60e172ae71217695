"""What the lesson on SimSiam says of its runs, as true or false."""

from courselab.common.findings import collapsed, final_loss, scattered
from courselab.common.seeds import Run, Runs, beats, mean


def compare(
    pixels: Run,
    random: Runs,
    full: Runs,
    short: Runs,
    no_stop: Runs,
    no_predictor: Runs,
    output_bn: Runs,
    output_bn_no_stop: Runs,
) -> dict[str, bool]:
    return {
        "learns": all(beats(full, base, "linear", "shifted_knn") for base in ([pixels], random)),
        "stays_scattered": scattered(short),
        "ablations_collapse": all(
            collapsed(seeds) and final_loss(seeds) < -0.99 for seeds in (no_stop, no_predictor)
        ),
        "output_bn_hides_collapse": scattered(output_bn_no_stop),
        "rank_reveals_it": mean(output_bn_no_stop, "rank") < 0.6 * mean(output_bn, "rank"),
        "rank_misses_a_point": collapsed(no_stop) and mean(no_stop, "rank") > mean(short, "rank"),
    }
