"""The names of computed values, as inline claims and tables give them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from blockbook.document.nodes import TABLE_PREFIX, Image, InlineClaim, Parent, Table
from blockbook.document.tree import find
from blockbook.findings import FaultError, show

_NAME = re.compile(r"\w[\w-]*(?:\.[^.\[\]]+|\[[^\[\]]+\])*")
_STEP = re.compile(r"\[([^\[\]]+)\]|([^.\[\]]+)")
_ATTRIBUTE = re.compile(r"""(?:"[^"]*"|'[^']*'|\S)+""")
_FORMAT = re.compile(r"\+?,?(?:d|(?:\.\d\d?)?[efg%])")
_KEYS = ("value=", "holds=", "cited=", "format=", ".exact", ".answer", "label=")
FORMS = "Write [0.01]{value=NAME}, []{value=NAME format=.2f} or [a statement]{holds=NAME}."
_CITED_FORM = "Write [60.6%]{cited=WORK.NAME}."
_ANSWER_FORM = 'Write [3]{.answer} or [0.693]{value=NAME .answer label="Loss"}.'


class MalformedError(FaultError):
    code, usual_mend = "claim-markup", FORMS


class Attributes(NamedTuple):
    names: list[str]
    is_statement: bool
    is_exact: bool
    format: str
    # Whether a student's try is judged by it, and the name of its field. It may then have no names.
    is_answer: bool = False
    label: str = ""
    # The bibliography's numbers that it quotes. It then has no names.
    cited: Sequence[str] = ()


@lru_cache(maxsize=1000)  # The checks, the plan and the passes each ask.
def steps_of(name: str) -> tuple[str, ...]:
    """A run or a variable, then keys and indices: `a.b.0` and `a[b][0]` are one name."""
    return tuple(bracketed or dotted for bracketed, dotted in _STEP.findall(name)) or (name,)


def read_claim(claim: InlineClaim) -> Attributes:
    given: dict[str, str] = {}
    for item in _ATTRIBUTE.findall(claim.attributes):
        key, equals, value = item.partition("=")
        if key + equals not in _KEYS or key in given:
            raise MalformedError(f"{show(item)} has no place in a claim")
        given[key] = re.sub("[\"']", "", value)
    if "cited" in given:
        if len(given) > 1 or claim.is_blank:
            raise MalformedError("cited= takes a number, and nothing else", _CITED_FORM)
        return Attributes([], False, False, "", cited=re.split(r"[,\s]+", given["cited"]))
    is_answer, label = ".answer" in given, given.get("label", "")
    if (is_answer and "holds" in given) or (label and not is_answer):
        raise MalformedError("a student's try is judged by a number that has .answer", _ANSWER_FORM)
    if is_answer and given.keys() <= {".answer", "label"}:
        if claim.is_blank:
            raise MalformedError("the brackets hold no result", _ANSWER_FORM)
        return Attributes([], False, False, "", is_answer, label)
    if ("value" in given) == ("holds" in given):
        raise MalformedError("a claim has either value= or holds=")
    is_statement, is_exact = "holds" in given, ".exact" in given
    if is_statement and claim.is_blank:
        raise MalformedError("the brackets hold no statement")
    if is_exact and (is_statement or claim.is_blank):
        raise MalformedError(".exact is only for a number that is written out")
    if "format" in given and not claim.is_blank:
        raise MalformedError("format= is only for empty brackets, which the build fills")
    names = re.split(r"[,\s]+", given["holds" if is_statement else "value"].strip(", "))
    names, spec = [*map(checked_name, names)], checked_format(given)
    return Attributes(names, is_statement, is_exact, spec, is_answer, label)


def table_image(table: Table) -> Image | None:
    """The `table:NAME` that stands for its rows, if it is a computed one."""
    images = (it for it in table.children if isinstance(it, Image))
    return next((it for it in images if it.src.startswith(TABLE_PREFIX)), None)


def table_images(tree: Parent) -> list[Image]:
    return [*filter(None, map(table_image, find(tree, Table)))]


def table_name(image: Image) -> str:
    return unquote(image.src.removeprefix(TABLE_PREFIX))


def checked_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        mend = "Write a name, then keys and indices, as in run.losses.0."
        raise MalformedError(f"{show(name)} is not the name of a value", mend)
    return name


def checked_format(attributes: dict[str, str]) -> str:
    if "format" in attributes and not _FORMAT.fullmatch(attributes["format"]):
        mend = "Write one such as .2f, .1%, .3g, .1e or ,d."
        raise MalformedError(f"{show(attributes['format'])} is not a number's format", mend)
    return attributes.get("format", "")


def formatted(number: float, spec: str) -> str:
    """Without a format, a float has three significant digits, or all those before its point."""
    if not spec:
        spec = "d" if isinstance(number, int) or 100 <= abs(number) < 1e15 else ".3g"
    text = format(round(number) if spec.endswith("d") else number, spec)
    return re.sub("^-", "−" if re.search("[1-9]", text) else "", text)
