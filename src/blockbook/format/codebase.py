"""The course's Python package, read as text and never imported."""

import ast
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.util import decode_source
from pathlib import Path

from blockbook import limits
from blockbook.findings import CourseError, Finding, show
from blockbook.format.files import read_bytes
from blockbook.format.model import content_hash
from blockbook.project import Project


class UnknownCodeError(Exception):
    """A dotted name names nothing in the course's package."""

    def __init__(self, message: str, mend: str) -> None:
        super().__init__(message)
        self.message, self.mend = message, mend


@dataclass(frozen=True)
class Module:
    name: str
    path: Path
    source: str
    tree: ast.Module

    @property
    def is_package(self) -> bool:
        return self.path.name == "__init__.py"

    @cached_property
    def digest(self) -> str:
        return content_hash(self.source)

    @cached_property
    def imports(self) -> frozenset[str]:
        return imported_names(
            self.tree, self.name if self.is_package else self.name.rpartition(".")[0]
        )


@dataclass(frozen=True)
class Definition:
    name: str
    module: Module
    source: str


def imported_names(tree: ast.AST, package: str = "") -> frozenset[str]:
    """Every dotted name that may be an imported module, with the packages above it."""
    names: set[str] = set()
    for node in _statements(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = [package.rsplit(".", node.level - 1)[0]] if node.level else []
            base = ".".join(filter(None, [*above, node.module]))
            names.update(f"{base}.{alias.name}" for alias in node.names)
    return frozenset(prefix for name in names for prefix in _prefixes(name))


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Like ast.walk, without entering expressions, which are most of a tree."""
    for part in ("body", "orelse", "finalbody", "handlers", "cases"):
        for child in getattr(node, part, ()):
            yield child
            yield from _statements(child)


def _prefixes(name: str) -> list[str]:
    parts = name.split(".")
    return [".".join(parts[:end]) for end in range(1, len(parts) + 1)]


class Codebase:
    """Each file is read once, so that one build sees one state of the code."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._modules: dict[str, Module | None] = {}

    def module(self, name: str) -> Module | None:
        if name not in self._modules:
            self._modules[name] = self._read(name)
        return self._modules[name]

    def closure(self, names: frozenset[str] | set[str]) -> list[Module]:
        """The course's modules that importing these names would run."""
        found: dict[str, Module] = {}
        waiting = [prefix for name in names for prefix in _prefixes(name)]
        while waiting:
            name = waiting.pop()
            if name not in found and (module := self.module(name)):
                found[name] = module
                waiting.extend(module.imports)
        return [found[name] for name in sorted(found)]

    def definition(self, name: str) -> Definition:
        """A function, class, method, constant or whole module, by its dotted name."""
        package = self._project.package
        if package is None:
            mend = "Set `package:` under the blockbook plugin in mkdocs.yml."
            raise UnknownCodeError(f"{show(name)} is named, but the course has no package", mend)
        if not name.startswith(f"{package}."):
            mend = f"Name only code inside the package: {package}.module.function."
            raise UnknownCodeError(f"{show(name)} is outside the package {package}", mend)
        module = next(filter(None, map(self.module, reversed(_prefixes(name)))), None)
        if module is None:
            mend = f"Put the package in {self._project.source_dir.name}/{package}/."
            raise UnknownCodeError(f"the package {package} is not found", mend)
        if module.name == name:
            return Definition(name, module, module.source)
        node: ast.AST | None = module.tree
        for part in name.removeprefix(f"{module.name}.").split("."):
            node = _member(node, part)
        if not isinstance(node, ast.stmt):
            mend = "Check the spelling, and name the module that defines it."
            raise UnknownCodeError(f"{show(name)} is not defined in {module.name}", mend)
        first = min(item.lineno for item in [node, *getattr(node, "decorator_list", ())])
        lines = module.source.split("\n")[first - 1 : node.end_lineno]
        return Definition(name, module, textwrap.dedent("\n".join(lines)) + "\n")

    def _read(self, name: str) -> Module | None:
        parts = name.split(".")
        if parts[0] != self._project.package or not all(map(str.isidentifier, parts)):
            return None
        if len(name.encode()) > limits.NAME_BYTES:
            return None
        stem = self._project.source_dir.joinpath(*parts)
        for path in (stem / "__init__.py", stem.with_suffix(".py")):
            if path.is_file():
                return Module(name, path, *parse_python(path))
        if stem.is_dir():
            return Module(name, stem / "__init__.py", "", ast.parse(""))
        return None


# A server would parse every module again for each edit of a lesson.
_tree: Callable[[str, str], ast.Module] = lru_cache(maxsize=1000)(ast.parse)


def parse_python(path: Path) -> tuple[str, ast.Module]:
    try:
        source = decode_source(read_bytes(path))
        return source, _tree(source, path.name)
    except (SyntaxError, ValueError) as error:
        message, line = f"not readable as Python: {error}", getattr(error, "lineno", None)
        mend = "Correct the code, and save it as UTF-8."
        raise CourseError(Finding("syntax", path, message, mend, line=line)) from None


def _member(parent: ast.AST | None, name: str) -> ast.AST | None:
    body: list[ast.AST] = getattr(parent, "body", [])
    for node in reversed(body):
        targets = getattr(node, "targets", None) or [getattr(node, "target", node)]
        if any(name in (getattr(it, "name", None), getattr(it, "id", None)) for it in targets):
            return node
    return None
