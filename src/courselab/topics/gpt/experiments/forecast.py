"""Forecasts of the largest run's loss, from ever more of the smaller runs."""

from typing import Any

import torch

from courselab.methods.scaling import fit_power_law


def forecast(ladders: list[dict[str, Any]]) -> dict[str, Any]:
    """Each seed is fitted by itself. No fit sees the last run."""
    compute = torch.tensor([run["compute"] for run in ladders[0]["runs"]], dtype=torch.float64)
    losses = torch.tensor([[run["loss"] for run in x["runs"]] for x in ladders]).double()
    grid = (compute[0].log() + torch.linspace(0, 1, 30) * (compute[-1] / compute[0]).log()).exp()
    fits = []
    for used in range(3, len(compute)):
        laws = [fit_power_law(compute[:used], loss[:used]) for loss in losses]
        curves = [law(grid).round(decimals=4).tolist() for law in laws]
        fits.append({"used": used, "curves": curves, "forecast": [y[-1] for y in curves]})
    return {
        "compute": compute.tolist(),
        "losses": losses.tolist(),
        "entropy": [ladder["entropy"] for ladder in ladders],
        "grid": grid.tolist(),
        "fits": fits,
    }
