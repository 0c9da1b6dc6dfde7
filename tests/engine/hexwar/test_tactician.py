from engine.board.cells import Cell
from engine.hexwar.attacks import engaged_with
from engine.hexwar.orders import Hold, Move, Shoot, Watch
from engine.hexwar.state import Phase
from engine.hexwar.tactician import Tactician
from tests.engine.hexwar.staging import scene

FIGHTER = {"weapon_range": 0, "melee_skill": 7, "speed": 6}
MOVING = {"phase": Phase.MOVEMENT}


def choice(staged):
    return Tactician().choose(staged.game.view(staged.decision.seat))


def test_it_finishes_the_wounded_and_prefers_the_costly():
    assert choice(scene("b......A......c", c={"wounds": 1})) == Shoot("A", "c")
    assert choice(scene("b......A......c", b={"tokens": 5})) == Shoot("A", "b")


def test_it_does_not_fire_into_a_melee_that_would_cost_it_more():
    staged = scene("A.......bC", battle={"acted": frozenset("C")}, C={"tokens": 5})

    assert not isinstance(choice(staged), Shoot)


def test_it_sets_overwatch_when_it_has_no_shot():
    assert choice(scene("A.......#..b", A={"speed": 0})) == Watch("A")


def test_a_fighter_locks_a_gunner():
    staged = scene("A......b", battle=MOVING, A=FIGHTER)

    staged.play(choice(staged))

    assert engaged_with(staged.battle, staged["A"])


def test_a_gunner_manoeuvres_free_of_a_fighter():
    assert isinstance(choice(scene("....Ab", b=FIGHTER | {"speed": 0})), Move)


def test_it_ends_a_move_next_to_cover():
    assert choice(scene("A..@........b", battle=MOVING)) == Move("A", Cell(2, 0))


MORTAR = {"weapon_range": 20, "ballistic_skill": 7, "indirect": True, "speed": 3}
RIFLE = {"weapon_range": 8, "speed": 4}


def test_it_walks_into_the_range_of_guns_that_outrange_it():
    staged = scene("A" + "." * 20 + "b", battle=MOVING, A=RIFLE, b=MORTAR)

    assert choice(staged) == Move("A", Cell(4, 0))


def test_an_outranged_gunner_closes_instead_of_setting_overwatch():
    assert choice(scene("A........b", A=RIFLE, b=MORTAR)) == Move("A", Cell(2, 0))


def test_a_fast_unit_does_not_enter_the_enemys_range_ahead_of_the_main_body():
    fast, gun = FIGHTER | {"speed": 10, "tokens": 2}, {"weapon_range": 12, "speed": 0}

    def goal(friend_speed):
        friend = FIGHTER | {"speed": friend_speed, "tokens": 5}
        staged = scene("CA" + "." * 19 + "b", battle=MOVING, A=fast, C=friend, b=gun)
        staged.play(choice(staged))
        return staged["A"].at

    assert goal(friend_speed=10) == Cell(11, 0)
    assert goal(friend_speed=3).x < 9


def test_near_the_end_it_keeps_a_lead_but_fights_when_behind():
    def order(tokens):
        late = MOVING | {"round": 14}
        own = RIFLE | {"tokens": tokens}
        return choice(scene("A" + "." * 20 + "b", battle=late, A=own, b=MORTAR | {"speed": 0}))

    assert order(tokens=5) == Hold("A")
    assert order(tokens=2) == Move("A", Cell(4, 0))


def test_in_the_last_round_only_a_kill_is_worth_a_shot():
    def order(number):
        costly, wounded = {"tokens": 9}, {"wounds": 1, "tokens": 2}
        return choice(scene("b......A......c", battle={"round": number}, b=costly, c=wounded))

    assert order(1) == Shoot("A", "b")
    assert order(15) == Shoot("A", "c")


def test_a_mortar_fires_at_what_it_cannot_see():
    assert choice(scene("A....#....b", A=MORTAR)) == Shoot("A", "b")
