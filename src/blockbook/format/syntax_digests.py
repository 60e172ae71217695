"""Digests of Python code in which comments and layout do not count."""

import ast
import json
from typing import Any

from blockbook.format.model import content_hash


def syntax_digest(tree: ast.Module) -> str:
    """Docstrings count, since code can read them."""
    return content_hash(ast.dump(tree, annotate_fields=False))


def portable_digest(tree: ast.Module, *, has_docstrings: bool) -> str:
    """`ast.dump` differs from one Python to the next, by the fields that are empty."""

    def plain(node: Any) -> object:
        kind = type(node)
        if kind is list:
            return [plain(it) for it in node if has_docstrings or not _is_docstring(it)]
        if kind is ast.Constant:
            return ascii(node.value)
        if kind is ast.JoinedStr:
            parts = [it for it in node.values if getattr(it, "value", None) != ""]
            return kind.__name__, [("values", plain(parts))]
        if not isinstance(node, ast.AST):
            return node
        fields = []
        for name in sorted(node._fields):
            if (it := getattr(node, name, None)) is not None and it != []:
                fields.append((name, plain(it)))
        return kind.__name__, fields

    return content_hash(json.dumps(plain(tree.body), check_circular=False))


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
