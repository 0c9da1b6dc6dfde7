import pytest
from attrs import evolve

from engine.board.cells import Cell, cells, distance, holds
from engine.kernel.events import Conceded
from engine.kernel.rulebook import Options
from engine.salvage import events as ev
from engine.salvage import results
from engine.salvage.answers import (
    Drop,
    Exert,
    Fight,
    Group,
    Hold,
    Leave,
    Move,
    Option,
    PickUp,
    Unlock,
    UsePower,
)
from engine.salvage.queries import sight, sites, stats
from engine.salvage.rulebook import RULEBOOK
from engine.salvage.state import Loot, Phase
from engine.skirmish.decisions import Accept, Done
from tests.engine.salvage.staging import (
    SKIP,
    carried,
    content,
    numbered,
    officer,
    pistol,
    scene,
    soldier,
)
from tests.support.script import only
from tests.support.skirmishes import new_game, steps_of

OPEN_DATA = [Loot("data", Cell(1, 0), lock=0)]


def captains_phase(drawing, *powers, **more):
    boss = numbered(officer(*powers, injuries=more.pop("injuries", ())), "A1")
    return scene(drawing, A=boss, battle={"phase": Phase.CAPTAIN}, **more)


def set_up(seed, **options):
    forces = ("last_company",) * options.get("sides", 2)
    game = new_game("salvage", seed, against="random", forces=forces, **options)
    return next(game.state for _ in steps_of(game, seed=seed) if game.state.round)


@pytest.mark.parametrize(("face", "passes"), [(12, True), (11, False)])
def test_a_stat_roll_must_reach_its_number(face, passes):
    staged = scene("A")
    check = stats.stat_roll(staged.battle, staged["A"], "fight", 14, "resist")

    assert (not stats.shortfall(check, face)) == passes


def test_a_twenty_always_passes_and_a_one_never_does():
    assert (
        not scene("A", loot=[Loot("data", Cell(1, 0), lock=26)])
        .after(Unlock("A", 0), 20)
        .battle.loot[0]
        .lock
    )
    assert (
        scene("A", loot=[Loot("data", Cell(1, 0), lock=1)])
        .after(Unlock("A", 0), 1)
        .battle.loot[0]
        .lock
    )


def test_tied_initiative_is_rolled_again_and_the_highest_goes_first():
    staged = scene("A....b").after(*SKIP, 7, 7, 3, 9)

    assert (staged.battle.order, staged.battle.faces, staged.decision.seat) == ((1, 0), (3, 9), 1)


def test_an_officer_brings_three_of_the_soldiers_who_start_near_and_in_sight():
    staged = captains_phase("BAC..F DE#G..")

    assert set(staged.decision.figures()) == {"A1", *"BCDE"}
    staged.play(Hold("B"), Hold("C"), Hold("D"))
    assert staged.decision.figures() == ["A1"]


def test_a_figure_finishes_before_the_next_begins():
    assert "must finish" in scene("A..B").after(Move("A", Cell(1, 0))).refusal(Hold("B"))


def test_of_two_actions_one_must_be_a_move():
    assert "is a move" in scene("A....b").after(pistol(), 5, 9).refusal(pistol())


def test_in_a_group_activation_all_move_before_any_acts():
    staged = captains_phase("A..b B... C...").after(Group())

    assert "moves first" in staged.refusal(pistol(figure="B"))
    staged.play(Move("A1", Cell(2, 0)), Move("B", Cell(2, 1)))
    assert staged.bonuses(Fight("B", "b")) == (4, 2)
    staged.play(Fight("B", "b"), 3, 1)
    assert staged.decision.figures() == ["A1"]


def test_exertion_makes_up_a_miss_and_strain_comes_on_top():
    staged = scene("A", A=officer("adrenaline_surge")).after(
        UsePower("A", "adrenaline_surge"), 9, Exert(3)
    )

    assert [(each.cause, each.amount) for each in only(staged.events, ev.Hurt)] == [
        ("exertion", 3),
        ("strain", 2),
    ]


def test_neither_strain_nor_exertion_can_take_the_last_health():
    power = UsePower("A", "camouflage")
    weak = scene("A", A=officer("camouflage", health=5))
    weak.asking = True

    assert "Strain" in scene("A", A=officer("camouflage", health=2)).refusal(power)
    assert not only(weak.play(power, 7), ev.PowerSettled)[0].worked


@pytest.mark.parametrize(("suit", "penalty"), [("light_armour", -1), ("combat_armour", -4)])
def test_worn_armour_interferes_with_some_powers(suit, penalty):
    staged = scene("A", A=officer("heal", "fortune", gear=[suit], health=9))

    assert staged.bonuses(UsePower("A", "heal", target="A")) == (penalty,)
    assert staged.bonuses(UsePower("A", "fortune")) == (0,)


def test_only_one_power_can_be_tried_in_an_activation():
    staged = scene("A", A=officer("adrenaline_surge", "fortune")).after(
        UsePower("A", "adrenaline_surge"), 20
    )

    assert "Only one power" in staged.refusal(UsePower("A", "fortune"))


def test_shields_absorb_and_then_halve():
    staged = scene("A....b", b=soldier(conditions=["energy_shield", "psychic_shield"]))

    assert staged.after(pistol(), 18, 1).damage("b") == 3
    assert (staged["b"].conditions, staged["b"].stunned) == ((), False)


def test_whoever_unlocks_a_crate_lifts_it_for_free_but_data_takes_an_action():
    assert "A" in scene("A%").after(Unlock("A", 0), 14, Accept()).battle.carried
    assert not scene("A$").after(Unlock("A", 0), 14).battle.carried
    assert "A" in scene("A", loot=OPEN_DATA).after(PickUp("A", 0)).battle.carried


@pytest.mark.parametrize(
    ("drawing", "more", "reason"),
    [
        ("A.b", {}, "too near"),
        ("A", {"A": soldier("guard_dog")}, "animal"),
        ("A", {"loot": [*OPEN_DATA, *carried("A")]}, "only one"),
    ],
)
def test_loot_cannot_always_be_picked_up(drawing, more, reason):
    assert reason in scene(drawing, **({"loot": OPEN_DATA} | more)).refusal(PickUp("A", 0))


def test_a_crate_hampers_its_carrier_and_is_dropped_where_it_falls():
    staged = scene("A....b", b=soldier(health=5), loot=carried("b"))

    assert staged.bonuses(pistol()) == (2, 1)
    assert staged.after(pistol(), 19, 1).battle.loose[0][1:5] == (Cell(5, 0), -1, False, 0)


def test_dropping_loot_takes_the_place_of_the_move():
    assert not scene("A....b", loot=carried("A")).after(Drop("A", Cell(0, 1))).refusal(pistol())


def test_the_game_ends_with_the_last_token_and_the_bigger_haul_wins():
    outcome = scene("A", loot=carried("A")).after(Leave("A")).battle.outcome

    assert (outcome.winners, outcome.reason) == ((0,), "loot_gone")


def test_the_last_crew_keeps_what_it_carries_and_finds_the_rest_on_fifteen():
    staged = scene("A....$$", loot=carried("A")).after(Done(), Leave("r"), 15, 14)

    assert (len(staged.battle.secured(0)), staged.battle.outcome.reason) == (2, "last_crew")


def test_when_a_crew_concedes_the_other_keeps_what_it_carries():
    battle = scene("A.$..b", loot=carried("A") + carried("b")).battle

    end = RULEBOOK.apply(battle, Conceded(0))

    assert [len(end.secured(seat)) for seat in end.seats] == [0, 1]


def test_after_thirty_turns_carried_loot_is_secured_and_equal_hauls_draw():
    staged = scene("A.$..b", loot=carried("A") + carried("b"), battle={"round": 30}).after(*SKIP)

    assert (staged.battle.outcome.winners, staged.battle.outcome.reason) == ((), "time")


@pytest.mark.parametrize(("gap", "rerolls"), [(8, 0), (9, 1), (12, 1), (13, 2), (17, 3)])
def test_balancing_gives_the_lesser_crew_rerolls(gap, rerolls):
    crew = content().crew["last_company"]
    grown = evolve(crew, seasoned=True, captain=evolve(crew.captain, levels=gap))
    setup = RULEBOOK.arrange(content(), Options(1, forces=(crew, grown), optional=("balancing",)))

    assert RULEBOOK.start(content(), setup).rerolls == (rerolls, 0)


def test_a_balancing_reroll_is_for_dodges_and_stat_rolls_and_not_for_shots():
    more = {"battle": {"rerolls": (1, 1)}}
    missing = scene("A....b", **more)
    missing.asking = True

    assert scene("A....b", **more).after(
        pistol(), 15, 1, Option("balancing"), 19
    ).battle.rerolls == (1, 0)
    assert (
        not scene("A$", **more)
        .after(Unlock("A", 0), 2, Option("balancing"), 14)
        .battle.loot[0]
        .lock
    )
    assert only(missing.play(pistol(), 2, 19), ev.Missed)


@pytest.mark.parametrize(
    ("seed", "sides", "optional"), [(1, 2, ()), (2, 3, ()), (3, 4, ()), (4, 2, ("corners",))]
)
def test_crews_start_in_their_zones_and_loot_lies_far_from_whoever_placed_it(seed, sides, optional):
    battle = set_up(seed, scenario="standard", sides=sides, optional=optional)
    centre, placed = battle.loot[0], battle.loot[1:]

    assert len(set(battle.homes)) == sides
    assert centre.at == battle.setup.centre
    for figure in battle.present:
        assert holds(sites.zone(battle.scenario, battle.homes[figure.seat]), figure.at)
        assert not sight.is_visible(battle, figure.at, centre.at)
    assert sorted((t.placed_by, t.kind) for t in placed) == [
        (s, k) for s in range(sides) for k in ("data", "physical")
    ]
    for token in placed:
        assert holds(sites.far_half(battle, token.placed_by), token.at)
        level = battle.board.elevation
        assert all(
            distance(token.at, t.at) + abs(level(token.at) - level(t.at)) >= 6
            for t in battle.loot
            if t is not token
        )


def test_no_row_or_column_is_open_from_edge_to_edge():
    board = set_up(5, scenario="standard").board

    for x, y in cells(board.edge):
        if 2 <= x < 34 and not y:
            assert not sight.is_clear(board, Cell(x, 0), Cell(x, 35))
            assert not sight.is_clear(board, Cell(0, x), Cell(35, x))


def test_a_finished_battle_tells_a_campaign_what_came_of_it():
    game = new_game("salvage", 3, scenario="botched_deal")
    for _ in steps_of(game, "tactician", 3):
        pass
    events, found = game.history.events, [results.result(game.state, seat) for seat in (0, 1)]

    assert sum(each.deeds["unlock"] for each in found) == len(only(events, ev.Unlocked)) > 0
    assert sum(len(each.loot) for each in found) == len(only(events, ev.Secured)) > 0
    for seat, result in enumerate(found):
        downs = [game.state.figures[f"{'AB'[seat]}{n % 10}"].downs > 0 for n in range(1, 11)]
        assert [each.went_down for each in result.members] == downs


def test_the_last_to_deploy_places_loot_first():
    staged = scene("A....b", battle={"phase": Phase.LOOT, "round": 0, "waiting": ()})

    assert staged.after(10).decision.seat == 1
