"""The docstrings of classes, fields and sets of words. Python keeps only the first at run time."""

import ast
import inspect
import sys
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from typing import Any


def of_class(kind: type[Any]) -> str:
    return _flowed(vars(kind).get("__doc__") or "")


def of_field(kind: type[Any], name: str) -> str:
    found = (
        _in_module(each.__module__).get(f"{each.__name__}.{name}") for each in kind.__mro__[:-1]
    )
    return _flowed(next(filter(None, found), ""))


def of_words(owner: type[Any], words: object) -> tuple[str, str] | None:
    """The name and docstring of a `Literal` that a class uses, if it has them."""
    package = owner.__module__.rpartition(".")[0]
    for module in sorted(name for name in sys.modules if name.rpartition(".")[0] == package):
        for name, text in _in_module(module).items():
            if vars(sys.modules[module]).get(name) == words:
                return name, inspect.cleandoc(text)
    return None


def _flowed(text: str) -> str:
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))


@cache
def _in_module(name: str) -> Mapping[str, str]:
    tree = ast.parse(inspect.getsource(sys.modules[name]))
    classes = {f"{each.name}.": each.body for each in tree.body if isinstance(each, ast.ClassDef)}
    found = {}
    for prefix, body in {"": tree.body, **classes}.items():
        for pair in pairwise(body):
            match pair:
                case (
                    ast.AnnAssign(target=ast.Name(field)) | ast.Assign([ast.Name(field)]),
                    ast.Expr(ast.Constant(str(text))),
                ):
                    found[prefix + field] = text
    return found
