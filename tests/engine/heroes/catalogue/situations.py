"""What more than one catalogue is tried in."""

from engine.board.cells import Cell
from engine.heroes import answers as say
from engine.heroes.queries import fights
from tests.engine.heroes.catalogue import probes as p

OUT, FIT = "out_of_action", (0, 0)
HURT = {"wounds": 1}
SHAKEN = {"shock": 2}
DOWN = {"wounds": 1, "marks": ["prone"]}
ARMORED = {"traits": ["armored"]}
SOULLESS = {"traits": ["soulless"]}
A, B = p.harm("A"), p.harm("b")

PACE = p.figure(p.farthest)
WOUNDS = p.figure(lambda _, who: who.most_wounds)
SHOOTS, SHOT_AT = p.shot(p.needs), p.shot(p.needs, "b")
SHOT_WOUNDS, WOUNDED_BY_SHOT = p.shot(p.to_wound), p.shot(p.to_wound, "b")
FIGHTS, FOUGHT = p.fight(p.to_fight), p.fight(p.to_fight, "b")
BY_HAND = p.fight(p.by_hand)
DICE = p.both(p.shot(p.sides), p.fight(lambda own, *_: own.sides))
FLIES = p.legal(say.Move("A", Cell(3, 0)), "A.#.....b")
JAMS = p.fired(p.ammo, {"shoot": [1]})
RECOVERS = p.figure(p.recovery, own={"shock": 1})
REACH = p.figure(lambda _, who: fights.reach(who))
TIE = p.fought(B, {"fight": [5, 5], "wound": [7]})
SLAYS = {"fight": [6, 5], "wound": [9]}
TEAM_GUN = p.shot(p.needs, own={"guns": ["machine_gun"]})


def assert_changes(kit, probe, without, with_it):
    assert (probe({}), probe(kit)) == (without, with_it)
    assert without != with_it
