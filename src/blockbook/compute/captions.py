"""Captions that figure functions write are held to the same rules as a lesson's text."""

from collections.abc import Iterator

from blockbook.checks.prose import ProseRules
from blockbook.checks.runner import Checked
from blockbook.compute.engine import Computed
from blockbook.findings import Finding
from blockbook.format.lesson import Lesson


def check_captions(checked: Checked, computed: Computed, lesson: Lesson) -> Iterator[Finding]:
    rules = ProseRules(checked.course, checked.addresses, lesson.address, lesson)
    for block in lesson.blocks:
        for name in checked.attached.figures_in(block):
            for state in computed.results[computed.plan.figures[name]].value:
                for code, message, mend in rules.faults(lesson.prose(state["caption"])):
                    message = f"in the computed caption of {name}, {message}"
                    yield lesson.finding(code, block, (), message, mend)
