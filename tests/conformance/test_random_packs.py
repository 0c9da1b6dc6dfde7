"""A pack made at random is refused with a reason, or makes a skirmish that ends and replays."""

import os
import random

import pytest

from content import packs
from engine import rulebooks
from engine.kernel.rulebook import Options
from tests.support import disk
from tests.support.command_line import posse
from tests.support.fuzzing import fuzzed
from tests.support.skirmishes import SKIRMISHES, library

PACKS = int(os.environ.get("POSSE_SOAK_PACKS", 3))


@pytest.mark.parametrize("seed", range(PACKS))
@pytest.mark.parametrize("rules", SKIRMISHES)
@pytest.mark.soak
def test_a_random_pack_is_refused_or_can_be_played(rules, seed, tmp_path):
    rng, rulebook, content = random.Random(seed), rulebooks.load(rules), library(rules).content
    met = packs.reachable(content, rulebook.arrange(content, Options(seed)))
    folder = disk.write_mod(
        tmp_path / "fuzz", {"mod.toml": fuzzed(rulebook, met, rng)}, rules=rules
    )
    given = ("--rules", rules, "--mod", folder, "--seed", seed, "--games", 1, "--out", tmp_path)

    outcome = posse("simulate", *given, "--bot", rng.choice(["random", "tactician"]))

    if outcome.status:
        assert outcome.err.startswith("posse: ")
        assert f"seed {seed}:" not in outcome.err, "an action ran away"
    else:
        assert posse("replay", tmp_path / f"{rules}-{seed}.toml", "--text").status == 0
