"""An id that leaves, returns and leaves again goes by its last departure, in any order of files."""

import pytest

from support.editing import HEAT, QUEUE, edit, succeed, take_export, whereabouts
from support.lessons import alias, lesson


@pytest.fixture
def course(course):
    """The id `x` was merged in `z`, whose file is read last."""
    z = lesson("z", HEAT)
    z["aliases"] = [alias("x", z["blocks"][1]), alias("y", None)]
    course.add(lesson("a", HEAT), lesson("m", HEAT), z)
    return course


def bring_back(course, scope):
    edit(course, scope, HEAT, f"{HEAT}\n\n<!-- x -->\n{QUEUE}")


def merge(course, scope):
    bring_back(course, scope)
    edit(course, scope, "\n\n<!-- x -->\n", "")


def test_a_departure_outranks_older_ones_in_lessons_and_histories(course):
    for scope in "ma":
        merge(course, scope)
        assert whereabouts(course, "x") == f"{scope}#{scope}-1"
    assert course.findings() == []


def test_retiring_an_ids_lesson_outranks_its_older_departures(course):
    merge(course, "m")
    bring_back(course, "a")
    succeed(course.blockbook("retire", "a"))
    assert whereabouts(course, "x") == "deleted"


def test_retiring_a_lesson_does_not_renew_its_overruled_aliases(course):
    merge(course, "a")
    succeed(course.blockbook("retire", "z"))
    assert (whereabouts(course, "x"), whereabouts(course, "y")) == ("a#a-1", "deleted")


def test_an_exports_merge_outranks_earlier_local_splits(course):
    course.add(lesson("c", HEAT, QUEUE))
    edit(course, "c", "，供", "\n\n供")
    edit(course, "c", "批次算", "批次\n\n算")
    newer = lesson("c", HEAT)
    newer["aliases"] = [alias("c-2", newer["blocks"][1])]
    succeed(take_export(course, newer, "--overwrite"))
    assert whereabouts(course, "c-2") == "c#c-1"
