"""What the lesson on Swin says of its runs, as true or false."""

from courselab.common.seeds import Runs, gain


def compare(shifted: Runs, fixed: Runs) -> dict[str, bool]:
    return {"about_equal": abs(gain(shifted, fixed, "test")) < 0.025}
