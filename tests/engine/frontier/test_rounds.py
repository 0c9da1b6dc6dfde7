import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import (
    Accept,
    Attack,
    Dare,
    EndActivation,
    GoFirst,
    Leave,
    Lob,
    Move,
    Overwatch,
    Pass,
    UseNext,
)
from engine.frontier.decisions.offers import STANDING_ORDERS
from engine.frontier.decisions.turns import Acting
from engine.frontier.state import Grenade, Phase, Status
from engine.kernel.standing import Mode, StandingOrder
from tests.support.drills import (
    GUN,
    ability,
    adventure,
    begin,
    brute,
    drill,
    hazard,
    reactions,
    stage,
    targets,
)
from tests.support.scene import Scene, hostile, only, pioneer, rolls

TIED_POSSES = {"@0": 3, "@1": 3}


def initiative(*faces):
    return [rolls("initiative", face) for face in faces]


def turns(events):
    return [event.side for event in only(events, ev.TurnBegun)]


def fresh(drawing, **parts):
    """A scene just before its first Round."""
    return Scene(drawing, initiative={}, battle={"phase": Phase.START, "round": 0}, **parts)


def test_a_round_is_counted_then_runs_audacious_standard_and_end_phases():
    events = fresh("A").play(Pass(), *initiative(5), Pass())

    assert only(events, ev.RoundBegun | ev.PhaseBegun) == [
        ev.RoundBegun(1),
        *map(ev.PhaseBegun, (Phase.AUDACIOUS, Phase.STANDARD, Phase.END, Phase.START)),
        ev.RoundBegun(2),
        ev.PhaseBegun(Phase.AUDACIOUS),
    ]


def test_each_player_and_group_rolls_and_the_lowest_die_goes_first():
    scene = fresh("A#b#c#B", toml=brute(), b=hostile("brute"), B=pioneer(seat=1))

    events = scene.play(Pass(), Pass(), *initiative(9, 4, 12, 1), Pass(), Pass())

    assert turns(events) == ["dummy", "@1", "@0", "brute"]


def test_a_group_with_nobody_on_the_board_is_skipped_even_in_a_tie():
    scene = Scene("A#b", b=hostile(status=Status.NIXED), initiative={"dummy": 3, "@0": 3})

    assert not only(scene.play(), ev.HostileActivated)
    assert isinstance(scene.decision, Acting)


def test_a_posse_with_nobody_on_the_board_is_not_asked_about_a_tie():
    scene = Scene("A.B", A=pioneer(status=Status.EXITED), B=pioneer(seat=1), initiative=TIED_POSSES)

    assert (type(scene.decision), scene.decision.seat) == (Acting, 1)


@pytest.mark.parametrize("first", ["@0", "dummy"])
def test_the_players_settle_a_tie(first):
    assert turns(Scene("A#b", initiative={"@0": 3, "dummy": 3}).play(GoFirst(first)))[0] == first


def test_a_standing_order_puts_the_posse_first_in_a_tie_unless_it_is_changed():
    tie = Scene("A#b", initiative={"@0": 3, "dummy": 3}).decision

    assert STANDING_ORDERS["tie"].answer(tie) == GoFirst("@0")
    assert StandingOrder(Mode.AUTOMATIC, 0).answer(tie) == GoFirst("dummy")


def test_tied_groups_go_in_the_order_of_setup():
    scene = fresh("A#b#c", toml=brute(), c=hostile("brute"))

    assert turns(scene.play(Pass(), *initiative(9, 2, 2))) == ["dummy", "brute", "@0"]


@pytest.mark.parametrize("place", range(3))
def test_a_pioneer_has_two_action_points_and_a_free_move_at_any_point(place):
    actions = [Overwatch("A"), Overwatch("A")]
    actions.insert(place, Move("A", Cell(1, 0)))

    assert Scene("A..B").play(*actions)[-1] == ev.ActivationEnded("A")


def test_further_moves_cost_action_points():
    events = Scene("A...B").play(*(Move("A", Cell(x, 0)) for x in (1, 2, 3)))

    assert [event.cost for event in only(events, ev.ActionTaken)] == [0, 1, 1]


def test_pioneers_activate_in_any_order_one_at_a_time_and_once_each():
    scene = Scene("A..B")

    scene.play(Overwatch("B"))
    assert "must finish first" in scene.refusal(Overwatch("A"))
    scene.play(EndActivation("B"))
    assert "already acted" in scene.refusal(Overwatch("B"))
    assert scene.refusal(Overwatch("A")) is None


def test_a_player_commands_only_their_own_posse():
    assert "not yours" in Scene("A..B", B=pioneer(seat=1)).refusal(Overwatch("B"))


@pytest.mark.parametrize("when", ["round_start", "round_end"])
def test_effects_run_for_the_adventure_then_hazards_then_hostiles_then_pioneers(when):
    toml = (
        brute(more='abilities = ["theirs"]')
        + adventure(more='abilities = ["weather"]')
        + "".join(ability(name, when) for name in ("weather", "theirs", "ours"))
        + hazard(when)
    )
    scene = Scene(
        "~A#b", toml=toml, A=pioneer(abilities=["ours"], at=Cell(0, 0)), b=hostile("brute")
    )

    events = only(scene.play(Pass()), ev.AbilityUsed | ev.Wounded)

    causes = [event.cause if isinstance(event, ev.Wounded) else event.ability for event in events]
    assert causes == ["weather", "acid", "theirs", "ours"]


def test_a_hazard_strikes_whoever_is_in_it_as_a_round_starts():
    scene = Scene("A~#~b", A=pioneer(at=Cell(1, 0)), b=hostile(at=Cell(3, 0)))

    events = scene.play(Pass())

    assert len(only(events[events.index(ev.RoundBegun(2)) :], ev.Wounded)) == 2


def test_hostile_grenades_go_off_before_the_posses_and_all_before_the_rounds_effects():
    thrown = [Grenade(by, "frag_grenade", Cell(x, 0)) for by, x in (("A", 5), ("b", 7), ("b", 6))]
    toml = adventure(more='abilities = ["dusk"]') + ability("dusk", "round_end")
    scene = Scene("A#.........#b", toml=toml, battle={"grenades": tuple(thrown)})

    assert only(scene.play(Pass()), ev.Exploded | ev.AbilityUsed) == [
        *(ev.Exploded(thrown[place]) for place in (1, 2, 0)),
        ev.AbilityUsed("dusk"),
    ]


def test_a_grenade_can_win_the_battle_in_the_round_that_it_is_thrown():
    toml = adventure(stage('{ goal = "nix", text = "One", count = 1 }'))
    scene = Scene("A....b", toml=toml, A=pioneer("frag_grenade"))

    scene.play(
        Lob("A", "frag_grenade", Cell(5, 0)), rolls("aim", 2), Pass(), rolls("dodge", *[12] * 4)
    )

    assert scene.battle.outcome.won


def test_an_empty_board_skips_to_the_end_of_the_round():
    scene = Scene("A#b", initiative={"@0": 1, "dummy": 2})

    assert not only(scene.play(Leave("A", Cell(0, 0))), ev.HostileActivated)
    assert scene.battle.outcome.reason == "left"


def drone(*weapons):
    return pioneer(*weapons, handler="A")


@pytest.mark.parametrize(("drawing", "points"), [("A.D", 2), ("A#D", 1)])
def test_a_drone_out_of_its_handlers_sight_has_one_action_point_fewer(drawing, points):
    events = Scene(drawing, D=drone()).play(Overwatch("D"))

    assert only(events, ev.ActivationBegun) == [ev.ActivationBegun("D", "standard", points, True)]


def test_a_drone_fights_and_provokes_like_a_pioneer_but_earns_no_moxie():
    scene = Scene("AD..b", D=drone("revolver"))

    events = scene.play(Attack("D", "revolver", "b"), rolls("aim", 12, 12, 12), EndActivation("D"))

    assert (reactions(events), scene["D"].moxie) == ([("b", "provoked")], 0)


def test_a_drone_is_a_target():
    assert targets(drill("A.D.b", begin(GUN), D=drone()).play(rolls("aim", 12))) == ["D"]


def test_a_drone_is_never_audacious():
    scene = fresh("A.D", D=drone())

    assert (scene.refusal(Dare("A")), bool(scene.refusal(Dare("D")))) == (None, True)


def test_a_drone_flees_when_its_handler_is_nixed():
    scene = Scene("A~.D.B", A=pioneer(wounds=1), D=drone())

    scene.play(Move("A", Cell(1, 0)))

    assert scene["D"].status is Status.FLED


def test_a_drone_alone_does_not_keep_the_battle_going():
    scene = Scene("A.D", D=drone())

    scene.play(Leave("A", Cell(0, 0)))

    assert scene.battle.outcome.reason == "left"


def test_no_initiative_is_rolled_once_the_last_pioneer_has_gone():
    events = fresh("A#b").play(Dare("A"), rolls("audacious", 1), Leave("A", Cell(0, 0)))

    assert not only(events, ev.InitiativeTaken)
    assert events[-1].outcome.reason == "left"


def test_a_player_can_take_lucky_before_fleet_to_pay_for_it():
    scene = fresh("A....", A=pioneer(abilities=["fleet", "lucky"]))

    scene.play(UseNext("A", "lucky"), Accept(), rolls("grit", 2), Accept(), Move("A", Cell(3, 0)))

    assert (scene["A"].at, scene["A"].moxie) == ((3, 0), 0)


def test_abilities_go_as_on_the_roster_unless_the_player_asks_to_choose():
    offer = fresh("AB", A=pioneer(abilities=["fleet"]), B=pioneer(abilities=["lucky"])).decision

    assert offer.choices() == [UseNext("A", "fleet"), UseNext("B", "lucky")]
    assert STANDING_ORDERS["sequence"].answer(offer) == UseNext("A", "fleet")


def test_a_player_orders_only_their_own_effects_and_after_the_hostiles():
    tick = ability("tick", "round_end", '{ do = "change_special", by = 1 }')
    has = {"abilities": ["tick"]}
    parts = {"A": pioneer(**has), "B": pioneer(**has), "C": pioneer(seat=1, **has)}
    parts |= {"W": pioneer(part="ward", **has), "b": hostile(**has)}
    scene = Scene("ABCW#b", toml=tick, battle={"phase": Phase.END}, **parts)

    assert scene.decision.choices() == [UseNext("A", "tick"), UseNext("B", "tick")]
    scene.play(UseNext("B", "tick"))
    assert [use.figure for use in only(scene.game.history.events, ev.AbilityUsed)] == list("bBACW")


def test_no_order_is_asked_for_when_no_ability_is_ready():
    scene = fresh("AB", A=pioneer(abilities=["fleet"]), B=pioneer(abilities=["fleet"]))

    scene.play()

    assert scene.battle.phase is Phase.AUDACIOUS
