"""Plain CommonMark is parsed as markdown-it does, although we try fewer of its rules."""

import random

import pytest
from markdown_it import MarkdownIt

from blockbook.document.syntax import block_tokens, inline_tokens

STOCK = MarkdownIt("commonmark").enable("strikethrough")
# No piece is, or joins another to make, a markup of our own.
INLINE = [*"** ** ** * _ __ ~~ ` \\* a bc . ! &amp; <b> <ab:1> [ ![ ](u)".split(), " ", " ", "\n"]
OPENINGS = ["", "", "  ", "    ", "\t", "> ", "- ", "+ ", "* ", *(f"{it}. " for it in range(10))]
LINES = ["", "a", "b", "# a", "---", "***", "___", "===", "```", "~~~", "<div>", "[a]: u"]


def html(tokens):
    for token in tokens:
        if token.type == "text_special":
            token.type = "text"
        html(token.children or [])
    return STOCK.renderer.render(tokens, STOCK.options, {})


def test_inline_markup():
    rng = random.Random(0)
    for _ in range(5000):
        text = "".join(rng.choices(INLINE, k=rng.randint(1, 10)))
        if "[[" not in text:
            assert html(inline_tokens(text, {})) == STOCK.renderInline(text), text


@pytest.mark.parametrize("text", ["**a&amp;b**c**", "*a**b**", "**a***b*", "[*a*](u)", "**a **"])
def test_emphasis_that_needs_its_signs_paired(text):
    assert html(inline_tokens(text, {})) == STOCK.renderInline(text)


def test_blocks():
    def outline(tokens):
        return [(it.type, it.map, it.content) for it in tokens if it.type != "definition"]

    rng = random.Random(0)
    for _ in range(2000):
        lines = (
            "".join(rng.choices(OPENINGS, k=rng.randint(0, 2))) + rng.choice(LINES)
            for _ in range(rng.randint(1, 5))
        )
        text = "\n".join(lines)
        assert outline(block_tokens(text, {})) == outline(STOCK.parse(f"{text}\n")), text
