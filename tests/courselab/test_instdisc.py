import math

import pytest
import torch
from torch import nn
from torch.nn import functional as F

from courselab.methods.instdisc import InstDisc
from courselab.topics.instdisc_cpc_cmc.experiments.instdisc import nearest_rows


def make(count, **settings):
    torch.manual_seed(0)
    return InstDisc(nn.Linear(5, 3), nn.Identity(), count, 3, **settings)


def test_loss_is_a_softmax_over_the_old_bank_without_the_own_row_twice():
    model = make(6, negatives=20, tau=0.3)
    x, ids, bank = torch.randn(2, 5), torch.tensor([4, 1]), model.bank.clone()
    torch.manual_seed(1)
    drawn = torch.randint(6, (20,)).tolist()
    assert {4, 1} <= set(drawn)
    expected = 0.0
    for f, own in zip(model.encoder(x).detach(), ids.tolist(), strict=True):
        weight = [math.exp(f @ row / f.norm() / 0.3) for row in bank]
        total = weight[own] + sum(weight[j] for j in drawn if j != own)
        expected -= math.log(weight[own] / total) / 2
    torch.manual_seed(1)
    assert model.loss(x, ids).item() == pytest.approx(expected, rel=1e-5)


def test_only_the_batch_rows_move_and_stay_unit_vectors():
    model = make(6, m=0.8)
    x, ids, before = torch.randn(2, 5), torch.tensor([4, 1]), model.bank.clone()
    model.loss(x, ids)
    mixed = 0.8 * before[ids] + 0.2 * F.normalize(model.encoder(x))
    torch.testing.assert_close(model.bank[ids], mixed / mixed.norm(dim=1, keepdim=True))
    assert torch.equal(model.bank[[0, 2, 3, 5]], before[[0, 2, 3, 5]])
    assert not model.bank.requires_grad


def test_writing_to_the_bank_before_backward_leaves_the_gradient_alone():
    gradients = []
    for m in (0.0, 1.0):  # rows replaced, and rows kept
        model = make(6, m=m)
        model.loss(torch.randn(2, 5), torch.tensor([4, 1])).backward()
        gradients.append(model.encoder.weight.grad)
    torch.testing.assert_close(*gradients)


def test_a_row_is_not_its_own_neighbour():
    bank = torch.tensor([[1, 0], [0, 1], [0.8, 0.6]])
    assert nearest_rows(bank, 2, 2).tolist() == [[2, 1], [2, 0]]
