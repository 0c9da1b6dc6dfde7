"""Every effect that a pack can write has a rule that carries it out."""

from importlib import import_module
from pathlib import Path

import pytest

import engine
from engine import rulebooks

TABLES = {
    "frontier": "engine.frontier.rules.abilities",
    "weirdos": "engine.weirdos.rules.effects",
    "heroes": "engine.heroes.rules.triggers",
    "salvage": "engine.salvage.rules.effects",
}
WITH_EFFECTS = sorted(
    path.parts[-3] for path in Path(engine.__file__).parent.glob("*/definitions/effects.py")
)


@pytest.mark.parametrize("rules", WITH_EFFECTS)
def test_every_effect_has_a_rule(rules):
    rulebooks.load(rules)
    kinds = import_module(f"engine.{rules}.definitions.effects").Effect.variants
    table = import_module(TABLES[rules]).EFFECTS

    assert kinds
    assert [word for word, kind in kinds.items() if kind not in table] == []
