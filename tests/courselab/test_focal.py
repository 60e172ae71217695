import json
from pathlib import Path

import pytest
import torch
import torch.nn.functional as F

from courselab.methods.focal import focal_loss
from courselab.topics.focal.examples import worked_example

ORACLES = json.loads((Path(__file__).parent / "oracles/detection.json").read_text("utf-8"))


@pytest.mark.parametrize("case", ORACLES["sigmoid_focal"])
def test_loss_equals_the_recorded_values(case):
    logits, targets, expected = (
        torch.tensor(case[key], dtype=torch.float64) for key in ("logits", "targets", "loss")
    )
    alpha = case["alpha"] if case["alpha"] >= 0 else None
    got = focal_loss(logits, targets, case["gamma"], alpha)
    torch.testing.assert_close(got, expected, rtol=1e-9, atol=0)


def test_the_defaults_are_the_papers():
    logits, targets = torch.tensor([-1.0, 2.0]), torch.tensor([1.0, 0.0])
    assert torch.equal(focal_loss(logits, targets), focal_loss(logits, targets, 2, 0.25))


def test_gamma_zero_is_cross_entropy():
    torch.manual_seed(0)
    logits, targets = torch.randn(5, 7) * 10, torch.randint(2, (5, 7)).float()
    expected = F.binary_cross_entropy_with_logits(logits, targets, reduction="none")
    torch.testing.assert_close(focal_loss(logits, targets, gamma=0, alpha=None), expected)


@pytest.mark.parametrize("gamma", [0, 0.1, 0.5, 1, 2])
def test_saturated_logits_have_finite_gradients(gamma):
    logits = torch.tensor([200.0, 20, -20, -200] * 2, requires_grad=True)
    targets = torch.tensor([1.0] * 4 + [0.0] * 4)
    focal_loss(logits, targets, gamma, alpha=None).sum().backward()
    assert logits.grad.tolist() == pytest.approx([0, 0, -1, -1, 1, 1, 0, 0], abs=1e-6)


def test_the_gradient_flows_through_the_weight_too():
    logits = torch.linspace(-3, 3, 8, dtype=torch.float64, requires_grad=True)
    targets = torch.tensor([0.0, 1.0] * 4)
    assert torch.autograd.gradcheck(lambda z: focal_loss(z, targets), logits)


def test_the_worked_example_reports_whatever_defaults_the_code_has(monkeypatch):
    monkeypatch.setattr(focal_loss, "__defaults__", (3.0, 0.4))
    example = worked_example()
    assert example["gamma"] == pytest.approx(3)
    assert example["weight"] == pytest.approx([0.001, 0.125])
    assert example["alpha"] == pytest.approx([0.4, 0.6])
