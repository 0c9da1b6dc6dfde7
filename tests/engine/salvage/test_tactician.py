import pytest

from engine.board.cells import Cell
from engine.kernel.dice import Stream
from engine.salvage import answers as say
from engine.salvage.rulebook import RULEBOOK
from engine.salvage.state import Loot, Phase, Turn
from engine.salvage.tactician import prices
from engine.salvage.tactician.assignments import Assignment
from engine.skirmish.decisions import Decline
from engine.skirmish.state import NOWHERE
from tests.engine.salvage.staging import Scene, carried, numbered, officer, scene, soldier
from tests.support.skirmishes import new_game, steps_of

INLAND = " ".join(["." * 20] * 12)


def choice(staged):
    """The hand that is out of harm's way has had its turn."""
    if not staged.game.history.stops:
        staged = Scene(staged.battle.changed("R", turn=Turn(begun=True, over=True)))
    staged.play()
    return RULEBOOK.tactician(Stream(b"test", "bot")).choose(staged.game.view(staged.decision.seat))


@pytest.mark.soak
def test_it_beats_random_play():
    wins = 0
    for seed in range(4):
        game = new_game("salvage", seed, against="random", forces=("last_company",) * 2)
        for _ in steps_of(game, "tactician", seed):
            pass
        wins += game.state.outcome.winners == (0,)

    assert wins == 4


def test_a_deck_goes_to_the_data_and_picks_to_the_crate():
    staged = scene("$.........A.........% ..........B", A=soldier("chiseler"), B=soldier("hacker"))

    assert [Assignment(staged.battle, staged[each]).token.kind for each in "AB"] == [
        "physical",
        "data",
    ]


def test_it_unlocks_picks_up_and_leaves():
    assert choice(scene("A$")) == say.Unlock("A", 0)
    assert choice(scene("A", loot=[Loot("data", Cell(1, 0), lock=0)])) == say.PickUp("A", 0)
    assert choice(scene("A", loot=carried("A"))) == say.Leave("A")


def test_it_shoots_the_carrier_first_and_clears_a_jam():
    assert (
        choice(scene("A....b ...... ....c.", loot=carried("c"), A=soldier(poisoned=True))).target
        == "c"
    )
    jammed = soldier("trooper", jammed=("carbine",), poisoned=True)
    assert choice(scene("A....b", A=jammed, loot=carried("b"))) == say.Clear("A", "carbine")


def test_it_spares_its_friends_a_blast():
    def order(drawing):
        return choice(scene(drawing, A=soldier("grenadier", poisoned=True), loot=carried("b")))

    assert isinstance(order("A#..........bc .#..........de"), say.Lob)
    assert not isinstance(order("A#.........BbC .#.........DEF"), say.Lob)


def test_it_goes_round_lava_or_jumps_it():
    staged = scene(f"{INLAND} ....A..!..$ {' '.join(['.......!'] * 9)}")

    assert not staged.after(choice(staged)).damage("A")


def test_it_exerts_a_little_but_never_into_a_wound():
    def answer(health, face):
        staged = scene("A", A=officer("fortune", health=health))
        staged.asking = True
        return choice(staged.after(say.UsePower("A", "fortune"), face))

    assert [answer(16, 10), answer(16, 5), answer(6, 10)] == [say.Exert(2), Decline(), Decline()]


def test_it_heals_the_wounded_and_knocks_data_that_its_crew_is_nearest():
    assert choice(scene("A.B", A=officer("heal", poisoned=True), B=soldier(health=3))).target == "B"
    assert (
        choice(scene("A..........B$", A=officer("data_knock", poisoned=True))).power == "data_knock"
    )


def test_it_declares_a_group_to_gang_up():
    staged = scene(
        "A...b B.... C....", A=numbered(officer(), "A1"), battle={"phase": Phase.CAPTAIN}
    )

    assert choice(staged) == say.Group()


def test_it_gets_out_ahead_of_a_meltdown():
    doom = {"timers": (("meltdown", 3),)}
    staged = scene(f"{INLAND} ....A....$", scenario="derelict_warship", battle=doom)

    assert choice(staged).at.y < 6


def test_an_officer_who_could_go_down_to_one_shot_goes_home_and_a_soldier_stays():
    def leaves(figure):
        staged = scene("A.........$ BC", A=figure)
        return Assignment(staged.battle, staged["A"]).leaving

    assert [leaves(each) for each in (officer(health=6), officer(), soldier(health=6))] == [
        True,
        False,
        False,
    ]


def test_it_takes_no_strain_that_would_send_its_officer_home_for_a_trifle():
    def order(health):
        return choice(scene("A", A=officer("power_spike", health=health), loot=carried("r")))

    assert [isinstance(order(health), say.UsePower) for health in (16, 8)] == [True, False]


def test_it_spares_the_last_rival_while_loot_is_loose():
    def stake(drawing):
        battle = scene(drawing).battle.changed("r", at=NOWHERE, fate="left")
        return prices.stake(battle, 0, battle.figures["b"])

    assert stake("ABC...b$") < stake("ABC...b") == stake("ABC..cb$")


def test_it_wades_no_lava_to_loot_or_to_leave():
    walled_in = scene("A!!$ !!!! !!!!")
    island = scene("..... .!!!. .!$!. .!!!. A....")
    moat = scene("!!!!! !!A!! !!!!! !!!!!", loot=carried("A"))

    assert Assignment(island.battle, island["A"]).token is None
    assert choice(walled_in) == choice(moat) == say.Hold("A")
