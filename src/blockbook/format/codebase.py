"""The course's Python package, read as text and never imported."""

import ast
import textwrap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.util import decode_source
from itertools import filterfalse
from pathlib import Path
from typing import Literal, TypeVar, get_args

from blockbook import limits
from blockbook.findings import CourseError, FaultError, Finding, show
from blockbook.format.files import HIDDEN, files_in, read_bytes
from blockbook.format.model import content_hash
from blockbook.format.syntax_digests import portable_digest, syntax_digest
from blockbook.memo import Memo
from blockbook.project import Project

T = TypeVar("T")
_Fact = Literal["imports", "syntax", "portable", "documented"]


class UnknownCodeError(FaultError):
    """A dotted name names nothing in the course's package."""

    code = "function"


@dataclass(frozen=True)
class Module:
    name: str
    path: Path
    source: str

    @property
    def is_package(self) -> bool:
        return self.path.name == "__init__.py"

    @property
    def tree(self) -> ast.Module:
        try:
            return _parse(self.source, self.path.name)
        except (SyntaxError, ValueError) as error:
            raise _unreadable(self.path, error) from None

    @cached_property
    def digest(self) -> str:
        return content_hash(self.source)

    @cached_property
    def imports(self) -> frozenset[str]:
        """Every dotted name that may be an imported module, with the packages above it."""
        return self._imported(_statements(self.tree))

    @cached_property
    def top_imports(self) -> frozenset[str]:
        """Those that loading this module is sure to import."""
        return self._imported(self.tree.body)

    @cached_property
    def definition_lines(self) -> dict[str, int]:
        kinds = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
        return {it.name: it.lineno for it in self.tree.body if isinstance(it, kinds)}

    @cached_property
    def texts(self) -> list[str]:
        """Its strings of one line, any of which may name a file."""
        values = (node.value for node in ast.walk(self.tree) if isinstance(node, ast.Constant))
        return sorted({it for it in values if isinstance(it, str) and "\n" not in it})

    def origin_of(self, statement: ast.ImportFrom) -> str:
        """The whole name of the module that it imports from."""
        package = self.name if self.is_package else self.name.rpartition(".")[0]
        above = [package.rsplit(".", statement.level - 1)[0]] if statement.level else []
        return ".".join(filter(None, [*above, statement.module]))

    def _imported(self, statements: Iterable[ast.AST]) -> frozenset[str]:
        names: set[str] = set()
        for node in statements:
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                names.update(f"{self.origin_of(node)}.{alias.name}" for alias in node.names)
        return frozenset(prefix for name in names for prefix in _prefixes(name))


@dataclass(frozen=True)
class Definition:
    name: str
    module: Module
    source: str

    @property
    def own_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def anchor(self) -> str:
        """On its module's page: the function or the class that it is, or is in."""
        name = self.name.removeprefix(self.module.name).removeprefix(".").partition(".")[0]
        return f"def-{name}" if name in self.module.definition_lines else ""


def first_line(statement: ast.stmt) -> int:
    """From 0, and with its decorators."""
    return min(it.lineno for it in [statement, *getattr(statement, "decorator_list", ())]) - 1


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

    def __init__(self, project: Project, memo: Memo) -> None:
        """`memo` spares the parsing, which would be a third of a build that has nothing to do."""
        self._project, self._memo = project, memo
        self._modules: dict[str, Module | None] = {}
        self._definitions: dict[str, Definition] = {}

    def module(self, name: str) -> Module | None:
        if name not in self._modules:
            self._modules[name] = module = self._read(name)
            # A build whose pages are all cached asks for few of these, and the next one may.
            if module:
                self._memo.keep(_question(module, it) for it in get_args(_Fact))
        return self._modules[name]

    @cached_property
    def listing_digest(self) -> str:
        """Of the names of the package's modules."""
        root = self._project.source_dir / (self._project.package or "")
        return content_hash(
            ascii(sorted(it for it in files_in(root, HIDDEN) if it.endswith(".py")))
        )

    def closure(self, names: frozenset[str] | set[str], *, at_top: bool = False) -> list[Module]:
        """The course's modules that importing these names would run."""
        found: dict[str, Module] = {}
        waiting = [prefix for name in names for prefix in _prefixes(name)]
        while waiting:
            name = waiting.pop()
            if name not in found and (module := self.module(name)):
                found[name] = module
                waiting.extend(module.top_imports if at_top else self.imports(module))
        return [found[name] for name in sorted(found)]

    def imports(self, module: Module) -> frozenset[str]:
        return self._fact(module, "imports", lambda: module.imports)

    def syntax_digest(self, module: Module) -> str:
        return self._fact(module, "syntax", lambda: syntax_digest(module.tree))

    def portable_digest(self, module: Module, has_docstrings: bool) -> str:
        name: _Fact = "documented" if has_docstrings else "portable"
        return self._fact(
            module, name, lambda: portable_digest(module.tree, has_docstrings=has_docstrings)
        )

    def _fact(self, module: Module, name: _Fact, work_out: Callable[[], T]) -> T:
        return self._memo.answer(_question(module, name), work_out)

    def definition(self, name: str) -> Definition:
        """A function, class, method, constant or whole module, by its dotted name."""
        if name not in self._definitions:
            self._definitions[name] = self._define(name)
        return self._definitions[name]

    def _define(self, name: str) -> Definition:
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
        inner = name.removeprefix(module.name)
        question = _question(module, f"definition {inner}")
        source = self._memo.answer(question, lambda: _source_of(module, inner.split(".")[1:]))
        if source is None:
            mend = "Check the spelling, and name the module that defines it."
            raise UnknownCodeError(f"{show(name)} is not defined in {module.name}", mend)
        return Definition(name, module, source)

    def _read(self, name: str) -> Module | None:
        parts = name.split(".")
        if parts[0] != self._project.package or not all(map(str.isidentifier, parts)):
            return None
        if len(name.encode()) > limits.NAME_BYTES:
            return None
        above = self.module(name.rpartition(".")[0])
        if len(parts) > 1 and not (above and above.is_package):
            return None
        stem = self._project.source_dir.joinpath(*parts)
        for path in (stem / "__init__.py", stem.with_suffix(".py")):
            if path.is_file():
                return read_module(name, path)
        if stem.is_dir():
            return Module(name, stem / "__init__.py", "")
        return None


# A tree is some fifty times the size of its text, so not all are kept.
_parse: Callable[[str, str], ast.Module] = lru_cache(maxsize=400)(ast.parse)


def read_module(name: str, path: Path) -> Module:
    try:
        return Module(name, path, decode_source(read_bytes(path)))
    except (SyntaxError, ValueError) as error:
        raise _unreadable(path, error) from None


def _unreadable(path: Path, error: Exception) -> CourseError:
    message, line = f"not readable as Python: {error}", getattr(error, "lineno", None)
    mend = "Correct the code, and save it as UTF-8."
    return CourseError(Finding("syntax", path, message, mend, line=line))


def _question(module: Module, about: str) -> bytes:
    return f"{about} {module.name} {module.is_package} {module.digest}".encode()


def _source_of(module: Module, names: list[str]) -> str | None:
    """Of what these names lead to, one within another."""
    node: ast.AST | None = module.tree
    for name in names:
        node = _member(node, name)
    if not isinstance(node, ast.stmt):
        return None if names else module.source
    lines = module.source.split("\n")[first_line(node) : node.end_lineno]
    return textwrap.dedent("\n".join(lines)) + "\n"


def _extends_property(node: ast.AST) -> bool:
    decorators = getattr(node, "decorator_list", ())
    return any(getattr(it, "attr", "") in ("setter", "deleter") for it in decorators)


def _member(parent: ast.AST | None, name: str) -> ast.AST | None:
    body: list[ast.AST] = getattr(parent, "body", [])
    for node in filterfalse(_extends_property, reversed(body)):
        targets = getattr(node, "targets", None) or [getattr(node, "target", node)]
        if any(name in (getattr(it, "name", None), getattr(it, "id", None)) for it in targets):
            return node
    return None
