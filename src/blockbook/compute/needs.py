"""Computing what a site shows. What only dormant bindings name is left alone."""

from collections.abc import Mapping
from pathlib import Path

from blockbook.checks.runner import Checked
from blockbook.compute.cache import Cache
from blockbook.compute.claims import check_claim
from blockbook.compute.engine import Computed, compute
from blockbook.compute.jobs import Plan
from blockbook.findings import CourseError
from blockbook.format.lesson import Lesson


def compute_for_site(
    checked: Checked, lessons: list[Lesson], labs: Mapping[str, Path], cache: Cache
) -> Computed:
    """Raises CourseError if a job fails or a claim does not hold."""
    plan, attached = Plan(checked.course), checked.attached
    for lesson in lessons:
        for block in lesson.blocks:
            for name in attached.figures_in(block):
                plan.want_figure(name, lesson.finding("compute", block, (), "", ""))
            for placed in attached.claims.get(block.id, ()):
                for run in placed.claim.runs:
                    plan.want_run(run, lesson.finding("compute", block, (), "", ""))
    for name, file in labs.items():
        plan.want_lab(name, file)
    computed = compute(plan, cache)
    claims = (placed for group in attached.claims.values() for placed in group)
    if findings := [finding for placed in claims for finding in check_claim(placed, computed)]:
        raise CourseError(*findings)
    return computed
