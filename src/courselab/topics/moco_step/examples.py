"""Ten real MoCo steps, small enough to follow by hand, and all that happened in them.

A batch is one image, the queue holds four keys and a key has two numbers. Step t makes the key
called k_t. The recorder redoes nothing: it only listens in on `MoCo` as that trains.
"""

import copy
import math
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from courselab.common.digits import Digits, as_pixels, load_digits
from courselab.methods.augment import Augment
from courselab.methods.encoders import mlp
from courselab.methods.moco import MoCo
from courselab.methods.training import Objective, minibatches, train

# The image of each step. That of step 5 comes back in step 7; step 8 has another of its class.
SOURCES = (121, 384, 57, 915, 240, 72, 240, 530, 663, 809)
FOCUS = 5
DIM = 2
TAU = 0.5
AUGMENT = Augment().scaled(0.6)


@dataclass
class Event:
    """A call that has just returned, and the model's state at that moment."""

    name: str
    arguments: tuple[Any, ...]
    result: Any
    state: dict[str, Tensor]


class Recorder:
    """Trains a copy of `encoder` on SOURCES, and keeps each step's events."""

    def __init__(self, encoder: nn.Module, data: Digits, ema_first: bool) -> None:
        torch.manual_seed(0)
        self.model = model = MoCo(copy.deepcopy(encoder), AUGMENT, DIM, 4, 0.9, TAU, ema_first)
        self.optimizer = torch.optim.SGD(model.query.parameters(), lr=0.01)
        self.steps: dict[int, list[Event]] = {}
        self.listen(model, "augment", "view")
        self.listen(model.query, "forward", "query")
        self.listen(model.key, "forward", "key")
        self.listen(model, "compare", "compare")
        self.listen(model, "loss", "loss")
        self.listen(self.optimizer, "step", "sgd")
        self.listen(model, "follow", "ema")
        self.listen(model.queue, "push", "enqueue")

        def loss(ids: Tensor) -> Tensor:
            self.steps[len(self.steps) + 1] = []
            self.note("start", (), None)
            return model.loss(data.train_images[ids], ids)

        batches = torch.tensor(SOURCES)[:, None]
        train(batches, Objective(loss, self.optimizer), after_step=model.after_step)

    def listen(self, owner: object, method: str, name: str) -> None:
        original = getattr(owner, method)

        def call(*args: Any) -> Any:
            result = original(*args)
            self.note(name, args, result)
            return result

        setattr(owner, method, call)

    def note(self, name: str, arguments: tuple[Any, ...], result: Any) -> None:
        state = {"queue": self.model.queue.keys, "ids": self.model.queue.ids}
        for part, network in [("query", self.model.query), ("key", self.model.key)]:
            weights = list(network.parameters())
            state[part] = parameters_to_vector(weights)
            gradients = [torch.zeros_like(w) if w.grad is None else w.grad for w in weights]
            state[f"{part}_gradient"] = parameters_to_vector(gradients)
        state = {part: value.detach().clone() for part, value in state.items()}
        self.steps[len(self.steps)].append(Event(name, arguments, result, state))

    def event(self, step: int, name: str) -> Event:
        """The step's last event of that name."""
        return {event.name: event for event in self.steps[step]}[name]

    def vector(self, step: int, name: str) -> Tensor:
        """The step's "query" or "key"."""
        return F.normalize(self.event(step, name).result.detach(), dim=1)[0]

    def births(self, queue: Tensor) -> list[int]:
        """For each queued key, the step that made exactly those numbers, or 0 if none did."""
        made = {tuple(self.vector(step, "key").tolist()): step for step in self.steps}
        return [made.get(tuple(key), 0) for key in queue.tolist()]

    def encodes_a_view_each(self, step: int) -> bool:
        """Whether the query encoder was given the first view, and the key encoder the second."""
        views = [event.result for event in self.steps[step] if event.name == "view"]
        inputs = [self.event(step, name).arguments[0] for name in ("query", "key")]
        return len(views) == len(inputs) and all(map(torch.equal, views, inputs))

    def changers(self, part: str) -> set[str]:
        """The events during which that part of the state ever changed."""
        events = [event for step in self.steps.values() for event in step]
        return {
            after.name
            for before, after in pairwise(events)
            if not torch.equal(before.state[part], after.state[part])
        }


def warm_encoder(data: Digits) -> nn.Module:
    """A small encoder with some training behind it, so that its keys point different ways."""
    torch.manual_seed(0)
    encoder = nn.Sequential(nn.Flatten(), mlp(data.train_images[0].numel(), 32, DIM))
    model = MoCo(encoder, AUGMENT, DIM, queue_size=64, m=0.9, tau=TAU)
    objective: Objective[Tensor] = Objective(
        lambda ids: model.loss(data.train_images[ids], ids),
        torch.optim.Adam(encoder.parameters(), lr=1e-3),
    )
    train(minibatches(len(data.train_images), 64, 600), objective, after_step=model.after_step)
    encoder.zero_grad()
    return encoder


def describe(run: Recorder, encoder: nn.Module, data: Digits) -> dict[str, Any]:
    """Each step as plain data. Of all the weights it follows one: step 5's steepest."""
    watched = int(run.event(FOCUS, "sgd").state["query_gradient"].abs().argmax())
    focus_view = run.event(FOCUS, "view").result
    probe = copy.deepcopy(encoder)
    steps = []
    for step, (start, *events) in run.steps.items():
        logits = run.event(step, "compare").result.detach()[0]
        queue = run.event(step, "compare").state["queue"]
        q, k = run.vector(step, "query"), run.vector(step, "key")
        source = int(events[-1].state["ids"][-1])
        vector_to_parameters(run.event(step, "key").state["key"], probe.parameters())
        steps.append(
            {
                "number": step,
                "source": source,
                "digit": int(data.train_labels[source]),
                "image": as_pixels(data.train_images[source, None])[0],
                "views": [as_pixels(e.result)[0] for e in events if e.name == "view"],
                "events": [name for name, _ in groupby(event.name for event in events)],
                "q": q.tolist(),
                "k": k.tolist(),
                "queue_before": run.births(queue),
                "queue_after": run.births(events[-1].state["queue"]),
                # These three follow the logits: the positive, then the queue.
                "similarity": (torch.cat([k[None], queue]) @ q).tolist(),
                "probability": logits.softmax(dim=0).tolist(),
                "masked": logits.isinf().tolist(),
                "loss": run.event(step, "loss").result.item(),
                "gradient": run.event(step, "sgd").state["query_gradient"][watched].item(),
                "theta_q": [e.state["query"][watched].item() for e in (start, events[-1])],
                "theta_k": [e.state["key"][watched].item() for e in (start, events[-1])],
                "ema_reads": run.event(step, "ema").state["query"][watched].item(),
                "focus_recomputed": F.normalize(probe(focus_view), dim=1)[0].tolist(),
            }
        )
    model, lr = run.model, run.optimizer.param_groups[0]["lr"]
    return {"steps": steps, "focus": FOCUS, "m": model.m, "tau": model.tau, "lr": lr}


def is_infonce(step: dict[str, Any], tau: float) -> bool:
    """Whether the loss is -ln p+ over all unmasked candidates, the step's own key being right."""
    candidates = zip(step["similarity"], step["masked"], strict=True)
    scores = [0 if masked else math.exp(s / tau) for s, masked in candidates]
    return math.isclose(step["loss"], -math.log(scores[0] / sum(scores)), abs_tol=1e-4)


def findings(run: Recorder, trace: dict[str, Any]) -> dict[str, Any]:
    """What the lessons say about one order, as seen in its trace."""
    steps = trace["steps"]
    focus, full = steps[FOCUS - 1], steps[FOCUS - 1 :]
    gradients = [run.event(step, "sgd").state for step in run.steps]
    # A query, a real key in its queue, and whether that key was masked.
    pairs = [
        (step, steps[birth - 1], masked)
        for step in full
        for birth, masked in zip(step["queue_before"], step["masked"][1:], strict=True)
    ]
    own = [masked for a, b, masked in pairs if a["source"] == b["source"]]
    alike = [m for a, b, m in pairs if a["digit"] == b["digit"] and a["source"] != b["source"]]
    queued = [step["number"] for step in steps if FOCUS in step["queue_before"]]
    facts = {
        "query_gets_gradient": all(g["query_gradient"].any() for g in gradients)
        and run.changers("query") == {"sgd"},
        "key_gets_no_gradient": not any(g["key_gradient"].any() for g in gradients),
        "key_follows_by_ema": run.changers("key") == {"ema"}
        and all(
            abs(trace["m"] * s["theta_k"][0] + (1 - trace["m"]) * s["ema_reads"] - s["theta_k"][1])
            < 1e-6
            for s in steps
        ),
        "two_views": all(len(s["views"]) == 2 and s["views"][0] != s["views"][1] for s in steps),
        "encodes_a_view_each": all(map(run.encodes_a_view_each, run.steps)),
        "loss_is_infonce": all(is_infonce(s, trace["tau"]) for s in steps),
        "compares_with_old_queue": all(
            s["queue_before"] == before["queue_after"] and s["number"] not in s["queue_before"]
            for before, s in pairwise(steps)
        ),
        "fifo": all(s["queue_after"] == [*s["queue_before"][1:], s["number"]] for s in steps),
        "old_keys_untouched": run.changers("queue") == {"enqueue"}
        and all(0 not in s["queue_after"] for s in full),
        "enqueues_its_positive": all(s["queue_after"][-1] == s["number"] for s in steps),
        "k1_to_k4_compared": focus["queue_before"] == [1, 2, 3, 4],
        "k2_to_k5_remain": focus["queue_after"] == [2, 3, 4, 5],
        "queue_keeps_ids": all(
            run.event(s["number"], "enqueue").state["ids"].tolist()
            == [SOURCES[birth - 1] for birth in s["queue_after"]]
            for s in full
        ),
        "same_source_masked": bool(own) and all(own),
        "same_class_remains": bool(alike) and not any(alike),
    }
    return {
        **facts,
        "batch": len(run.event(FOCUS, "query").result),
        "dim": len(focus["k"]),
        "queue_size": len(focus["queue_before"]),
        "candidates": len(focus["probability"]),
        "entered": max(set(focus["queue_after"]) - set(focus["queue_before"])),
        "left": min(set(focus["queue_before"]) - set(focus["queue_after"])),
        "queued_from": queued[0],
        "queued_until": queued[-1],
        "queued_steps": len(queued),
        "masked_in": next((a["number"] for a, b, m in pairs if b is focus and m), 0),
        "negative_steps": sum(b is focus and not masked for _, b, masked in pairs),
    }


def batch_is_unshuffled(encoder: nn.Module, data: Digits) -> bool:
    """Whether the key encoder sees a batch whole and in order, as it would not under ShuffleBN."""
    model, images = MoCo(encoder, nn.Identity(), DIM), data.train_images[:16]
    seen: list[Tensor] = []
    model.key.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0]))
    model.loss(images, torch.arange(len(images)))
    return len(seen) == 1 and torch.equal(seen[0], images)


def trace() -> dict[str, Any]:
    """The same ten steps in the paper's order and in LAB 07's, and what holds in `both`."""
    data = load_digits()
    encoder = warm_encoder(data)
    runs = [Recorder(encoder, data, ema_first) for ema_first in (False, True)]
    paper, lab = (describe(run, encoder, data) for run in runs)
    ours, theirs = findings(runs[0], paper), findings(runs[1], lab)
    paper_order = ["view", "query", "key", "compare", "loss", "sgd", "ema", "enqueue"]
    lab_order = ["view", "ema", "query", "key", "compare", "loss", "sgd", "enqueue"]
    return {
        "paper": paper,
        "lab": lab,
        "both": {name: value for name, value in ours.items() if value == theirs[name]},
        "no_shuffle_bn": batch_is_unshuffled(encoder, data),
        "paper_order_holds": all(step["events"] == paper_order for step in paper["steps"]),
        "lab_order_holds": all(step["events"] == lab_order for step in lab["steps"]),
        "orders_differ": paper["steps"][0]["events"] != lab["steps"][0]["events"],
        "losses_identical": all(
            a["loss"] == b["loss"] for a, b in zip(paper["steps"], lab["steps"], strict=True)
        ),
        "vectors_identical": all(
            (a["q"], a["k"]) == (b["q"], b["k"])
            for a, b in zip(paper["steps"], lab["steps"], strict=True)
        ),
        "key_weights_one_update_apart": all(
            torch.equal(
                runs[0].steps[step - 1][-1].state["key"], runs[1].steps[step][-1].state["key"]
            )
            for step in list(runs[0].steps)[1:]
        ),
    }
