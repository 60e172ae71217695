import math

import pytest
import torch
from torch import nn
from torch.nn import functional as F

from courselab.methods.cmc import CMC
from courselab.topics.instdisc_cpc_cmc.experiments.cmc import quadrants


@pytest.fixture
def model():
    torch.manual_seed(0)
    widths = [2, 3, 4]
    return CMC([nn.Linear(w, 5) for w in widths], lambda x: x.split(widths, dim=1), tau=0.5)


def test_loss_matches_a_plain_loop_over_ordered_pairs(model):
    x = torch.randn(4, 9)
    z = [f(v).detach() for f, v in zip(model.encoders, model.views(x), strict=True)]
    terms = []
    for a, b in [(0, 1), (1, 0), (0, 2), (2, 0), (1, 2), (2, 1)]:
        for i in range(4):
            weight = [math.exp(F.cosine_similarity(z[a][i], k, dim=0) / 0.5) for k in z[b]]
            terms.append(-math.log(weight[i] / sum(weight)))
    assert model.loss(x).item() == pytest.approx(sum(terms) / len(terms), rel=1e-5)


def test_every_encoder_learns(model):
    model.loss(torch.randn(4, 9)).backward()
    assert all(encoder.weight.grad.abs().sum() > 0 for encoder in model.encoders)


def test_a_view_without_an_encoder_is_refused():
    with pytest.raises(ValueError, match="longer"):
        CMC([nn.Identity()] * 2, lambda x: [x, x, x]).loss(torch.eye(2))


def test_quadrants_come_in_reading_order_and_share_no_pixel():
    views = quadrants(torch.arange(16).view(1, 1, 4, 4))
    assert [view.flatten().tolist() for view in views] == [
        [0, 1, 4, 5],
        [2, 3, 6, 7],
        [8, 9, 12, 13],
        [10, 11, 14, 15],
    ]
