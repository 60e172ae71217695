"""Notebooks as Jupyter saves them."""

import base64
import io
import json

from PIL import Image


def cell(kind, source, *tags, **more):
    lines = source.splitlines(keepends=True)
    state = {"outputs": [], "execution_count": None} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {"tags": tags}, "source": lines} | state | more


def code(source, *tags, **more):
    return cell("code", source, *tags, **more)


def notebook(*cells, **metadata):
    data = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(data, ensure_ascii=False, indent=1).encode()


def picture(kind, colour="teal"):
    """In base64, 80 by 40 pixels."""
    stream = io.BytesIO()
    Image.new("RGB", (80, 40), colour).save(stream, kind)
    return base64.b64encode(stream.getvalue()).decode()
