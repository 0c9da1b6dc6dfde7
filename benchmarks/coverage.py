"""Which abilities, Orders and complications never come up when the tactician plays the whole pack.

    python -m benchmarks.coverage [--games N]

The games go round every adventure, setting, complication, Hostile, Deputy, perk, item and omen,
with the Outlaw in every fourth and the whole camp built for the finale. An ability that is always
on counts once it has changed something that a rule looked up. After N games, only those of the
next 10 N are played that have in them something which has yet to come up.
"""

import argparse
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any
from unittest.mock import patch

from attrs import evolve

from engine.frontier import events as ev
from engine.frontier.campaign.battle_setup import with_works
from engine.frontier.definitions.content import Content
from engine.frontier.definitions.sheets import Past, Recruit
from engine.frontier.definitions.trail_events import Omen
from engine.frontier.queries import stats
from engine.frontier.recruiting import tagged
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Setup
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.events import Modifier
from engine.kernel.game import Game, keyed_dice
from engine.kernel.rulebook import Options
from engine.kernel.walking import reached, walk
from tui.commands import simulation


def _content() -> Content:
    content: Content = simulation.library(RULEBOOK.id, ()).content
    camp = list(content.improvement.values())
    extra = {trail.finale: trail.finale_rules for trail in content.trail.values()}
    for name, own in extra.items():
        finale = with_works(content.adventure[name], camp)
        rules = (*finale.abilities, *own, *(ability for each in camp for ability in each.abilities))
        finale = evolve(finale, abilities=rules)
        content = evolve(content, adventure={**content.adventure, name: finale})
    return content


def _in_turn(
    entries: Mapping[str, Any] | Sequence[str], number: int, count: int = 1
) -> tuple[str, ...]:
    names = list(entries)
    return tuple(dict.fromkeys(names[(number * count + n) % len(names)] for n in range(count)))


def _setup(content: Content, number: int) -> Setup:
    lap = number // len(content.adventure)
    (adventure,), (setting,) = (
        _in_turn(content.adventure, number),
        _in_turn(content.setting, number + lap),
    )
    setup = RULEBOOK.arrange(
        content, Options(number, adventure, setting, players=1 + (number % 11 == 0))
    )
    owner = content.setting[setting] if lap % 2 else content.adventure[adventure]
    (complication,) = _in_turn(tagged(content.complication, owner.complications or ""), lap // 2)
    stream = Stream(key_from_seed(number), "coverage")
    common = [name for name, sheet in content.hostile.items() if not sheet.lone]
    lone = [name for name in content.hostile if name not in common and number % 4 == 0]
    pasts = [each.abilities for each in content.injury.values()]
    pasts += [each.abilities for each in content.backstory.values()]
    posse = setup.posses[0]
    marshal = evolve(
        posse.marshal,
        perks=_in_turn(content.perk, number, 3),
        weapons=_in_turn([name for name, arm in content.weapon.items() if arm.cost], number, 2),
        gear=tuple(stream.shuffled(list(content.gear))[:3]),
        past=Past(abilities=stream.choice([(), *pasts])),
    )
    deputies = (
        Recruit(name=each, discipline=each, rank="elite")
        for each in stream.shuffled(list(content.deputy))[:6]
    )
    return evolve(
        setup,
        complication=complication,
        groups=(*stream.shuffled(_in_turn(common, lap, 3)), *lone[:1]),
        posses=(evolve(posse, marshal=marshal, deputies=tuple(deputies)), *setup.posses[1:]),
    )


def _play(number: int) -> set[str]:
    content, key, seen = _content(), key_from_seed(number), set[str]()
    setup, lasting = _setup(content, number), stats.lasting
    omens = [value.ability for _, value, _ in walk(content.trail_event) if isinstance(value, Omen)]
    job = content.adventure[setup.adventure]
    job = evolve(job, abilities=(*job.abilities, *_in_turn(omens, number)))
    content = evolve(content, adventure={**content.adventure, setup.adventure: job})

    def noting(*asked: Any) -> Iterator[Modifier]:
        for modifier in lasting(*asked):
            seen.add(f"ability {modifier.rule}")
            yield modifier

    game = Game(RULEBOOK, RULEBOOK.start(content, setup), keyed_dice(key))
    bot = RULEBOOK.bots()["tactician"](Stream(key, "bot"))
    game.begin()
    while game.decision:
        answer = bot.choose(game.view(game.decision.seat))
        with patch.object(stats, "lasting", noting):
            game.answer(game.decision.seat, answer)
    groups = {}
    for event in game.history.events:
        if isinstance(event, ev.Mustered):
            groups[event.sheet.id] = event.sheet.entry
        elif isinstance(event, ev.AbilityUsed):
            seen.add(f"ability {event.ability}")
        elif isinstance(event, ev.OrderFollowed):
            seen.add(f"order {groups[event.figure]}.{event.order}")
    twist = content.complication[setup.complication or ""]
    if any(f"ability {name}" in seen for name in twist.abilities):
        seen.add(f"complication {setup.complication}")
    return seen


def _everything(content: Content) -> Iterator[str]:
    yield from (f"ability {name}" for name in content.ability)
    yield from (f"complication {name}" for name in content.complication)
    for name, hostile in content.hostile.items():
        yield from (f"order {name}.{order}" for order in (*hostile.orders, "engaged", "provoked"))


def _could_have(content: Content, number: int, wanted: set[str]) -> bool:
    held = {f"{kind} {name}" for kind, name in reached(content, _setup(content, number))}
    return any(each.replace("order ", "hostile ").partition(".")[0] in held for each in wanted)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=312)
    games = parser.parse_args().games
    content = _content()
    everything = set(_everything(content))
    with ProcessPoolExecutor() as pool:
        idle = everything.difference(*pool.map(_play, range(games)))
    for number in range(games, 11 * games):
        if idle and _could_have(content, number, idle):
            idle, games = idle - _play(number), games + 1
    print(f"{len(everything) - len(idle)} of {len(everything)} came up in {games} games")
    print(*sorted(idle), sep="\n")
    return int(bool(idle))


if __name__ == "__main__":
    sys.exit(main())
