import pytest
import torch
from scipy.optimize import curve_fit

from courselab.methods.scaling import fit_power_law
from courselab.topics.gpt.experiments.forecast import forecast

COMPUTE = torch.logspace(0, 3, 7, dtype=torch.float64)


def test_an_exact_law_is_recovered_at_any_scale_of_compute():
    law = fit_power_law(1e9 * COMPUTE, 700 * (1e9 * COMPUTE) ** -0.3 + 1.7)
    assert (law.a, law.b, law.c) == pytest.approx((700, 0.3, 1.7))


def test_a_noisy_fit_agrees_with_scipy():
    torch.manual_seed(0)
    loss = 3 * COMPUTE**-0.37 + 2 + 0.02 * torch.randn(7)
    expected, _ = curve_fit(lambda x, a, b, c: a * x**-b + c, COMPUTE.numpy(), loss.numpy())
    law = fit_power_law(COMPUTE, loss)
    assert [law.a, law.b, law.c] == pytest.approx(expected, abs=0.01)


def test_two_sizes_of_run_are_too_few():
    with pytest.raises(ValueError, match="three sizes"):
        fit_power_law(torch.tensor([1.0, 2.0, 2.0]), torch.tensor([3.0, 2.0, 2.1]))


def test_a_forecast_never_sees_the_run_that_it_predicts():
    runs = [{"compute": c, "loss": 4 / c + 2} for c in (1, 2, 4, 8)]
    result = forecast([{"entropy": 2, "runs": [*runs, {"compute": 100, "loss": 50}]}])
    assert [fit["forecast"][0] for fit in result["fits"]] == pytest.approx([2.04, 2.04])
