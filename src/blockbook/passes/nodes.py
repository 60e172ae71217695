"""The nodes that passes add to a parsed text. Each holds all that a writer needs to show it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from blockbook.compute.claims import Observation
from blockbook.diagrams.drawing import Drawn
from blockbook.document.nodes import Comment, Heading, Image, Link, Listing, Node, Parent, Prose
from blockbook.format.addresses import Target
from blockbook.format.bindings import Run
from blockbook.format.codebase import Definition
from blockbook.format.controls import Control, Positions, default_setting


@dataclass(slots=True, eq=False)
class Section(Prose):
    """A block of a lesson."""

    id: str = ""
    # A closing heading with nothing to list keeps only its anchor.
    is_hidden: bool = False

    @property
    def heading(self) -> Heading | None:
        """The hashed content decides what is a heading, not the block's type."""
        if Heading not in map(type, self.children):
            return None
        shown = [it for it in self.children if isinstance(it, (Parent, Listing, Image))]
        return shown[0] if len(shown) == 1 and isinstance(shown[0], Heading) else None

    @property
    def figures(self) -> list[Node]:
        """Its figures, if it has nothing else."""
        if _FIGURE_KINDS.isdisjoint(map(type, self.children)):
            return []
        shown = [it for it in self.children if not isinstance(it, (Mark, ClaimPanel, Comment))]
        return shown if _FIGURE_KINDS.issuperset(map(type, shown)) else []


def map_sections(tree: Parent, change: Callable[[Section], Node]) -> Parent:
    """Quicker than `rewrite`, since a lesson's blocks all stand at the top of its tree."""
    return Parent([change(it) if isinstance(it, Section) else it for it in tree.children])


@dataclass(slots=True, eq=False)
class PageBreak(Node):
    anchor: str
    # Empty if the page opens with a heading of its own.
    title: str


@dataclass(slots=True, eq=False)
class SiteLink(Link):
    target: Target = field(kw_only=True)
    # The address as the author gave it.
    typed: str = ""


@dataclass(slots=True, eq=False)
class Cited(Link):
    key: str = ""


@dataclass(slots=True, eq=False)
class Picture(Image):
    """An image that has been looked for. Without a `src`, the site does not have it."""

    target: Target | None = None
    # Where a link to it leads: its file, or the other host that has it.
    href: str = ""
    typed: str = ""


@dataclass(slots=True, eq=False)
class Included(Listing):
    definition: Definition = field(kw_only=True)


@dataclass(slots=True, eq=False)
class Diagram(Listing):
    """A Mermaid fence that has been drawn. Its text is its description and its labels."""

    drawn: Drawn = field(kw_only=True)


@dataclass(slots=True, eq=False)
class Drawing(Node):
    """A computed picture."""

    name: str
    alt: str
    suffix: str
    data: bytes
    # In pixels, for one that a notebook has brought. Such a one is shown as it is.
    size: tuple[float, float] | None = None


class Caption(Prose):
    __slots__ = ()


@dataclass(slots=True, eq=False)
class GivenFigure(Parent):
    """Its children are its images, and then a caption."""

    labels: list[str]

    @property
    def pictures(self) -> list[Picture]:
        return [it for it in self.children if isinstance(it, Picture)]

    @property
    def is_card(self) -> bool:
        """Whether its labels stand in for an image that the site does not have."""
        return not self.pictures or not all(it.src for it in self.pictures)


@dataclass(slots=True, eq=False)
class State(Parent):
    """Its children are a drawing and a caption."""

    anchor: str
    name: str = ""


class TextAtSetting(NamedTuple):
    """How the checked text of a figure's section differs from what is written."""

    # The new content of each slot whose numbers differ, or None if it is not computed for here.
    slots: dict[str, Node | None]
    # Claims by block and row: statements that are false here, with their words, and what is not
    # computed for here.
    untrue: list[tuple[str, int, str]]
    unchecked: list[tuple[str, int]]


class Setting(NamedTuple):
    """A figure with each of its controls at one value."""

    positions: Positions
    # Such as "Temperature = 0.2, Mask: on".
    label: str
    states: list[State]
    tables: list[dict[str, Any]]
    text: TextAtSetting


class Provenance(NamedTuple):
    tables: list[dict[str, Any]]
    download: bytes
    runs: dict[str, Run]
    versions: dict[str, str]
    definitions: list[Definition]
    # For each recording behind it: the date, the device and the versions.
    recorded: Sequence[str] = ()


@dataclass(slots=True, eq=False)
class ComputedFigure(Parent):
    """Its children are its states at the setting that is written, and then a caption."""

    name: str
    anchor: str
    provenance: Provenance
    alt: str = ""
    controls: list[Control] = field(default_factory=list)
    # Empty without controls.
    settings: list[Setting] = field(default_factory=list)

    @property
    def written(self) -> Setting:
        return self.settings[default_setting(self.controls)]

    @property
    def samples(self) -> list[Setting]:
        """For where nothing moves: each control at either end, while the others are as written."""

        def is_sample(setting: Setting) -> bool:
            pairs = zip(self.controls, setting.positions, strict=True)
            moved = [at in (0, len(it.values) - 1) for it, at in pairs if at != it.default]
            return moved == [True]

        return [*filter(is_sample, self.settings)]


@dataclass(slots=True, eq=False)
class Mark(Parent):
    """A checked number or, with no children, the tick of a checked statement."""

    block: str
    rows: list[int]


class ClaimRow(NamedTuple):
    quote: Parent
    observed: list[Observation]
    is_rounded: bool
    is_statement: bool


class ChainStep(NamedTuple):
    """A run, as the call that makes it."""

    name: str
    definition: Definition
    arguments: str
    seeds: list[int]


class Origin(NamedTuple):
    """A run that some rows of a panel name, or the lesson's cells, which have no definition."""

    run: str
    rows: list[int]
    definition: Definition | None
    # Itself and all runs behind it. Empty where the course keeps those private.
    chain: list[ChainStep]
    recorded: Sequence[str] = ()


@dataclass(slots=True, eq=False)
class ClaimPanel(Node):
    block: str
    rows: list[ClaimRow]
    origins: list[Origin]

    @property
    def definitions(self) -> list[Definition]:
        behind = (step.definition for it in self.origins for step in it.chain)
        return [*(it.definition for it in self.origins if it.definition), *behind]


@dataclass(slots=True, eq=False)
class Relations(Node):
    """Links to related blocks, as text, address and id, by the key of the word before them."""

    groups: dict[str, list[tuple[str, str, str]]]


@dataclass(slots=True, eq=False)
class FurtherReading(Node):
    """Pairs of a text and an address, by the key of their title."""

    groups: dict[str, list[tuple[str, str | None]]]
    needs_heading: bool


# Of the element that holds what a cell has put out.
OUTPUT_CLASS = "bb-output"
FIGURES = (GivenFigure, ComputedFigure)
_FIGURE_KINDS = frozenset(FIGURES)
