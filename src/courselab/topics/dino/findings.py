"""What the lesson on DINO says of its runs, as true or false."""

from courselab.common.findings import last
from courselab.common.seeds import Runs


def compare(base: Runs, no_centring: Runs, no_sharpening: Runs) -> dict[str, bool]:
    return {
        "few_outputs": max(last(no_centring, "overall")) < 4,
        "uniform": min(last(no_sharpening, "per_image")) > 55,
        "informative": min(last(base, "overall")) > 3 * max(last(base, "per_image")),
    }
