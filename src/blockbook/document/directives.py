"""Reading named blocks, however they are fenced, as callouts, tabs, figures and listings."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from urllib.parse import quote

from blockbook.document.attributes import read_attributes
from blockbook.document.html import image, listing
from blockbook.document.latex import take_macros
from blockbook.document.nodes import (
    Anchor,
    Callout,
    Comment,
    Element,
    Figure,
    Heading,
    Image,
    Node,
    Paragraph,
    Table,
    Tabs,
    Title,
)
from blockbook.document.tree import find

if TYPE_CHECKING:
    from blockbook.document.reader import Reader

# Material's kinds and ours, each with the other names that it goes by.
_KINDS = {
    "note": "admonition callout seealso margin sidebar aside topic column-margin dropdown toggle "
    "details card grid-item-card todo nte",
    "abstract": "summary tldr",
    "info": "",
    "tip": "hint",
    "important": "imp",
    "success": "check done",
    "question": "help faq",
    "warning": "caution attention wrn cau",
    "failure": "fail missing",
    "danger": "error",
    "bug": "",
    "example": "exm",
    "quotation": "quote cite epigraph",
    "exercise": "exr",
    "answer": "solution sol",
    "theorem": "thm",
    "lemma": "lem",
    "corollary": "cor",
    "proposition": "prp property",
    "definition": "def",
    "remark": "rem observation",
    "proof": "",
    "algorithm": "",
}
KIND_OF = {name: kind for kind, others in _KINDS.items() for name in (kind, *others.split())}
_LAYOUTS = set(
    "div container grid grid-item columns column only content-visible content-hidden".split()
)
_PRIVATE = {"hidden", "notes", "comment"}
_CODE = {"code", "code-block", "sourcecode", "mermaid"}
_RAW = {"raw", "eval-rst", "toctree", "csv-table", "dot", "graphviz", "glue", "=html", "=latex"}
_CELLS = {"python", "r", "julia", "ojs", "bash", "code-cell", "jupyter-execute"}
_OPTIONS = re.compile(r"\A---\n(?:.*\n)*?---\n|\A(?:[ \t]*(?::[\w-]+:|[#%]+\|).*\n)+")
# An option's value may go on in lines that are indented further.
_OPTION = re.compile(
    r"^( *+):?([\w-]++): *+(?:[|>][-+]? *+$((?:\n(?:\1 .*)?$)*)|(.*(?:\n\1 ++(?!:?[\w-]++:).*)*))",
    re.M,
)
_ADVICE = {
    "include": "Paste the text.",
    "literalinclude": "Write ```python include=package.module.name.",
    "toctree": "Remove it: lessons are listed by their chapters and blocks/course.yml.",
    "list-table": "Write a table with | between its cells.",
    "csv-table": "Write a table with | between its cells.",
}


@dataclass
class Directive:
    # The line that opens it, as typed.
    source: str
    name: str
    argument: str
    content: str
    # The line of the content's start, within the text that holds the directive.
    line: int
    options: dict[str, str] = field(default_factory=dict)
    fold: str = ""

    @property
    def label(self) -> dict[str, str]:
        name = self.options.get("id") or self.options.get("name") or self.options.get("label")
        return {"id": name} if name else {}


def directive(marker: str, info: str, content: str, line: int) -> Directive:
    it = Directive(f"{marker} {info}".strip(), marker, "", content, line + 1)
    if marker[0] in "!?" and (
        head := re.fullmatch(r'([\w-]+)(?:[\w -]*?"(.*)"|(?: inline| end)*(.*))', info)
    ):
        it.name, it.argument = head[1].lower(), (head[2] or head[3] or "").strip()
        # Material takes any word for a kind, and shows it as the title.
        it.argument = it.argument or ("" if it.name in KIND_OF else head[1].capitalize())
        it.options["class"] = "untitled" if head[2] == "" and marker == "!!!" else ""
        it.name, it.fold = (
            it.name if it.name in KIND_OF else "note",
            {"???": "closed", "???+": "open"}.get(marker, ""),
        )
    elif re.match(r"\{ *(?:[.#]|[\w-]+=)", info):  # Pandoc's and Quarto's.
        it.options = read_attributes(info)
        names = [name.removeprefix("callout-") for name in it.options.get("class", "").split()]
        names.append(it.options.get("id", "").partition("-")[0])
        known = (
            name
            for name in names
            if name in {*KIND_OF, *_LAYOUTS, *_PRIVATE, "panel-tabset", "fig", "tbl"}
        )
        it.name, it.argument = (
            next(known, names[0] if len(names) > 1 else "div"),
            it.options.get("title") or it.options.pop("name", ""),
        )
        it.fold = {"true": "closed", "false": "open"}.get(it.options.get("collapse", ""), "")
    elif head := re.fullmatch(r"(?:\{ *([^\s{},]++)[^{}]*\}|([^\s|\[{]+))[ |]*(.*)", info):
        it.name = (head[1] or head[2]).lower().removeprefix("prf:").removeprefix("callout-")
        it.argument = (
            head[3][1:-1] if head[3].startswith("[") and head[3].endswith("]") else head[3]
        )
        if options := _OPTIONS.match(content):
            found = _OPTION.findall(re.sub(r"(?m)^[ \t]*[#%]+\|", "", options[0]))
            it.options = {name: " ".join((a or b).split()).strip("\"'") for _, name, a, b in found}
            it.content, it.line = content[options.end() :], it.line + options[0].count("\n")
        if it.name in _CELLS:  # R Markdown gives them between the braces.
            given = re.findall(r"\b(echo|eval|include) *= *F(?:ALSE)?\b", info)
            it.options |= dict.fromkeys(given, "false")
    classes = {it.name, *it.options.get("class", "").split()}
    if _is_hidden(it, classes):
        it.name = "hidden"
    if classes & {"dropdown", "toggle", "details"}:
        it.fold = "open" if "open" in it.options else "closed"
    return it


def _is_hidden(it: Directive, classes: set[str]) -> bool:
    """Whether the tool that it was written for would leave it out of a plain web page."""
    given = it.options
    formats = given.get("when-format", it.argument if it.name == "only" else "html")
    is_for_web = "html" in formats.replace("not html", "")
    is_for_web &= "html" not in given.get("unless-format", "")
    if "content-hidden" in classes:
        return is_for_web
    if classes & {"content-visible", "only"}:
        return not is_for_web or "when-profile" in given or "when-meta" in given
    is_removed = given.get("include") == "false" or re.search("remove.cell", given.get("tags", ""))
    return bool(classes & _PRIVATE or "hidden" in given or is_removed)


def read_directive(reader: "Reader", it: Directive, end: int) -> None:
    """`end` is where it ends in the reader's source."""
    start, name = reader.position, it.name
    if name in KIND_OF:
        _callout(reader, it)
    elif name in ("tab-set", "tabs", "panel-tabset", "tab", "tab-item", "tabbed"):
        _tabs(reader, it)
    elif name in ("figure", "image", "video", "iframe", "youtube"):
        _media(reader, it)
    elif name in ("fig", "tbl", "table", "figure-md"):
        _captioned(reader, it)
    elif name == "math":
        reader.paragraph_of_maths(f"{it.argument}\n{it.content}", it.label.get("id", ""))
    elif name in _PRIVATE:
        _private(reader, it, end)
    elif name in _CODE | _CELLS | _RAW:
        _code(reader, it, end)
    elif name not in (
        "bibliography",
        "tableofcontents",
        "contents",
        "index",
    ):  # The site has these.
        if name not in _LAYOUTS:
            reader.report(
                it.source,
                _ADVICE.get(name, 'Write a callout, !!! note "Title", or plain Markdown.'),
            )
        reader.children += [Anchor(name, start, start) for name in it.label.values()]
        box = reader.start("div", {})
        if name not in _LAYOUTS and (it.argument or not it.content.strip()):
            reader.element("p", {}, it.argument or f"`{name}`", "")
        reader.blocks(it.content, it.line)
        reader.end(box)
    reader.position = end


def _private(reader: "Reader", it: Directive, end: int) -> None:
    """Quarto's authors hide their macros so, and those must still serve."""
    rest, macros = take_macros(it.content)
    if macros and not re.search(r"\w", re.sub(r"%.*", "", rest)):
        return reader.blocks(it.content, it.line)
    if macros:
        reader.report(it.source, "Its macros are hidden with its text: move them out of it.")
    return reader.children.append(Comment(it.source, reader.position, end))


def _code(reader: "Reader", it: Directive, end: int) -> None:
    start, name, options = reader.position, it.name, it.options
    if name in _RAW:
        reader.report(it.source, _ADVICE.get(name, "Write it as Markdown."))
    elif name in _CELLS and options.get("eval") != "false":
        reader.report(it.source, "A cell is not run: bind a figure, or write a plain fence.")
    title = options.get("fig-cap") or options.get("caption") or options.get("filename", "")
    # What a cell would draw keeps its number, so that the references to it can be read.
    figure = None
    if "fig-cap" in options or "figure" in options:
        figure = reader.open(Figure([], "figure", it.label))
        reader.element("figcaption", {}, title, title)
    else:
        reader.children += [Anchor(name, start, start) for name in it.label.values()]
    if options.get("echo") == "false" or re.search(r"remove[-_]input", options.get("tags", "")):
        first = reader.line_start(it.line)
        last = reader.line_start(it.line + it.content.count("\n"))
        reader.children.append(Comment(it.content, first, last))
    else:
        language = (it.argument or name).replace("code-cell", "python") * (name not in _RAW)
        reader.code(listing(it.content, language, start, end), "" if figure else title)
    if figure:
        figure.children.append(figure.children.pop(0))
        reader.end(figure)


def open_callout(
    reader: "Reader", name: str, title: str, fold: str, label: dict[str, str]
) -> Callout:
    kind = KIND_OF.get(name, "note")
    given = label | ({"open": ""} if fold == "open" else {})
    callout = reader.open(Callout([], "details" if fold else "div", given, kind))
    title_element = reader.open(Title([], "summary"))
    reader.inline(title)
    reader.end(title_element)
    return callout


def _callout(reader: "Reader", it: Directive) -> None:
    classes = it.options.get("class", "").split()
    kinds = [name for name in (*classes, it.name) if KIND_OF.get(name, "note") != "note"]
    name, title, fold = next(iter(kinds), "note"), it.argument, it.fold
    if it.name == "solution":  # MyST's argument is the label of the exercise.
        title, fold = "" if "{solution}" in it.source else title, fold or "closed"
    # Quarto's title is a heading on the first line.
    if "{" in it.source and not title and (heading := re.match(r"\s*#+ (.+)\n", it.content)):
        title, it.content, it.line = (
            heading[1],
            it.content[heading.end() :],
            it.line + heading[0].count("\n"),
        )
    callout = open_callout(reader, name, title, fold, it.label)
    if "untitled" in classes:
        callout.children.clear()
    reader.blocks(it.content, it.line)
    reader.end(callout)


def read_tabs(reader: "Reader", parts: list[tuple[int, str, str]]) -> None:
    tabs = reader.open(Tabs([], "div"))
    for line, title, content in parts:
        _tab(reader, title[1:-1], content, line + 1)
    reader.end(tabs)


def _tab(reader: "Reader", title: str, content: str, line: int) -> None:
    tab, label = reader.start("div", {}), reader.open(Title([], "summary"))
    reader.inline(title)
    reader.end(label)
    reader.blocks(content, line)
    reader.end(tab)


def _tabs(reader: "Reader", it: Directive) -> None:
    if it.name in ("tab", "tab-item", "tabbed"):
        tabs = None if reader.is_directly_in(Tabs) else reader.open(Tabs([], "div"))
        _tab(reader, it.argument, it.content, it.line)
        return reader.end(tabs)
    tabs = reader.open(Tabs([], "div"))
    reader.blocks(it.content, it.line)
    reader.end(tabs)
    # Quarto's tabs are the headings of its set.
    level = next((node.tag for node in tabs.children if isinstance(node, Heading)), None)
    grouped: list[Node] = []
    for node in tabs.children:
        if isinstance(node, Heading) and node.tag == level:
            grouped.append(Element([Title(node.children, "summary")], "div"))
        elif (
            isinstance(node, Element)
            and node.children
            and isinstance(node.children[0], Title)
            and type(node) is Element
        ):
            grouped.append(node)
        elif grouped and isinstance(grouped[-1], Element):
            grouped[-1].children.append(node)
        else:
            reader.children.insert(-1, node)
    tabs.children = grouped
    return None


def _media(reader: "Reader", it: Directive) -> None:
    address = f"https://youtu.be/{it.argument}" if it.name == "youtube" else it.argument
    given = it.options | {"src": quote(address, "/%:?=&#*")}
    figure = reader.open(Figure([], "figure", it.label))
    reader.add(
        image(given | ({} if it.name in ("figure", "image") else {"embed": ""})), it.argument
    )
    caption = reader.start("figcaption", {})
    reader.blocks(it.content, it.line)
    reader.end(figure)
    if not caption.children:
        figure.children.pop()


def _captioned(reader: "Reader", it: Directive) -> None:
    """Quarto's caption is the last paragraph; that of MyST's table is its argument."""
    is_table = it.name in ("tbl", "table")
    label = it.label or ({"id": it.argument} if it.name == "figure-md" and it.argument else {})
    box = reader.open(Figure([], "figure", label))
    caption = reader.start("figcaption", {})
    reader.inline(it.argument if it.name == "table" else "")
    reader.end(caption)
    reader.blocks(it.content, it.line)
    reader.end(box)
    last = box.children[-1]
    has_no_title = not caption.children and len(box.children) > 2
    if has_no_title and isinstance(last, Paragraph) and not find(last, Image):
        caption.children = last.children
        box.children.pop()
    if it.name != "table":  # Leaves stay in the order of the source.
        box.children = [*box.children[1:], caption]
    tables = [node for node in box.children if isinstance(node, Table)]
    if is_table and len(tables) == 1 and len(box.children) == 2:
        caption.tag = "caption"
        parts = [
            part
            for node in box.children
            for part in (tables[0].children if node in tables else [node])
        ]
        reader.children[-1] = Table(parts, "table", label)
