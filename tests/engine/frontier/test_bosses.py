import pytest
from attrs import evolve

from engine.board.cells import Cell, cells
from engine.frontier import events as ev
from engine.frontier.answers import Attack, Pass
from engine.frontier.campaign import reports
from engine.frontier.definitions import boss_problems, bosses
from engine.frontier.definitions.world import Hunt
from engine.frontier.queries import attacks, goals, odds
from engine.frontier.queries.blasts import blast_strikes
from engine.frontier.queries.bosses import marked_area
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Outcome, Status
from tests.support.drills import ability, adventure, begin, brute, drill, stage
from tests.support.invariants import check_battle, new_game
from tests.support.scene import Scene, content_with, hostile, only, pioneer
from tui.frontier import bosses as wording
from tui.frontier import panels
from tui.frontier.outlook import coming_blasts

CANNON = '[weapon.cannon]\nname = "Cannon"\nmax_range = 12\ndice = 1\nlethal = 6\n'
PHASES = """
lone = true
[[hostile.brute.phases]]
name = "Fury"
health = 2
effects = [{ do = "say", lines = ["You will hang, {target}."] }]
orders.rage = { name = "Rage", text = "rage", on = [1], instructions = [] }
"""
FIELD = "A....b.. " + "........ " * 4


class Deadly(Scene):
    def _dice(self, throw, thrown):
        return (12 if throw.purpose == "dodge" else 1,) * throw.dice


def shoot(toml, **boss):
    """The chance of a Nix that was shown, the battle afterwards, and the events."""
    b = hostile("brute", part="loner", health=4, **boss)
    scene = Deadly(FIELD, toml=CANNON + toml, A=pioneer("cannon", aim=8), b=b)
    a, b = (scene.battle.figures[each] for each in "Ab")
    (strike,) = attacks.strikes(scene.battle, a, "cannon", b)
    events = scene.play(Attack("A", "cannon", "b"))
    check_battle(scene.battle)
    return odds.odds(strike).nix, scene.battle, events


def said(row):
    return "".join(span.text for span in row)


def test_a_big_blow_stops_at_a_phase_which_speaks_and_changes_orders():
    nix, battle, events = shoot(brute(more=PHASES))

    assert (nix, battle.figures["b"].health_left) == (0, 2)
    assert [battle.group_sheet("brute").order_on(face) for face in (1, 2)] == ["rage", "only"]
    (speech,) = only(events, ev.Said)
    assert said(wording.speech(battle, speech)) == 'Brute: "You will hang, A."'
    assert "  Fury" in map(said, panels.hostiles_panel(battle, 28).rows)


@pytest.mark.parametrize("risen", [False, True])
def test_a_figure_rises_once_and_is_not_counted_until_it_stays_down(risen):
    toml = brute() + ability("undying", "nixed", '{ do = "rise", health = 3 }')
    nix, battle, events = shoot(toml, abilities=("undying",), risen=risen)

    assert bool(nix) == risen
    assert battle.figures["b"].health_left == (0 if risen else 3)
    assert goals.progress(battle, Hunt(text="Go", hostile="brute")).met == risen
    assert bool(only(events, ev.AbilityUsed)) != risen


def test_a_hostile_that_becomes_another_keeps_its_id_and_gets_no_second_turn():
    giant = brute(id="giant", more="size = 2")
    scene = drill(FIELD, begin('{ do = "become", hostile = "giant" }'), toml=giant)
    events = scene.play()
    b = scene.battle.figures["b"]

    assert (b.sheet.entry, b.sheet.size, b.at, b.status) == (
        "giant",
        2,
        Cell(5, 0),
        Status.DEPLOYED,
    )
    assert len(only(events, ev.HostileActivated)) == 1
    check_battle(scene.battle)


def test_a_hostile_that_grows_makes_way_for_its_neighbour():
    order, giant = begin('{ do = "become", hostile = "giant" }'), brute(id="giant", more="size = 2")
    scene = drill("..bA. ..... .....", order, toml=giant)
    scene.play()

    assert scene.battle.figures["b"].sheet.size == 2
    check_battle(scene.battle)


def test_the_summoned_join_the_initiative_up_to_a_limit():
    toml = brute(begin('{ do = "summon", hostile = "imp", times = 6 }')) + brute(id="imp")
    scene = Deadly(FIELD, toml=toml, b=hostile("brute"), initiative={"brute": 1, "@0": 12})
    events = scene.play()

    assert len(only(events, ev.HostileActivated)) == 5
    assert scene.battle.groups == ["brute", "imp"]
    check_battle(scene.battle)


@pytest.mark.parametrize(("orders_first", "skipped"), [("true", 1), ("false", 0)])
def test_one_summoned_after_the_orders_were_shown_waits_for_the_next_round(orders_first, skipped):
    toml = brute(begin('{ do = "summon", hostile = "imp" }')) + brute(id="imp")
    toml += adventure(stage(more=f"orders_first = {orders_first}"))
    scene = Deadly(FIELD, toml=toml, b=hostile("brute"), initiative={"brute": 1, "@0": 12})
    events = scene.play(Pass()) if skipped else scene.play()

    assert len(only(events, ev.OrderChanged)) == skipped


def test_a_mark_is_shown_and_lands_only_as_the_next_round_ends():
    order = begin('{ do = "mark", weapon = "cannon", shape = "row" }')
    scene = drill(FIELD, order, toml=CANNON)
    scene.play()
    (mark,) = scene.battle.grenades

    assert mark.due == 2
    assert set(cells(coming_blasts(scene.battle))) == {Cell(x, 0) for x in range(8)}
    twice = evolve(scene.battle, grenades=scene.battle.grenades * 2)
    for battle in (scene.battle, twice):
        assert list(map(said, wording.marks(battle))) == ["Cannon lands next Round on A"]
    assert [each.guard.target for each in blast_strikes(scene.battle, mark)] == ["A"]
    assert RULEBOOK.apply(scene.battle, ev.Nixed("b", "cannon")).grenades == ()


@pytest.mark.parametrize(
    ("shape", "inside", "outside"),
    [
        ("disc", Cell(0, 3), Cell(0, 4)),
        ("ring", Cell(0, 2), Cell(0, 1)),
        ("line", Cell(2, 0), Cell(1, 0)),
        ("cone", Cell(3, 1), Cell(4, 1)),
        ("column", Cell(0, 4), Cell(1, 0)),
    ],
)
def test_the_shapes_of_a_mark(shape, inside, outside):
    battle = Scene(FIELD).battle
    mark = bosses.Mark(weapon="cannon", shape=shape, size=3)
    area = set(cells(marked_area(battle, mark, battle.figures["b"], battle.figures["A"])))

    assert inside in area
    assert outside not in area


@pytest.mark.parametrize(
    ("effect", "fault"),
    [
        (bosses.Say(lines=("Hi, {targt}",)), "unknown placeholder"),
        (bosses.Rise(), 'when = "nixed"'),
        (bosses.Mark(weapon="cannon", shape="line", who="self"), "to point at"),
    ],
)
def test_a_misused_word_is_a_problem(effect, fault):
    (problem,) = boss_problems.of_effect((), effect, None)

    assert fault in problem.message


@pytest.mark.parametrize(
    ("listed", "named"),
    [("", 'name = "Judge", hostile = "brute"'), ('hostiles = ["brute"]', 'name = "Brute"')],
)
def test_a_lone_boss_can_be_the_quarry_and_comes_only_once(listed, named):
    quarry = f"quarry = [{{ {named}, zone = {{ x = 20, y = 9, width = 3, height = 3 }} }}]"
    toml = brute(more="lone = true") + adventure(stage(more=quarry), more=listed)
    game = new_game(1, content=content_with(toml), adventure="scene")
    game.begin()
    game.answer(0, Pass())

    assert [each.sheet.entry for each in goals.quarry(game.state)] == ["brute"]
    assert sum(each.sheet.entry == "brute" for each in game.state.hostiles) == 1


@pytest.mark.parametrize(("sheet", "fate"), [("outlaw", "escaped"), ("brute", "nixed")])
def test_the_report_tells_the_outlaw_from_other_lone_hostiles(sheet, fate):
    lone = {"b": hostile("brute", part="loner"), "c": hostile("outlaw", part="loner")}
    battle = Scene("A..b.c", toml=brute(more="lone = true"), **lone).battle
    end = RULEBOOK.fold(battle, [ev.Nixed("b", "cannon"), ev.BattleEnded(Outcome(True, "goal"))])

    assert reports.result({}, [], end, False, sheet).outlaw == fate


def test_one_who_rises_to_flee_speaks_and_is_gone_but_not_nixed():
    nix, battle, events = shoot(brute(), abilities=("outlaw_horse_out_back",))

    assert (nix, battle.figures["b"].status) == (0, Status.FLED)
    assert (len(only(events, ev.Said)), only(events, ev.Nixed)) == (1, [])


@pytest.mark.parametrize("acted", [0, 1])
def test_the_outlaw_holds_on_until_they_have_acted(acted):
    counters = {"outlaw_has_acted": acted}
    nix, battle, _ = shoot(brute(), abilities=("outlaw_first_word",), counters=counters)

    assert (bool(nix), battle.figures["b"].health_left) == (acted, 1 - acted)


def test_following_an_order_counts_as_having_acted():
    b = hostile("brute", part="loner", abilities=("outlaw_said_their_piece",))
    scene = Deadly(FIELD, toml=brute(), b=b, initiative={"brute": 1, "@0": 13})
    scene.play()

    assert scene.battle.figures["b"].counters == {"outlaw_has_acted": 1}
