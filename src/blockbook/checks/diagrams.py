"""The rule that a Mermaid fence can be drawn."""

from collections.abc import Iterator

from blockbook.diagrams.drawing import Refusal, draw
from blockbook.diagrams.source import is_diagram
from blockbook.document.nodes import Listing
from blockbook.findings import Fault, show
from blockbook.format.lookup import Lookup


def diagram_faults(listing: Listing, lookup: Lookup) -> Iterator[Fault]:
    if is_diagram(listing) and isinstance(refusal := draw(listing.text, lookup), Refusal):
        lines = [it.strip() for it in listing.text.rstrip().split("\n")]
        number = min(refusal.line, len(lines))
        # The longest line is the likeliest to tell this diagram from the others.
        line = lines[number - 1] if number else max(lines, key=len)
        place = f"whose line {number} is" if number else "with"
        message = f"the diagram {place} {show(line)} is not drawn: {refusal.reason}"
        yield Fault("diagram", message, refusal.mend, line)
