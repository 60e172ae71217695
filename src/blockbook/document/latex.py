"""What a formula's LaTeX needs from us before it is typeset: macros, labels and numbers."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

_DEFINITION = re.compile(
    r"""\\(?:(?:re)?newcommand|providecommand|(?P<operator>DeclareMathOperator)|g?def|(?P<let>let))
    (?P<star>\*?)\s*+\{?\s*+(?P<name>\\[a-zA-Z]++)\s*+\}?\s*+
    (?:\[(?P<count>\d)\]\s*+(?:\[(?P<default>[^\]]*+)\]\s*+)?|(?P<numbered>(?:\#\d){1,9})|=\s*+)?""",
    re.X,
)
_COMMAND = re.compile(r"\\[a-zA-Z]+|\\.", re.S)
_CALL = re.compile(r"(\\[a-zA-Z]++)(?:\s*\[([^\]\\]*)\])?")
_STRUCTURE = re.compile(r"\\(?:begin|end)\b|\\\\(?:\[[^\]]{0,20}\])?|\\.|[{}]", re.S)
_ENVIRONMENT = re.compile(
    r"\\begin\{(equation|align|gather|multline)(\*?)\}(.*)\\end\{\1\2\}", re.S
)
_LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
_TAG = re.compile(r"\\tag\*?\s*\{([^{}]*)\}")
REFERENCE = re.compile(r"\\(eq)?ref\s*\{([^{}]*)\}")
# Environments that the typesetter lacks, each with its nearest.
_RENAMED = {"split": "aligned", "alignedat": "aligned", "displaymath": "equation*"}
_RENAMED |= dict.fromkeys(("eqnarray", "alignat", "flalign"), "align")
_LACKING = re.compile(
    rf"\\(begin|end)\{{({'|'.join(_RENAMED)})(\*?)\}}(?:(?<=at\}})\{{\d\}}|(?<=at\*\}})\{{\d\}})?"
)
_MATHS_IN_TEXT = re.compile(r"\\(text\w*|mbox)\s*\{([^{}$]*\$(?:[^{}]|\{[^{}]*\})*)\}")


class Macro(NamedTuple):
    arguments: int
    body: str
    # The value of a first argument that may be left out.
    default: str | None = None


Macros = dict[str, Macro]
# Commands of common packages and of MathJax that the typesetter lacks.
COMMON_MACROS: Macros = {
    r"\mbox": Macro(1, r"\text{#1}"),
    r"\hbox": Macro(1, r"\text{#1}"),
    r"\mathbbm": Macro(1, r"\mathbb{#1}"),
    r"\mathds": Macro(1, r"\mathbb{#1}"),
    r"\require": Macro(1, ""),
}


def take_macros(latex: str) -> tuple[str, Macros]:
    """The formula without its definitions, and those."""
    macros: Macros = {}
    rest, position = "", 0
    while found := _DEFINITION.search(latex, position):
        if (end := _end_of_argument(latex, found.end())) is None:
            break
        body = latex[found.end() : end]
        body = body[1:-1] if body.startswith("{") else body
        if found["operator"]:
            body = rf"\operatorname{found['star']}{{{body}}}"
        count = int(found["count"] or len(found["numbered"] or "") // 2)
        macros[found["name"]] = Macro(count, body, found["default"])
        rest, position = rest + latex[position : found.start()], end
    return (rest + latex[position:]).strip(), macros


def _end_of_argument(latex: str, start: int) -> int | None:
    if not latex.startswith("{", start):
        return command.end() if (command := _COMMAND.match(latex, start)) else None
    depth = 0
    for sign in _STRUCTURE.finditer(latex, start):
        depth += (sign[0] == "{") - (sign[0] == "}")
        if not depth:
            return sign.end()
    return None


def with_macros(latex: str, macros: Macros) -> str:
    """The formula, after the definitions of the macros that it uses."""
    used = [*dict.fromkeys(it for it in _COMMAND.findall(latex) if it in macros)]
    for name in used:
        used += {it for it in _COMMAND.findall(macros[name].body) if it in macros}.difference(used)

    def with_defaults(text: str) -> str:
        has_any = any(macros[it].default is not None for it in used)
        return _CALL.sub(with_default, text) if has_any else text

    def with_default(call: re.Match[str]) -> str:
        default = macros[call[1]].default if call[1] in macros else None
        return call[0] if default is None else f"{call[1]}{{{call[2] or default}}}"

    heads = (name + "".join(f"#{it + 1}" for it in range(macros[name].arguments)) for name in used)
    bodies = (with_defaults(macros[name].body) for name in used)
    return "".join(
        rf"\def{head}{{{body}}}" for head, body in zip(heads, bodies, strict=True)
    ) + with_defaults(latex)


def standardised(latex: str, is_display: bool) -> str:
    """The same formula, in the part of LaTeX that the typesetter knows."""
    if r"\cr" in latex:
        latex = re.sub(r"(?<!\\)\\cr(?![a-zA-Z])", r"\\\\", latex)
    if r"\hline" in latex:  # It draws no double rule.
        latex = re.sub(r"\\hline(?:\s*+\\hline)+", r"\\hline", latex)
    if r"\mathop" in latex:  # It puts limits only under the operators that it knows.
        latex = re.sub(r"\\mathop\s*+\{\s*+(\\(?:max|min|lim|sup|inf|sum))\s*+\}", r"\1 ", latex)
        latex = re.sub(r"(\\mathop\s*+\{(?:[^{}]|\{[^{}]*+\}){0,99}+\})\s*+\\limits", r"\1", latex)
    if "$" in latex:
        latex = _MATHS_IN_TEXT.sub(_around_maths, latex)
    if r"\begin" in latex:
        if "{eqnarray" in latex:  # Its relation has a column of its own.
            latex = re.sub(r"&(\s*(?:\\[a-zA-Z]+|[^&\\\s]{0,2})\s*)&", r"&\1", latex)
        latex = _LACKING.sub(lambda it: rf"\{it[1]}{{{_RENAMED[it[2]]}{it[3]}}}", latex)
    if is_display and not _ENVIRONMENT.fullmatch(latex):
        # MathML drops a bare line break without a word, and a tag needs an environment.
        if r"\\" in latex and len(_rows(latex)) > 1:
            return _environment(
                "align*" if "&" in "".join(_outer_text(latex)) else "gather*", latex
            )
        if r"\tag" in latex:
            return _environment("equation*", latex)
    return latex


def numbered(
    latex: str, label: str, next_number: Callable[[], str]
) -> tuple[str, list[tuple[str, str]]]:
    """A display formula with a `\\tag` on each line that is due one, and its labels' numbers.

    LaTeX's numbered environments number every line; elsewhere only a label asks for a number.
    """
    latex = standardised(latex, is_display=True)
    whole = _ENVIRONMENT.fullmatch(latex)
    name, star, body = whole.groups() if whole else ("equation", "*", latex)
    rows = _rows(body) if name in ("align", "gather") else [body]
    labels: list[tuple[str, str]] = []
    for index, row in enumerate(rows):
        names, tag = _LABEL.findall(row), _TAG.search(row)
        names += [label] if label and index == (len(rows) - 1 if star else 0) else []
        is_due = names or (not star and row.strip() and not re.search(r"\\no(number|tag)\b", row))
        number = tag[1] if tag else next_number() if is_due else ""
        labels += ((it.strip(), number) for it in names)
        rows[index] = row + (rf"\tag{{{number}}}" if number and not tag else "")
    return (_environment(f"{name}*", r"\\".join(rows)) if whole or labels else latex), labels


def with_references(latex: str, number_of: Callable[[str], str]) -> str:
    def number(reference: re.Match[str]) -> str:
        text = number_of(reference[2].strip())
        return rf"\text{{({text})}}" if reference[1] else rf"\text{{{text}}}"

    return REFERENCE.sub(number, latex)


def without_labels(latex: str) -> str:
    return _LABEL.sub("", latex)


def _environment(name: str, body: str) -> str:
    return f"\\begin{{{name}}}{body}\n\\end{{{name}}}"


def _outer_signs(latex: str) -> Iterator[tuple[re.Match[str], int]]:
    depth = 0
    for sign in _STRUCTURE.finditer(latex):
        depth += (sign[0] in ("{", r"\begin")) - (sign[0] in ("}", r"\end"))
        yield sign, depth


def _rows(latex: str) -> list[str]:
    breaks = [it for it, depth in _outer_signs(latex) if it[0].startswith(r"\\") and not depth]
    starts, ends = [0, *(it.end() for it in breaks)], [*(it.start() for it in breaks), len(latex)]
    return [latex[start:end] for start, end in zip(starts, ends, strict=True)]


def _outer_text(latex: str) -> Iterator[str]:
    position, outer = 0, 0
    for sign, depth in _outer_signs(latex):
        yield "" if outer else latex[position : sign.start()]
        position, outer = sign.end(), depth
    yield latex[position:]


def _around_maths(text: re.Match[str]) -> str:
    parts = re.split(r"(?<!\\)\$", text[2])
    return "".join(f"{{{it}}}" if n % 2 else rf"\{text[1]}{{{it}}}" for n, it in enumerate(parts))
