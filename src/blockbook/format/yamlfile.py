"""Reading hand-typed YAML without YAML 1.1's surprises."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import yaml

from blockbook import limits
from blockbook.findings import CourseError, Finding, show
from blockbook.format.files import decode, refuse_conflict_markers, refuse_size, validate

T = TypeVar("T")
_MOST_NODES = 500_000
_TAG = "tag:yaml.org,2002:"
_TEXT = f"{_TAG}str"
_SCALAR = re.compile(
    r"""(?P<null>~|null|Null|NULL|) | (?P<bool>true|True|TRUE|false|False|FALSE) | (?P<merge><<)
    | (?P<int>[-+]?(?:0|[1-9][0-9]{0,30}))
    # The short exponent keeps a pin such as 123e45678901 as text.
    | (?P<float>[-+]?(?:(?:[0-9]+\.[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?
                        |[0-9]{1,8}[eE][-+]?[0-9]{1,2}))""",
    re.X,
)
_READERS: dict[str, Callable[[str], Any]] = {"int": int, "float": float, "merge": str}
_READERS |= {"null": lambda _: None, "bool": lambda text: text[0] in "tT"}


class _Loader(yaml.CSafeLoader):
    def resolve(self, kind: type[yaml.Node], value: Any, implicit: Any) -> str:
        """Reads scalars as JSON would: `1e-3` is a number; `no`, `012` and `1:30` are text."""
        if kind is not yaml.ScalarNode:
            return f"{_TAG}{'map' if kind is yaml.MappingNode else 'seq'}"
        match = implicit[0] and _SCALAR.fullmatch(value)
        return f"{_TAG}{match.lastgroup}" if match else _TEXT

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except (ValueError, LookupError, AttributeError):  # As for `!!bool x`.
            problem = f"the value is no {node.tag.removeprefix(_TAG)}"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark) from None


class _TextLoader(_Loader):
    pass


for _tag in ("bool", "int", "float"):
    _TextLoader.add_constructor(_TAG + _tag, lambda _, node: node.value)


def read_yaml(path: Path, data: bytes, shape: type[T]) -> T:
    refuse_size(path, len(data), limits.YAML_BYTES)
    parsed = parse_yaml(path, decode(path, data))
    return validate(path, shape, {} if parsed is None else parsed)


def parse_yaml(path: Path, text: str, *, all_text: bool = False) -> Any:
    """`all_text` is for settings that hold no numbers, where 1.10 is not 1.1."""
    try:
        if len(documents := _plain_documents(path, text, all_text)) == 1:
            return documents[0]
        return yaml.load(text, _TextLoader if all_text else _Loader)
    except (yaml.YAMLError, ValueError) as error:
        refuse_conflict_markers(path, text)
        mark = getattr(error, "problem_mark", None)
        message = f"not readable as YAML: {getattr(error, 'problem', None) or error}"
        mend = (
            "Indent with spaces, end each key with a plain colon and a plain space, "
            "and put quotes around text that holds { [ # or ': '."
        )
        line = mark.line + 1 if mark else None
        raise CourseError(Finding("syntax", path, message, mend, line=line)) from None


@dataclass(slots=True)
class _Collection:
    anchor: str | None
    nodes_before: int
    # None for a sequence.
    keys: set[str] | None
    # A mapping's keys and values take turns.
    items: list[Any] = field(default_factory=list)

    def value(self) -> Any:
        items = self.items
        return items if self.keys is None else dict(zip(items[::2], items[1::2], strict=True))


def _plain_documents(path: Path, text: str, all_text: bool) -> list[Any]:
    """Empty if there are anchors, tags or the like, which need the loader.

    The loader recurses, expands aliases and lets a later key win, so this refuses those first.
    """

    def refusal(event: yaml.Event, code: str, message: str, mend: str) -> CourseError:
        line = getattr(event.start_mark, "line", 0) + 1
        return CourseError(Finding(code, path, message, mend, line=line))

    stack = [_Collection(None, 0, None)]
    sizes: dict[str | None, int] = {}
    nodes, is_plain = 0, True
    for event in yaml.parse(text, _Loader):
        parent, value = stack[-1], None
        keys = None if len(parent.items) % 2 else parent.keys
        if type(event) is yaml.ScalarEvent:
            if keys is not None:
                if event.value in keys:
                    message = f"the key {show(event.value)} is repeated"
                    raise refusal(event, "duplicate-key", message, "Merge the two.")
                keys.add(event.value)
            value = event.value
            if typed := event.implicit[0] and _SCALAR.fullmatch(value):
                kind = str(typed.lastgroup)
                is_plain &= kind != "merge"
                value = value if all_text and kind != "null" else _READERS[kind](value)
            is_plain &= not (event.anchor or event.tag)
        elif isinstance(event, yaml.CollectionStartEvent):
            is_mapping = isinstance(event, yaml.MappingStartEvent)
            stack.append(_Collection(event.anchor, nodes + 1, set() if is_mapping else None))
            is_plain &= keys is None and not (event.anchor or event.tag)
        elif isinstance(event, yaml.AliasEvent):
            nodes, is_plain = nodes + sizes.get(event.anchor, 1) - 1, False
        else:
            if isinstance(event, yaml.CollectionEndEvent):
                sizes[parent.anchor] = nodes - stack.pop().nodes_before
                stack[-1].items[-1] = is_plain and parent.value()
            continue
        parent.items.append(value)
        nodes += 1
        if len(stack) > limits.NESTING or nodes > _MOST_NODES:
            message = f"nested deeper than {limits.NESTING} levels, or over {_MOST_NODES} values"
            raise refusal(event, "limit", message, "Simplify the file.")
    return stack[0].items if is_plain else []
