"""The rulebooks that Posse can play. Each is imported only when it is chosen."""

from importlib import import_module
from typing import Any

from engine.kernel.decisions import RefusedError
from engine.kernel.rulebook import Rulebook
from engine.kernel.schema import unknown

IDS = ("frontier",)
DEFAULT = IDS[0]


def check(name: str) -> None:
    if name not in IDS:
        raise RefusedError(unknown("rulebook", name, IDS))


def load(name: str) -> Rulebook[Any]:
    check(name)
    rulebook: Rulebook[Any] = import_module(f"engine.{name}.rulebook").RULEBOOK
    return rulebook
