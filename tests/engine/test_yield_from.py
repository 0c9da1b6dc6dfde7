"""Calling a rule without `yield from` does nothing, and the type checker does not mind."""

import ast
from pathlib import Path

import pytest

import engine

ROOT = Path(engine.__file__).parent


def module_name(path):
    return ".".join(path.relative_to(ROOT.parent).with_suffix("").parts)


def rules_in(module, tree):
    """Functions go by their full names. Methods go by `.name`, since their owner is not known."""

    def is_rule(node):
        returns = isinstance(node, ast.FunctionDef) and node.returns
        return returns and ast.unparse(returns).strip("'").startswith("Rule[")

    nodes = list(ast.walk(tree))
    methods = {n for c in nodes if isinstance(c, ast.ClassDef) for n in c.body}
    for node in filter(is_rule, nodes):
        yield f".{node.name}" if node in methods else f"{module}.{node.name}"


def forgotten(sources):
    trees = {module: ast.parse(source) for module, source in sources.items()}
    rules = {rule for module, tree in trees.items() for rule in rules_in(module, tree)}
    found = []
    for module, tree in trees.items():
        imported = {
            alias.asname or alias.name: f"{node.module}.{alias.name}"
            for node in ast.walk(tree)
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        }
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr | ast.Yield) and isinstance(node.value, ast.Call):
                head, dot, rest = ast.unparse(node.value.func).partition(".")
                name = imported.get(head, f"{module}.{head}") + dot + rest
                if name in rules or (dot and name[name.rindex(".") :] in rules):
                    found.append(f"{module}:{node.lineno}")
    return found


def engine_sources():
    return {module_name(path): path.read_text("utf-8") for path in sorted(ROOT.rglob("*.py"))}


def test_every_rule_in_the_engine_is_called_with_yield_from():
    assert forgotten(engine_sources()) == []


@pytest.mark.parametrize("slip", ["", "yield "])
@pytest.mark.parametrize("call", ["harm.wound(1)", "hurt(1)", "own()", "book.proceed(1)"])
def test_the_guard_catches_a_rule_that_is_dropped_or_plainly_yielded(slip, call):
    source = f"""
from engine.frontier.rules import harm
from engine.frontier.rules.harm import wound as hurt
def own() -> Rule[None]:
    yield from {call}
    {slip}{call}
"""
    known = ("engine.frontier.rules.harm", "engine.kernel.game_rules")
    sources = {name: text for name, text in engine_sources().items() if name in known}

    assert forgotten(sources | {"sample": source}) == ["sample:6"]
