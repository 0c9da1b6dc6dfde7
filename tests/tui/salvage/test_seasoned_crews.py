"""Crews with powers and gear dealt at random are played out, and all of it is put into words.

`POSSE_SOAK_GAMES` plays more games.
"""

import os

import pytest
from attrs import evolve

from engine.kernel.dice import Stream
from engine.salvage import crews
from engine.skirmish.decisions import Orders
from tests.engine.salvage.staging import content
from tests.support.skirmishes import new_game, steps_of
from tui.menus import registry
from tui.toolkit import text

GAMES = int(os.environ.get("POSSE_SOAK_GAMES", 2))


def seasoned(stream):
    crew, gear = stream.choice(list(content().crew.values())), list(content().gear)

    def equipped(member):
        for name in stream.shuffled(gear)[:30]:
            richer = evolve(member, gear=(*member.gear, name))
            member = member if any(crews.gear_faults(content(), richer, False)) else richer
        return member

    def grown(officer):
        learnt = stream.shuffled([name for name in content().power if name not in officer.powers])
        injuries = (stream.choice(list(content().injury)),)
        return equipped(evolve(officer, gear=(), learnt=tuple(learnt[:8]), injuries=injuries))

    return evolve(
        crew,
        seasoned=True,
        hold=("improved_drone",),
        captain=evolve(grown(crew.captain), levels=stream.below(30)),
        first_mate=grown(crew.first_mate),
        soldiers=tuple(map(equipped, crew.soldiers)),
    )


@pytest.mark.parametrize("seed", range(GAMES))
@pytest.mark.soak
def test_a_battle_of_seasoned_crews_ends_and_every_part_of_it_has_words(seed):
    stream, presenter = Stream(b"seasoned", str(seed)), registry.screens("salvage").battle()
    optional = ("balancing", "random_encounters")
    game = new_game("salvage", seed, forces=(seasoned(stream), seasoned(stream)), optional=optional)
    log, shown = presenter.log(), []

    for count, _ in enumerate(steps_of(game, ("tactician", "random")[seed % 2], seed)):
        decision = game.decision
        if decision is None or (isinstance(decision, Orders) and count % 7 and game.state.round):
            continue
        prompt = presenter.prompt(game.view(decision.seat), True)
        for verb in decision.verbs() if isinstance(decision, Orders) else ():
            for answer in stream.shuffled(decision.options(verb)[:40])[:2]:
                shown += prompt.explain(answer)[2].lines
    battle = game.start
    for event in game.history.events:
        log.tell(battle, event)
        battle = game.rules.apply(battle, event)

    assert battle == game.state
    assert battle.outcome
    assert not [each for each in map(text.plain, (*log.lines, *shown)) if "_" in each]
