"""A figure: a function that returns a matplotlib figure, or several as its states."""

import base64
import hashlib
import io
import logging
import re
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib
import noto_cjk_sans_otc
from matplotlib import font_manager, pyplot
from matplotlib.figure import Figure
from PIL import Image

from blockbook.compute.worker.isolation import JobError, Session, call

_FONTS = ["Noto Sans CJK SC", "DejaVu Sans"]
_PHOTOGRAPH_COLOURS = 2000
_PLACES = r' d="[^"]*"| (?:x|y|width|height)="[-\d.]+"|(?<=[" ])translate\([-\d. ]+\)'
_SHAPE = 'Return a Figure, {"figure": ..., "caption": ..., "table": ..., "alt": ...}, or a list.'


def perform(session: Session) -> list[dict[str, Any]]:
    pyplot.switch_backend("svg")
    prepare_matplotlib()
    return [as_data(state) for state in states_of(call(session))]


def prepare_matplotlib() -> None:
    matplotlib.rcdefaults()
    matplotlib.rcParams.update({"font.family": _FONTS, "svg.hashsalt": "blockbook"})
    warnings.filterwarnings("error", message=r"Glyph \d+ .* missing from")


def to_svg(figure: Figure) -> str:
    stream = io.StringIO()
    nothing = dict.fromkeys(["Date", "Creator", "Format", "Type"])
    figure.savefig(stream, format="svg", transparent=True, dpi=200, metadata=nothing)
    svg = stream.getvalue()
    svg = re.sub(r"\s*\n\s*", " ", svg[svg.index("<svg") :])
    svg = re.sub(r"image/png;base64,([^\"]{20000,})", _compressed, svg)
    # A hundredth of a point is finer than any screen, and the last digits are noise.
    svg = re.sub(_PLACES, lambda place: re.sub(r"(\.\d\d)\d+", r"\1", place[0]), svg)
    return _with_steady_clips(svg)


def _with_steady_clips(svg: str) -> str:
    """Named by their printed shape. matplotlib's names follow the last bit of a layout."""
    names: dict[str, str] = {}

    def renamed(clip: re.Match[str]) -> str:
        name = f"p{hashlib.sha256(clip[2].encode()).hexdigest()[:10]}"
        is_repeated, names[clip[1]] = name in names.values(), name
        return "" if is_repeated else f'<clipPath id="{name}">{clip[2]}</clipPath> '

    svg = re.sub(r'<clipPath id="(\w+)">(.*?)</clipPath> ?', renamed, svg)
    return re.sub(r'(?<=clip-path="url\(#)\w+', lambda it: names.get(it[0], it[0]), svg)


def _compressed(embedded: re.Match[str]) -> str:
    """A photograph as JPEG. A heat map or a digit has few colours, and keeps its exact pixels."""
    image = Image.open(io.BytesIO(base64.b64decode(embedded[1]))).convert("RGBA")
    if image.getchannel("A").getextrema() != (255, 255) or image.getcolors(_PHOTOGRAPH_COLOURS):
        return embedded[0]
    stream = io.BytesIO()
    image.convert("RGB").save(stream, "JPEG", quality=85, subsampling=0)
    smaller = f"image/jpeg;base64,{base64.b64encode(stream.getvalue()).decode()}"
    return min(embedded[0], smaller, key=len)


def show_figures_in(shell: Any, as_svg: Callable[[Figure], str] = to_svg) -> None:
    """Have an IPython shell display each figure as our SVG."""
    shell.run_line_magic("matplotlib", "inline")
    # A page can show no other backend, such as `notebook` or `widget`.
    shell.register_magic_function(lambda _: None, "line", "matplotlib")
    prepare_matplotlib()
    formatters = shell.display_formatter.formatters
    formatters["image/png"].pop(Figure, None)
    formatters["image/svg+xml"].for_type(Figure, lambda it: (as_svg(it), {"is_our_figure": True}))


def states_of(drawn: Any) -> list[dict[str, Any]]:
    states = []
    for state in drawn if isinstance(drawn, list) and drawn else [drawn]:
        parts = state if isinstance(state, dict) else {"figure": state}
        if not isinstance(parts.get("figure"), Figure):
            raise JobError(f"it returned a {type(parts.get('figure')).__name__}. {_SHAPE}")
        table = parts.get("table") or []
        if not all(isinstance(row, dict) for row in table):
            raise JobError("its table is not a list of rows, each a dict by column name")
        texts = {key: str(parts.get(key, "")) for key in ("name", "caption", "alt")}
        states.append({"figure": parts["figure"], "table": table, **texts})
    return states


def as_data(state: dict[str, Any]) -> dict[str, Any]:
    rest = {key: value for key, value in state.items() if key != "figure"}
    return {"svg": to_svg(state["figure"]), **rest}


def _install_fonts() -> None:
    # The system's fonts are set aside, so that every machine draws the same glyphs.
    manager = font_manager.fontManager
    manager.ttflist = [
        it for it in manager.ttflist if it.fname.startswith(matplotlib.get_data_path())
    ]
    manager.addfont(str(noto_cjk_sans_otc.FONT_PATH))
    logging.getLogger("matplotlib.mathtext").addFilter(_refuse_dummy_glyph)


def _refuse_dummy_glyph(record: logging.LogRecord) -> bool:
    if "does not have a glyph" in record.getMessage():
        raise JobError(record.getMessage().partition(", substituting")[0])
    return True


_install_fonts()  # Once, in the template.
