"""A pack made at random is refused with a reason, or makes a game that a bot can finish."""

import os
import random
from typing import get_args

import pytest
import tomli_w

from content import packs
from content.files import BadFileError
from engine.frontier.definitions.effects import Effect
from engine.frontier.definitions.kit import Trigger
from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import RefusedError
from engine.kernel.rulebook import Options
from tests.support import disk
from tests.support.disk import FRONTIER
from tests.support.fuzzing import fuzzed, invented
from tui.commands import simulation

PACKS = int(os.environ.get("POSSE_SOAK_PACKS", 6))
PASSIVE = ("always", "aura", "used")


def with_new_rules(content, rng):
    """Abilities made up from nothing, for the battle or for some of those who fight in it."""
    pack = {"ability": {}}
    for name in ("x", "y", "z"):
        when = rng.choice([each for each in get_args(Trigger) if each not in PASSIVE])
        effects = [
            invented(disk.built_in().content, Effect, rng, depth=1)
            for _ in range(rng.randint(1, 3))
        ]
        effects = [each for each in effects if each["do"] not in ("reroll_misses", "fail")]
        limit = {"uses": 2, "per": "round"}
        pack["ability"][name] = {"name": name, "when": when, "effects": effects, "limit": limit}
        kind = rng.choice(["deputy", "hostile", "adventure", "prop"])
        pack[kind] = {each: {"abilities": [name]} for each in getattr(content, kind)}
    return tomli_w.dumps(pack)


def refusal(folder, options):
    rules = FRONTIER if isinstance(options, Options) else FRONTIER.campaign()
    try:
        rules.arrange(simulation.library(FRONTIER.id, (folder,)).content, options)
    except (BadFileError, RefusedError) as error:
        return str(error)
    return None


@pytest.mark.parametrize("seed", range(PACKS))
@pytest.mark.soak
def test_a_random_pack_is_refused_or_can_be_played(seed, tmp_path):
    rng, content = random.Random(seed), disk.built_in().content
    if seed % 5 == 4:
        options, bot = CampaignOptions(seed, 1, None, 0, earlier=None), "random"
    else:
        options = Options(seed, rep=rng.choice([0, 30, 90]))
        bot = rng.choice(["random", "tactician"])
        content = packs.reachable(content, FRONTIER.arrange(content, options))
    text = with_new_rules(content, rng) if seed % 5 < 2 else fuzzed(FRONTIER, content, rng)
    folder = disk.write_mod(tmp_path / "fuzz", {"mod.toml": text})

    if (reason := refusal(folder, options)) is None:
        result = simulation.play(simulation.Trial(FRONTIER.id, (folder,), options, bot), seed)
        simulation.library.cache_clear()
        assert result.events > 0
    else:
        assert f"{folder}" in reason or reason.startswith("The packs have no")
