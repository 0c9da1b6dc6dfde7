"""A pack made at random is refused with a reason, or makes a game that a bot can finish."""

import json
import os
import random
from collections.abc import Mapping
from typing import get_args, get_origin

import pytest
import tomli_w
from attrs import NOTHING, fields, has

from content import packs, schema
from content.convert import Codec
from content.files import BadFileError
from content.shapes import bare, heads_family, typed, with_value
from engine.board.cells import Zone
from engine.frontier.definitions.effects import Effect
from engine.frontier.definitions.kit import Trigger
from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import RefusedError
from engine.kernel.rulebook import Options
from engine.kernel.schema import Between, Id, Ref, key_of
from tests.support import disk
from tests.support.disk import FRONTIER, NONSENSE
from tui import simulation

PACKS = int(os.environ.get("POSSE_SOAK_PACKS", 10))
PASSIVE = ("always", "aura", "used")
TEXTS = (".", "#", "..", "bite", "Colt [/", "{0.x} {deputy", "%s", "#123456", "水水", " ")


def invented(hint, rng, depth=0):
    """A value of the right type, and often at the end of its range."""
    kind, marks = bare(hint)
    low, high = next(((m.low, m.high) for m in marks if isinstance(m, Between)), (0, 3))
    if reference := next((mark for mark in marks if isinstance(mark, Ref)), None):
        entries = getattr(disk.built_in().content, reference.kind).items()
        return rng.choice([name for name, each in entries if getattr(each, "blast", True)])
    if hint == Id:
        return rng.choice(["bite", "revolver", "primary"])
    if choices := schema.words(kind):
        return rng.choice(choices)
    if kind is Zone:
        x, y = rng.randrange(36), rng.randrange(36)
        return {"x": x, "y": y, "width": rng.randint(1, 36 - x), "height": rng.randint(1, 36 - y)}
    if get_origin(kind) is tuple:
        length = rng.randint(low, max(low, min(high, 3 - depth)))
        return [invented(get_args(kind)[0], rng, depth + 1) for _ in range(length)]
    if get_origin(kind) is Mapping:
        return {}
    if has(kind):
        table = {}
        if heads_family(kind):
            table[kind.tag_key], kind = rng.choice(list(kind.variants.items()))
        chosen = (each for each in fields(kind) if each.default is NOTHING or rng.random() < 0.4)
        return table | {key_of(each.name): invented(each.type, rng, depth) for each in chosen}
    numbers = (low, high, rng.randint(low, high))
    return rng.choice({bool: (True, False), int: numbers, str: TEXTS}[kind])


def with_new_rules(content, rng):
    """Abilities made up from nothing, for the battle or for some of those who fight in it."""
    pack = {"ability": {}}
    for name in ("x", "y", "z"):
        when = rng.choice([each for each in get_args(Trigger) if each not in PASSIVE])
        effects = [invented(Effect, rng, depth=1) for _ in range(rng.randint(1, 3))]
        effects = [each for each in effects if each["do"] not in ("reroll_misses", "fail")]
        limit = {"uses": 2, "per": "round"}
        pack["ability"][name] = {"name": name, "when": when, "effects": effects, "limit": limit}
        kind = rng.choice(["deputy", "hostile", "adventure", "prop"])
        pack[kind] = {each: {"abilities": [name]} for each in getattr(content, kind)}
    return tomli_w.dumps(pack)


def fuzzed(content, rng):
    """A file that changes a few of these entries."""
    written, classes, pack = Codec().write(content), schema.kinds(FRONTIER), {}
    for _ in range(rng.randint(1, 3)):
        kind = rng.choice([*written, *["ability"] * 4 * ("ability" in written)])
        name = rng.choice(list(written[kind]))
        entry = json.loads(json.dumps(written[kind][name]))
        tables = [each for each in typed(entry, classes[kind]) if has(bare(each[2])[0])]
        path, table, hint = rng.choice(tables[: rng.choice([1, len(tables)])])
        owner = bare(hint)[0]
        field = rng.choice(
            fields(owner.variants[table[owner.tag_key]] if heads_family(owner) else owner)
            or fields(classes[kind])
        )
        value = rng.choice(NONSENSE) if rng.random() < 0.08 else invented(field.type, rng)
        entry = with_value(entry, (*path, key_of(field.name)), value)
        odd = rng.choice([{"remove": True}, {"extends": name}, {"unset": list(entry)[-2:]}])
        pack.setdefault(kind, {})[name] = odd if rng.random() < 0.06 else entry
    data = tomli_w.dumps(pack).encode()
    if rng.random() < 0.06:
        cut = rng.randrange(len(data))
        data = data[:cut] + rng.randbytes(1) + data[cut + 1 :]
    return data


def refusal(folder, options):
    rules = FRONTIER if isinstance(options, Options) else FRONTIER.campaign()
    try:
        rules.arrange(simulation.library(FRONTIER.id, (folder,)).content, options)
    except (BadFileError, RefusedError) as error:
        return str(error)
    return None


@pytest.mark.parametrize("seed", range(PACKS))
def test_a_random_pack_is_refused_or_can_be_played(seed, tmp_path):
    rng, content = random.Random(seed), disk.built_in().content
    if seed % 5 == 4:
        options, bot = CampaignOptions(seed, 1, None, 0, earlier=None), "random"
    else:
        options = Options(seed, rep=rng.choice([0, 30, 90]))
        bot = rng.choice(["random", "tactician"])
        content = packs.reachable(content, FRONTIER.arrange(content, options))
    text = (with_new_rules if seed % 5 < 2 else fuzzed)(content, rng)
    folder = disk.write_mod(tmp_path / "fuzz", {"mod.toml": text})

    if (reason := refusal(folder, options)) is None:
        result = simulation.play(simulation.Trial(FRONTIER.id, (folder,), options, bot), seed)
        simulation.library.cache_clear()
        assert result.events > 0
    else:
        assert f"{folder}" in reason or reason.startswith("The packs have no")
