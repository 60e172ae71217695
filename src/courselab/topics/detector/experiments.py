"""Train the small detector on scattered digits, and read its results."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor

from courselab.common.canvases import SIDE, make_canvases
from courselab.common.detection_records import describe
from courselab.common.digits import CLASSES, as_pixels
from courselab.methods.average_precision import mean_ap
from courselab.methods.boxes import Detections, Objects
from courselab.methods.detection_errors import KINDS, Diagnosis, ap_gains, diagnose
from courselab.methods.detector import (
    Detector,
    assign_cells,
    candidates,
    class_targets,
    detection_loss,
)
from courselab.methods.focal import focal_loss
from courselab.methods.nms import nms
from courselab.methods.training import Objective, cosine, minibatches, train

CLASS_LOSSES: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "focal": focal_loss,
    "cross-entropy": partial(focal_loss, gamma=0, alpha=None),
}
NMS_THRESHOLDS = (0.1, 0.3, 0.5, 0.7, 0.9, 1.0)  # at 1, nothing is suppressed
# Errors are read with a loose NMS, so that there are duplicates to see, and among boxes that a
# person might be shown. AP is measured with the usual NMS, on each image's 100 best candidates.
LOOSE_NMS = 0.7
SHOWN_SCORE = 0.15
EASY = 0.9  # an output is easy when p_t is above this


def cell_targets(truth: list[Objects]) -> tuple[Tensor, Tensor]:
    labels, boxes = zip(*(assign_cells(objects, SIDE) for objects in truth), strict=True)
    return torch.stack(labels), torch.stack(boxes)


def fit(
    class_loss: Callable[[Tensor, Tensor], Tensor], box_weight: float, steps: int, seed: int
) -> tuple[Detector, list[float]]:
    """A trained detector, in evaluation mode, and its loss at each step."""
    torch.manual_seed(seed)
    images, truth = make_canvases(3000, "train")
    labels, boxes = cell_targets(truth)
    model = Detector(CLASSES)
    model.to(memory_format=torch.channels_last)  # type: ignore[call-overload]  # faster on CPUs

    def loss(batch: Tensor) -> Tensor:
        wanted = labels[batch], boxes[batch]
        return detection_loss(model(images[batch]), wanted, class_loss, box_weight)

    optimizer = torch.optim.Adam(model.parameters(), lr=1e-2, fused=True)
    objective = Objective(loss, optimizer, cosine(steps, warmup=steps // 20))
    [losses] = train(minibatches(len(images), 16, steps), objective)
    return model.eval(), losses


@torch.no_grad()
def predict(model: Detector, images: Tensor, min_score: float = 0.0) -> list[Detections]:
    """Each image's boxes, before NMS."""
    outputs = zip(*model(images), strict=True)
    return [candidates(logits, boxes, min_score) for logits, boxes in outputs]


def diagnose_all(
    raw: list[Detections], truth: list[Objects], nms_threshold: float
) -> list[Diagnosis]:
    return [
        diagnose(nms(found, nms_threshold), objects)
        for found, objects in zip(raw, truth, strict=True)
    ]


def tally(images: list[Diagnosis]) -> dict[str, Any]:
    [ap50] = mean_ap([image.found for image in images], [image.truth for image in images], [0.5])
    counts = {kind: sum(image.count(kind) for image in images) for kind in ("correct", *KINDS)}
    return {"ap50": ap50, "counts": counts}


def worst_examples(pictures: Tensor, images: list[Diagnosis]) -> dict[str, Any]:
    """For each kind of error that occurs, the best-scored case; for misses, the first."""
    examples = {}
    for kind in KINDS:
        cases = [
            (float(image.found.scores[i]), n, i)
            for n, image in enumerate(images)
            for i, own in enumerate(image.kinds)
            if own == kind
        ]
        if kind == "missed":
            cases = [(-n, n, image.missed[0]) for n, image in enumerate(images) if image.missed]
        if cases:
            _, n, index = max(cases)
            [pixels] = as_pixels(pictures[n : n + 1])
            examples[kind] = describe(images[n]) | {"pixels": pixels, "index": index}
    return examples


def output_groups(logits: Tensor, targets: Tensor) -> dict[str, Tensor]:
    background = targets == 0
    easy = background & (1 - logits.sigmoid() > EASY)
    return {"easy": easy, "hard": background & ~easy, "object": ~background}


def loss_shares(logits: Tensor, targets: Tensor) -> dict[str, dict[str, float]]:
    """How the outputs, and each loss on those same outputs, divide among three groups."""
    groups = output_groups(logits, targets)
    amounts = {
        "outputs": torch.ones_like(logits),
        "cross-entropy": CLASS_LOSSES["cross-entropy"](logits, targets),
        "focal": focal_loss(logits, targets, alpha=None),
    }
    return {
        name: {group: float(amount[mask].sum() / amount.sum()) for group, mask in groups.items()}
        for name, amount in amounts.items()
    }


def read_errors(model: Detector, pictures: Tensor, truth: list[Objects]) -> dict[str, Any]:
    raw = predict(model, pictures, SHOWN_SCORE)
    images = diagnose_all(raw, truth, LOOSE_NMS)
    return {
        "min_score": round(float(torch.cat([found.scores for found in raw]).min()), 2),
        "nms_threshold": LOOSE_NMS,
        **tally(images),
        "gains": ap_gains(images),
        "examples": worst_examples(pictures, images),
        "nms": [{"threshold": t, **tally(diagnose_all(raw, truth, t))} for t in NMS_THRESHOLDS],
    }


def train_and_test(
    seed: int, loss: str, box_weight: float, steps: int = 1000, errors: bool = False
) -> dict[str, Any]:
    untrained, _ = fit(CLASS_LOSSES[loss], box_weight, 0, seed)
    model, losses = fit(CLASS_LOSSES[loss], box_weight, steps, seed)
    pictures, truth = make_canvases(300, "test")
    with torch.no_grad():
        logits, _ = model(pictures)
    targets = class_targets(cell_targets(truth)[0], CLASSES)
    easy = logits[output_groups(logits, targets)["easy"]]
    return {
        "loss": loss,
        "box_weight": box_weight,
        "steps": len(losses),
        "images": len(pictures),
        "side": pictures.shape[-1],
        "grid": logits.shape[1],
        "classes": logits.shape[-1],
        "outputs": logits[0].numel(),
        "fewest_objects": min(len(objects.labels) for objects in truth),
        "most_objects": max(len(objects.labels) for objects in truth),
        "objects": sum(len(objects.labels) for objects in truth),
        "ap": mean_ap([nms(found) for found in predict(model, pictures)], truth),
        "prior": untrained.classify.bias.sigmoid().mean().item(),
        "easy_above": round(1 - easy.max().sigmoid().item(), 2),
        "shares": loss_shares(logits, targets),
        "errors": read_errors(model, pictures, truth) if errors else None,
    }
