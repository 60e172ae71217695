import math

import pytest
import torch
from torch import nn
from torch.nn import functional as F

from courselab.methods.cpc import CPC, strips
from courselab.topics.instdisc_cpc_cmc.experiments.cpc import CANDIDATES, hit_rate, line_ups


@pytest.fixture
def model():
    torch.manual_seed(0)
    return CPC(nn.Linear(3, 4), dim=4, context=5, horizon=2, tau=0.5).requires_grad_(False)


def test_strips_run_from_top_to_bottom():
    images = torch.arange(2 * 3 * 8 * 5).view(2, 3, 8, 5)
    pieces = strips(images, 4)
    for t in range(4):
        assert torch.equal(pieces[:, t], images[:, :, 2 * t : 2 * t + 2])


def test_the_context_never_sees_the_future(model):
    x = torch.randn(3, 4, 3)
    changed = x.clone()
    changed[:, 2] += 1
    (z, c), (z2, c2) = model.encode(x), model.encode(changed)
    assert [torch.equal(z[:, t], z2[:, t]) for t in range(4)] == [True, True, False, True]
    assert [torch.equal(c[:, t], c2[:, t]) for t in range(4)] == [True, True, False, False]


def test_loss_matches_a_plain_loop(model):
    x = torch.randn(3, 4, 3)
    terms = []
    for now, later in [(0, 1), (1, 2), (2, 3), (0, 2), (1, 3)]:
        for i in range(3):
            context = model.gru(model.encoder(x[i, : now + 1]))[0][-1]
            guess = model.w[later - now - 1].weight @ context
            codes = model.encoder(x[:, later])
            weight = [math.exp(F.cosine_similarity(guess, z, dim=0) / 0.5) for z in codes]
            terms.append(-math.log(weight[i] / sum(weight)))
    assert model.loss(x).item() == pytest.approx(sum(terms) / len(terms), rel=1e-5)


def test_hit_rate_counts_the_right_answers_in_every_group():
    torch.manual_seed(0)
    truth = torch.randn(2 * CANDIDATES, 8)
    guess = torch.cat([truth[:CANDIDATES], truth[CANDIDATES:].roll(1, dims=0)])
    assert hit_rate(line_ups(guess, truth)) == 0.5
