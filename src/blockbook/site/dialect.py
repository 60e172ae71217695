"""For Python-Markdown: what a lesson would show, where the stock extensions differ."""

import re
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions import Extension
from markdown.extensions.tables import TableProcessor
from markdown.inlinepatterns import InlineProcessor, SimpleTagInlineProcessor
from markdown.util import STX, AtomicString

from blockbook.document.dollars import formula_at, is_display
from blockbook.document.phrases import EMOJI, TAGGED, emoji

_IN_ROW = re.compile(r"\\.|`[^`\n]*+`|\$")
_LABEL = re.compile(r" *\{#([^\s{}]+)\}")


class Dialect(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        # After code spans, and before Arithmatex and escapes.
        md.inlinePatterns.register(_Formula(r"(?<!\\)\$"), "blockbook", 189.5)
        # After the course's own extensions for these, if it has any.
        md.inlinePatterns.register(_Emoji(EMOJI), "blockbook-emoji", 1)
        for tag, pattern in TAGGED.items():
            processor = SimpleTagInlineProcessor(f"(){pattern}", tag)
            md.inlinePatterns.register(processor, f"blockbook-{tag}", 1)
        md.parser.blockprocessors.register(
            _Table(md.parser, {"use_align_attribute": False}), "table", 75
        )


class _Emoji(InlineProcessor):
    def handleMatch(  # type: ignore[override]
        self, name: re.Match[str], text: str
    ) -> tuple[str, int, int] | tuple[None, None, None]:
        return (shown, *name.span()) if (shown := emoji(name[0])) else (None, None, None)


class _Table(TableProcessor):
    """The bar of `$p(y|x)$` would end its cell."""

    def test(self, parent: Element, block: str) -> bool:
        return super().test(parent, _with_named_bars(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        blocks[0] = _with_named_bars(blocks[0])
        super().run(parent, blocks)


def _with_named_bars(block: str) -> str:
    parts, position = [], 0
    while "|" in block and (sign := _IN_ROW.search(block, position)):
        line_end = block.find("\n", sign.start()) % (len(block) + 1)
        formula = sign[0] == "$" and formula_at(block, sign.start(), line_end)
        named = formula and formula[0].replace("\\|", "\\Vert{}").replace("|", "\\vert{}")
        parts += [block[position : sign.start()], named or sign[0]]
        position = (formula or sign).end()
    return "".join(parts) + block[position:]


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
