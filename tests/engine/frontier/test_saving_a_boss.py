"""A fight in which a boss does all that it can is saved, and resumes as it was."""

from attrs import evolve

from engine.frontier import events as ev
from engine.frontier.definitions.sheets import Marshal, Posse
from engine.frontier.forecast.sampling import passing
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Setup
from engine.kernel.game import Game, keyed_dice
from saves.games import records
from tests.support.drills import ability, adventure, begin, brute, stage
from tests.support.invariants import check_battle
from tests.support.scene import content_with, library, only

QUARRY = """
quarry = [{ name = "Boss", hostile = "boss", zone = { x = 20, y = 9, width = 3, height = 3 } }]
"""
BOSS = """
lone = true
abilities = ["bleed", "undying"]
phases = [{ name = "Fury", health = 1, effects = [{ do = "summon", hostile = "brute" }] }]
"""
PACK = (
    '[weapon.gavel]\nname = "Gavel"\ndice = 1\n'
    + adventure(stage(more=QUARRY))
    + brute()
    + brute(id="ghost", more="lone = true\nsize = 2")
    + brute(
        begin('{ do = "mark", weapon = "gavel" }', '{ do = "say", lines = ["Guilty."] }'),
        id="boss",
        more=BOSS,
    ).replace("aim = 5", "health = 2")
    + ability("bleed", "round_end", '{ do = "wound", amount = 9 }')
    + ability("undying", "nixed", '{ do = "rise" }', '{ do = "become", hostile = "ghost" }')
)


def test_it_resumes_with_its_new_sheet_and_its_mark(tmp_path):
    posse = Posse(name="P", marshal=Marshal(name="M", training=()), deputies=())
    setup = Setup(seed=1, adventure="scene", setting="scene", posses=(posse,), groups=())
    record = records.Record.new(RULEBOOK, evolve(library(), content=content_with(PACK)), 1, setup)
    game = Game(RULEBOOK, record.start(), keyed_dice(record.key))
    steps = [game.begin()]
    while game.state.round < 3:
        steps.append(game.answer(0, passing(game.decision)))
        check_battle(game.state)

    records.write(tmp_path / "save", evolve(record, steps=steps))
    saved = records.read(tmp_path / "save")
    resumed = Game(RULEBOOK, saved.start(), keyed_dice(saved.key), saved.steps)

    assert resumed.begin() is None
    assert resumed.state == game.state
    events = saved.events()
    assert {ev.BossPhaseBegun, ev.Rose, ev.Became, ev.Said} <= set(map(type, events))
    assert [each.source.due for each in only(events, ev.Exploded)] == [2]
    assert [each.due for each in resumed.state.grenades] == [3]
