"""What the lesson on ViT says of its runs, as true or false."""

from courselab.common.seeds import Runs, above, beats


def compare(full: Runs, blind: Runs, few: Runs, conv: Runs, conv_few: Runs) -> dict[str, bool]:
    return {
        "positions_help": above(full, blind, "test", 0.05),
        "blind_ignores_shuffling": all(abs(r["test"] - r["shuffled"]) < 0.003 for r in blind),
        "blind_beats_guessing": all(run["test"] > 0.5 for run in blind),
        "shuffling_ruins_the_rest": all(run["shuffled"] < 0.5 for run in full),
        "convolution_wins": beats(conv, full, "test") and beats(conv_few, few, "test"),
    }
