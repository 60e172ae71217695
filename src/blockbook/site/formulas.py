"""For Python-Markdown: the formulas that a lesson would have, where Arithmatex sees only text."""

import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions import Extension
from markdown.inlinepatterns import InlineProcessor
from markdown.util import STX, AtomicString

from blockbook.document.dollars import formula_at, is_display

_LABEL = re.compile(r" *\{#([^\s{}]+)\}")


class Formulas(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        # After code spans, and before Arithmatex and escapes.
        md.inlinePatterns.register(_Formula(r"(?<!\\)\$"), "blockbook", 189.5)


class _Formula(InlineProcessor):
    def handleMatch(  # type: ignore[override]
        self, sign: re.Match[str], text: str
    ) -> tuple[Element, int, int] | tuple[None, None, None]:
        formula = formula_at(text, sign.start(), len(text))
        if not formula or STX in formula[0]:  # No formula runs across a code span.
            return None, None, None
        latex, element = formula[str(formula.lastgroup)], Element("span", {"class": "arithmatex"})
        element.text = AtomicString(rf"\[{latex}\]" if is_display(formula) else rf"\({latex}\)")
        if label := is_display(formula) and _LABEL.match(text, formula.end()):
            element.set("id", label[1])
        return element, formula.start(), (label or formula).end()
