import pytest
import torch
from torch.nn import functional as F
from torch.testing import assert_close

from courselab.methods.efficient_attention import linear_attention, window_attention
from courselab.topics.transformer.examples import base_model, costs


@pytest.mark.parametrize("radius", [0, 2, 12])
def test_a_sliding_window_is_full_attention_under_a_band_mask(radius):
    torch.manual_seed(0)
    q, k, v = torch.randn(3, 2, 2, 9, 4)
    band = (torch.arange(9)[:, None] - torch.arange(9)).abs() <= radius
    assert_close(window_attention(q, k, v, radius), F.scaled_dot_product_attention(q, k, v, band))


def test_linear_attention_agrees_with_its_quadratic_form():
    torch.manual_seed(0)
    q, k, v = torch.randn(3, 2, 9, 4)
    similarity = (F.elu(q) + 1) @ (F.elu(k) + 1).mT
    assert_close(linear_attention(q, k, v), similarity / similarity.sum(-1, keepdim=True) @ v)


def test_counted_operations_agree_with_the_formulas():
    result = costs(d=8, radius=3)
    assert result["flops"] == {
        "full": [4 * n * n * 8 for n in result["lengths"]],
        "window": [4 * n * 7 * 8 for n in result["lengths"]],
        "linear": [4 * n * 8 * 8 + 2 * n * 8 for n in result["lengths"]],
    }


def test_the_base_model_is_as_large_as_torchs():
    theirs = torch.nn.Transformer(batch_first=True, device="meta")
    layers = [*theirs.encoder.layers.parameters(), *theirs.decoder.layers.parameters()]
    assert base_model()["total"] == sum(p.numel() for p in layers)
