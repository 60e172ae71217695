"""Hand-typed YAML reads as PyYAML's own loader reads it, less YAML 1.1's surprises."""

from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from blockbook.findings import CourseError
from blockbook.format.yamlfile import parse_yaml

# YAML 1.1 agrees with JSON on each of these.
SCALARS = st.sampled_from(
    [
        *"0 7 -12 +3 1.5 -0.25 2. 1.0e+3 true True FALSE null Null ~ a 权重 1a v1.2 a:b".split(),
        *("two words", "'7'", '"true"', "''", '"a\\nb"', "'null'", "'<<'"),
    ]
)
KEYS = st.sampled_from("a b 键 7 1.5 true null '8'".split())
# These need the loader. `*first` is the document's first value.
MARKED = st.sampled_from(["*first", "!!str 7", "!!float 7", "!!set {a}", "{<<: *first, b: 2}"])


def flows(scalars):
    def collections(values):
        pairs = st.dictionaries(KEYS, values | st.just(""), max_size=4).map(dict.items)
        return st.one_of(
            st.lists(values, max_size=4).map(lambda it: f"[{', '.join(it)}]"),
            pairs.map(lambda it: "{" + ", ".join(f"{key}: {value}" for key, value in it) + "}"),
        )

    return st.recursive(scalars, collections, max_leaves=12)


def read(text, **options):
    return parse_yaml(Path("a.yml"), text, **options)


def assert_reads_as_pyyaml(text):
    """By `repr`, for which 1, 1.0 and True differ, and so does the order of keys."""
    expected = yaml.safe_load(text)
    assert repr(read(text)) == repr(expected)
    in_blocks = yaml.safe_dump(expected, sort_keys=False)
    assert repr(read(in_blocks)) == repr(expected)


@settings(max_examples=200)
@given(flows(SCALARS))
def test_plain_values(text):
    assert_reads_as_pyyaml(text)


@settings(max_examples=100)
@given(flows(SCALARS | MARKED))
def test_anchors_tags_and_merges_among_plain_values(text):
    assert_reads_as_pyyaml(f"- &first {{a: [1]}}\n- {text}\n")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Only a comment.\n",
        "---\n",
        "a: |\n  7\nb: >-\n  true\n",
        "a: !!str 7",
        "a: !!float 7",
        "a: !!set {b}",
        "<<: {a: 1, b: 1}\nb: 2",
    ],
)
def test_a_form_by_itself(text):
    assert_reads_as_pyyaml(text)


@pytest.mark.parametrize("anchor", ["", "&a "], ids=["plain", "with an anchor"])
def test_scalars_are_read_as_in_json_or_all_as_text(anchor):
    text = f"{anchor}[1e-3, no, 012, 1:30, 2024-01-02, 123e45678901, 1.10, True, ~]"
    same = ["no", "012", "1:30", "2024-01-02", "123e45678901"]
    assert repr(read(text)) == repr([0.001, *same, 1.1, True, None])
    assert read(text, all_text=True) == ["1e-3", *same, "1.10", "True", None]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("a: [b, b]\nb: {a: a}\na: 1\n", "duplicate-key", 3),
        ("a: 1\n---\nb: 2\n", "syntax", 2),
        ("a: 1\n[b]: 2\n", "syntax", 2),
        ("a: 1\nb: *absent\n", "syntax", 2),
        *((f"a: 1\nb: [!!{it} ]\n", "syntax", 2) for it in ("bool x", "int", "timestamp soon")),
    ],
)
def test_what_is_refused(text, code, line):
    with pytest.raises(CourseError) as refusal:
        read(text)
    assert [(it.code, it.line) for it in refusal.value.findings] == [(code, line)]
