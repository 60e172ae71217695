"""What the InstructGPT lesson says of its runs, as true or false."""

from itertools import pairwise

from courselab.common.seeds import Run, Runs


def _findings(run: Run) -> dict[str, bool]:
    base, sft = run["base"], run["sft"]
    ends = [ppo["curve"][-1] for ppo in run["ppo"]]  # by rising beta, from 0
    free, mild, firm = ends
    return {
        "sft_stops_asking_back": base["asks_back"] > 0.3 and sft["asks_back"] < 0.05,
        "sft_is_like_its_teacher": abs(sft["rule"] - run["demonstrations"]) < 0.3,
        "ppo_beats_demonstrations": min(mild["rule"], firm["rule"]) > run["demonstrations"] + 0.3,
        "penalty_keeps_close": all(a["kl"] > b["kl"] + 0.3 for a, b in pairwise(ends)),
        "penalty_keeps_variety": free["distinct"] < 0.8 * mild["distinct"],
        "repeats_are_rare": run["reward_model"]["repeats"] < 0.2,
    }


def compare(runs: Runs) -> dict[str, bool]:
    each = [_findings(run) for run in runs]
    return {name: all(findings[name] for findings in each) for name in each[0]}
