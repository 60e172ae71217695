"""The inline markup that we add to CommonMark, and that of other tools which we only report."""

import re
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import quote

from markdown_it.rules_inline import StateInline

from blockbook.document.attributes import ATTRIBUTES, asks_to_hide, read_attributes
from blockbook.document.html import BRACED_COMMENT, PERCENTS, image
from blockbook.document.nodes import Anchor, Citation, Code, Comment, FootnoteMark, Reference, Text

if TYPE_CHECKING:
    from blockbook.document.reader import Reader

_KEY = r"[A-Za-z0-9_]++(?:[-:./+][A-Za-z0-9_]++)*"
_KINDS = "fig|eq|tbl|sec|lst|thm|lem|cor|prp|def|exm|exr|sol|rem|nte|tip|wrn|imp|cau"
# Outside brackets, Chinese text may follow at once: a label is all Latin, or all Chinese.
_LABEL = rf"(?i:{_KINDS})[-:](?:{_KEY}|\w++)"
_FILE = r"[^()<>\[\]\n\"\ ]*+\ [^()<>\[\]\n\"]*?\.[A-Za-z0-9]{2,5}(?:\#[^()\s]{0,200})?"
# Narrower than Material's and Pandoc's, since `3~5或6~8` are ranges and `a^b^c` is code.
TAGGED = {
    "sub": r"(?<=[A-Za-z)])~(?P<sub>[A-Za-z0-9+-]{1,6})~(?!~)",
    "sup": r"(?<=[\w)])\^(?P<sup>[A-Za-z0-9+-]{1,6})\^(?![A-Za-z0-9^])",
    "ins": r"(?<![A-Za-z0-9^])\^\^(?P<ins>\w[^^\n]{0,200}+)(?<!\s)\^\^",
}
EMOJI = r"(?<![A-Za-z0-9:]):[a-z+][a-z0-9_+-]*+:(?![A-Za-z0-9])"
_PATTERNS = {
    "!": rf"""(?P<embed>!\[\[(?P<target>[^\[\]\n]++)\]\])
        | (?P<spaced>!\[(?P<words>[^\[\]\n]*+)\]
            \((?P<file>{_FILE}|[^()\s]++(?=\ =))(?:\ =(?P<width>\d++%?)?x\d*+%?)?
            (?:\ +"(?P<title>[^"\n]*+)")?\))""",
    "[": rf"""(?P<footnote>\[\^[^\[\]\s]++\](?!\())
        | (?P<wiki>(?<![A-Za-z0-9\])])\[\[(?![\d\s.'"*-]*+\]|:)
            (?P<target>[^\[\],\n]++)\]\](?![(\[]))
        | (?P<cited>\[(?:[^\[\]@\n]{{0,80}}?[^\[\]@\w.])?@{_KEY}[^\[\]]{{0,500}}+\](?![(\[]))
        | (?P<span>\[(?P<inner>[^\[\]]*+)\](?P<given>{ATTRIBUTES}))
        | (?P<spaced>\[(?P<words>[^\[\]\n]*+)\]\((?P<file>{_FILE})(?P<title>)\))
        | (?P<contents>^\[(?:TOC|toc)\]$)""",
    "@": rf"(?<![A-Za-z0-9_.@/-])(?:(?P<reference>@{_LABEL})|(?P<maybe>@{_KEY}))",
    "{": rf"""(?P<comment>{BRACED_COMMENT})
        | (?P<unended>\{{>>|\{{\#(?!\S)(?![^{{}}\n]{{0,500}}+\}}))
        | (?P<edit>\{{(?:\+\+.{{1,300}}?\+\+|--.{{1,300}}?--|~~.{{1,300}}?~~)\}})
        | (?P<shortcode>\{{\{{[<%].{{0,300}}?[>%]\}}\}}|\{{%.{{0,300}}?%\}}
            | \{{\{{\ ?[A-Za-z_][\w.]++[^{{}}\n]{{0,80}}+\}}\}})
        | (?P<attributes>{ATTRIBUTES})""",
    "\\": r"""(?P<command>\\(?P<name>[a-zA-Z]{2,}+)\*?(?:\[[^\]\n]{0,80}\])?
            \{(?P<argument>[^{}\n]{0,300}+)\})
        | (?P<page>\\(?:newpage|clearpage|pagebreak|noindent)\b)""",
    ":": rf"""(?P<role>:(?P<name>[a-z][a-z_:-]*):`(?P<argument>[^`\n]++)`)
        | (?P<tab>^:end_tab:)
        | (?P<emoji>{EMOJI})""",
    "%": rf"""(?P<comment>{PERCENTS}(?s:.+?){PERCENTS})
        | (?P<unended>^{PERCENTS}|(?<![0-9%]){PERCENTS}(?=[^\W\d]|\Z))
        | (?P<remark>^%(?=[\ $\\]|[A-Z][a-z]))""",
    "<": r"(?P<unended><!--(?![^>]*+>))",
    "*": r"(?P<abbreviation>^\*\[[^\[\]\n]++\]:)",
    "=": r"""(?P<marked>(?<![A-Za-z0-9=)\]])==(?![\s=>])
            (?P<inner>(?>(?:[^=\n]|=(?!=)){1,500}))(?<!\s)==(?![A-Za-z0-9=]))""",
    "~": TAGGED["sub"],
    "^": rf"""{TAGGED["sup"]} | {TAGGED["ins"]}
        | (?P<aside>\^\[(?P<inner>(?>(?:[^\[\]]++|\[[^\[\]]*+\])+))\])
        | (?P<block>(?<!\S)\^(?![0-9-]{{0,5}}\Z)[A-Za-z0-9-]{{4,}}+\Z)""",
    "+": r"""(?P<keys>(?<![\w+])\+\+[a-z0-9-]++(?:\+[a-z0-9-]++)*\+\+(?![\w+]))
        | (?P<page>\A\+\+\+(?:\ *+\{.*\})?$)""",
    "-": r"(?P<snippet>--8<--.*)",
}
SIGNS = "".join(_PATTERNS)
NOT_A_LESSON = "Write the plain number: a claim is checked only in a lesson's own text."
HIDDEN_PROSE = "All from %% to %% is hidden. For a comment write <!-- … -->; for the signs, \\%\\%."
_STYLES = {"ref": "title", "numref": "named", "eq": "equation", "eqref": "equation"}
_STYLES |= dict.fromkeys(("autoref", "cref", "Cref", "prf:ref"), "named")
_TAGS = {"sub": "sub", "sup": "sup", "subscript": "sub", "superscript": "sup", "kbd": "kbd"}
_TAGS |= {"u": "u", "underline": "u", "del": "del", "mark": "mark", "abbr": "span", "term": "span"}
_TAGS |= {"index": "span", "guilabel": "strong", "menuselection": "strong"}


@cache
def _pattern(sign: str) -> re.Pattern[str]:
    """Compiled only once its sign is met."""
    return re.compile(_PATTERNS[sign], re.X | re.M)


def phrase(state: StateInline, silent: bool) -> bool:
    match = _pattern(state.src[state.pos]).match(state.src, state.pos, state.posMax)
    if not match or (match.lastgroup == "emoji" and emoji(match[0]) is None):
        return False
    if not silent:
        state.push("phrase", "", 0).meta["match"] = match
    state.pos = match.end()
    return True


def read_phrase(reader: "Reader", match: re.Match[str]) -> None:
    source = match[0]
    match match.lastgroup:
        case "embed" | "wiki":
            _wiki_link(reader, source, match["target"])
        case "spaced" if source.startswith("!"):
            optional = {name: match[name] for name in ("title", "width") if match[name]}
            given = {"src": quote(match["file"], "/%:"), "alt": match["words"]} | optional
            reader.image(given, match["words"], source)
        case "spaced":
            reader.element("a", {"href": quote(match["file"], "/%:#")}, match["words"], source)
        case "footnote":
            reader.add(FootnoteMark(source[2:-1]), source)
        case "cited":
            _bracketed(reader, source)
        case "reference":
            reader.add(Reference(source, label=source[1].lower() + source[2:]), source)
        case "maybe":
            reader.add(Citation(source, works=[("", source[1:], "")], style="maybe"), source)
        case "span":
            _span(reader, match["inner"], read_attributes(match["given"]), source)
        case "sub" | "sup" | "ins" as tag:
            reader.element(tag, {}, match[tag], source)
        case "marked":
            reader.element("mark", {}, match["inner"], source)
        case "attributes":
            reader.give_attributes(read_attributes(source), source)
        case "role" | "command":
            read_role(reader, match["name"], match["argument"], source)
        case "comment" if reader.is_inside("code"):
            reader.add(Text(source), source)
        case "comment":
            if _may_be_prose(match):
                reader.report(source, HIDDEN_PROSE)
            reader.add(Comment(source), source)
        case "block":
            reader.add(Anchor(source[1:]), source)
        case "unended" | "remark" | "abbreviation":
            reader.report(source, _ADVICE[match.lastgroup])
            reader.add(Text(source), source)
        case "emoji" if shown := emoji(source):
            reader.add(Text(shown), source)
        case "keys":
            reader.element("kbd", {}, source.strip("+").title(), source)
        case "shortcode" if video := re.fullmatch(r"\{\{< *video +(\S+).*>\}\}", source):
            reader.add(image({"src": video[1].strip("\"'"), "embed": ""}), source)
        case "aside":
            reader.report(source, "Write [^name] here, and the note on a line [^name]: …")
            reader.element("small", {}, f" ({match['inner']})", source)
        case "contents" | "page":
            reader.seek_words(source)  # Every page has its contents, and none has sheets.
        case _:
            reader.report(source, _ADVICE[str(match.lastgroup)])
            reader.add(Code(source), source)


_ADVICE = {
    "unended": "If it is a comment, it is published: put <!-- and --> on lines around it.",
    "remark": "If it is a comment, it is published: write <!-- … -->. If not, write \\%.",
    "abbreviation": 'Remove it, and write <abbr title="its meaning">…</abbr> in the text.',
    "edit": "Make the edit, or show it with <ins> and ~~struck~~ text.",
    "shortcode": "Write what it stands for; code is included by ```python include=package.name.",
    "snippet": "Paste the text, or include code by ```python include=package.name.",
    "emoji": "Write a character or an image in place of the icon.",
    "tab": 'Write tabs as === "Title", with their text indented below.',
}


def _may_be_prose(comment: re.Match[str]) -> bool:
    """In `a %% b and c %% d` or `5%% or 6%%`, each sign may be meant for itself."""
    before = comment.string[: comment.start()].rpartition("\n")[2]
    after = comment.string[comment.end() :].partition("\n")[0]
    if not comment[0].startswith("%%") or not before.strip():
        return False
    inner = comment[0][2:-2]
    is_operand = before[-1].isascii() and before[-1].isalnum()
    is_loose = is_operand or inner != inner.strip()
    return (is_loose and bool(after.strip())) or (before[-1].isdigit() and inner[-1].isdigit())


def read_role(reader: "Reader", name: str, argument: str, source: str) -> None:
    """MyST's {name}`argument`, Sphinx's :name:`argument`, and LaTeX's \\name{argument}."""
    explicit = re.fullmatch(r"(|.*\S)\s*+<([^<>]++)>", argument, re.S)
    words, target = explicit.groups() if explicit else ("", argument.strip())
    if name in _STYLES:
        shown = "bare" if source.startswith(r"\ref") else _STYLES[name]
        words = words.replace("{number}", "%s")
        reader.add(Reference(source, label=target, style=shown, words=words), source)
    elif re.fullmatch(r"(foot)?cite(:?[pt]s?)?", name):
        works = [("", key.strip(), "") for key in argument.split(",")]
        citation = Citation(source, works=works)
        if name.rstrip("s").endswith("t"):
            citation.style = "narrative"
        reader.add(citation, source)
    elif name in ("doc", "download", "url"):
        has_suffix = name != "doc" or target.endswith((".md", ".html"))
        page = target if name != "doc" else target.rpartition("/")[2]
        href = quote(page if has_suffix else f"{page.removesuffix('.ipynb')}.md", "/%:#?=&")
        reader.element("a", {"href": href}, words or ("" if name == "doc" else target), source)
    elif name in ("label", "eqlabel", "width", "height"):
        reader.give_attributes({"id" if name.endswith("label") else name: target}, source)
    elif name == "math":
        reader.formula(f"${argument}$", argument, False, source)
    elif name in ("code", "file", "samp", "texttt"):
        reader.add(Code(argument), source)
    elif tag := (_TAGS | {"textbf": "strong", "emph": "em", "textit": "em"}).get(name):
        reader.element(tag, {}, words or argument, source)
    else:
        is_latex = source.startswith("\\")
        advice = "Put a formula between dollar signs, and write" if is_latex else "Write"
        reader.report(source, f"{advice} Markdown, such as `code`, **bold** or a [link](a.md).")
        reader.add(Text(source) if is_latex else Code(words or argument), source)


def _wiki_link(reader: "Reader", source: str, target: str) -> None:
    name, _, words = (it.strip() for it in target.replace("\\|", "|").partition("|"))
    page, _, heading = name.partition("#")
    if source.startswith("!") and re.search(r"\.(?!md$|pdf)\w{2,4}$", page):
        alt = f"|{words}" if words[:1].isdigit() else words
        return reader.image({"src": quote(page), "alt": alt}, alt.partition("|")[0], source)
    if source.startswith("!"):
        reader.report(source, "Paste the text, or link to it as [[name]]. It is shown as a link.")
    page, heading = page.rpartition("/")[2], heading.rpartition("#")[2]
    file = page if not page or re.search(r"\.(md|pdf)$", page) else f"{page}.md"
    href = quote(file) + (heading and f"#{quote(heading.removeprefix('^'))}")
    shown = page if page and heading.startswith("^") else heading or page
    return reader.element("a", {"href": href}, words or shown.removeprefix("^"), source)


def _bracketed(reader: "Reader", source: str) -> None:
    """`[see @a, p. 3; @b]` cites works, and `[@fig-a; @fig-b]` refers to labels."""
    parts = [
        re.fullmatch(rf"(.*?)(-?)@({_KEY})(.*)", it, re.S) for it in re.split("[;；]", source[1:-1])
    ]
    found = [it for it in parts if it]
    if len(found) < len(parts):
        reader.add(Text(source), source)
    elif all(re.match(_LABEL, it[3] + it[4]) for it in found):
        for index, it in enumerate(found):
            if index:
                reader.children.append(Text(", "))
            typed, words = (it[3] + it[4]).strip(), f"{it[1]}%s" if it[1].strip() else ""
            label, style = typed[0].lower() + typed[1:], "bare" if it[2] else "named"
            reader.add(Reference(f"@{typed}", label=label, style=style, words=words), it[0])
    else:
        reader.add(Citation(source, works=[(it[1].lstrip(), it[3], it[4]) for it in found]), source)


def _span(reader: "Reader", inner: str, given: dict[str, str], source: str) -> None:
    if asks_to_hide(given):
        return reader.add(Comment(source), source)
    if label := given.pop("id", None):
        reader.add(Anchor(label), "")
    tag = _TAGS.get(given.get("class", ""))
    if "value" in given or "holds" in given:
        reader.report(source, NOT_A_LESSON)
    elif given and not tag:
        reader.report(source, "Write **bold**, *emphasis* or ==marked== text: no style is applied.")
    return reader.element(tag or "span", {}, inner, source)


def emoji(name: str) -> str | None:
    """Its character; empty for one of Material's icons, and None for any other text."""
    if name.startswith((":material-", ":fontawesome-", ":octicons-", ":simple-")):
        return ""
    from pymdownx import twemoji_db  # type: ignore[import-untyped]  # Large, and seldom needed.

    entry = twemoji_db.emoji.get(twemoji_db.aliases.get(name, name))
    return entry and "".join(chr(int(it, 16)) for it in entry["unicode"].split("-"))
