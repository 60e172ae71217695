"""A diagnosed image as plain data, for the figures that draw boxes."""

from typing import Any

from courselab.methods.average_precision import overlaps
from courselab.methods.detection_errors import Diagnosis


def describe(image: Diagnosis) -> dict[str, Any]:
    same, other = overlaps(image.found, image.truth)
    objects = [
        {"box": box.tolist(), "label": int(label), "missed": j in image.missed}
        for j, (box, label) in enumerate(zip(*image.truth, strict=True))
    ]
    detections = [
        {
            "box": [round(value, 2) for value in box.tolist()],
            "label": int(label),
            "score": round(float(score), 4),
            "kind": image.kinds[i],
            "aim": image.aims[i],
            "same": max(same[i].tolist(), default=0),
            "other": max(other[i].tolist(), default=0),
        }
        for i, (box, label, score) in enumerate(zip(*image.found, strict=True))
    ]
    return {"objects": objects, "detections": detections}
