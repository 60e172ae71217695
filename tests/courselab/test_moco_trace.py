"""The lessons' claims rest on the trace, so it has to notice a MoCo that is wrong."""

import pytest
import torch
from torch import nn

from courselab.methods.moco import KeyQueue, MoCo
from courselab.topics.moco_step import examples as moco_trace

PUSH, COMPARE, LOSS = KeyQueue.push, MoCo.compare, MoCo.loss


@pytest.fixture(autouse=True)
def untrained_encoder(monkeypatch):
    def build(data):
        torch.manual_seed(0)
        return nn.Sequential(nn.Flatten(), nn.Linear(256, moco_trace.DIM))

    monkeypatch.setattr(moco_trace, "warm_encoder", build)


def failures():
    result = moco_trace.trace()
    return {name for name, value in (result | result["both"]).items() if value is False}


def enqueue_before_ema(self, step):
    self.queue.push(*self.fresh)
    if not self.ema_first:
        self.follow()


def copy_weights(self):
    self.key.load_state_dict(self.query.state_dict())


def mask_the_class(self, ids):
    return ids[:, None] % 10 == self.ids % 10


def mask_nothing(self, ids):
    return torch.zeros(len(ids), len(self.ids), dtype=torch.bool)


def spoil_the_oldest_key(self, keys, ids):
    PUSH(self, keys, ids)
    self.keys[0] *= -1


def put_the_positive_last(self, q, k, ids):
    return COMPARE(self, q, k, ids).roll(-1, dims=1)


def encode_the_image_itself(self, images, ids):
    forward = self.key.forward
    self.key.forward = lambda _: forward(images)
    loss = LOSS(self, images, ids)
    self.key.forward = forward
    return loss


def test_every_finding_holds_for_the_real_moco():
    assert failures() == set()


@pytest.mark.parametrize(
    ("owner", "method", "bug", "finding"),
    [
        (MoCo, "after_step", enqueue_before_ema, "paper_order_holds"),
        (MoCo, "follow", copy_weights, "key_follows_by_ema"),
        (MoCo, "compare", put_the_positive_last, "loss_is_infonce"),
        (MoCo, "loss", encode_the_image_itself, "encodes_a_view_each"),
        (KeyQueue, "same_source", mask_the_class, "same_class_remains"),
        (KeyQueue, "same_source", mask_nothing, "same_source_masked"),
        (KeyQueue, "push", spoil_the_oldest_key, "old_keys_untouched"),
    ],
)
def test_a_bug_turns_its_finding_false(monkeypatch, owner, method, bug, finding):
    monkeypatch.setattr(owner, method, bug)
    assert finding in failures()
