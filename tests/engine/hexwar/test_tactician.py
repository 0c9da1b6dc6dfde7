from engine.board.cells import Cell
from engine.hexwar.attacks import engaged_with
from engine.hexwar.orders import Move, Shoot, Watch
from engine.hexwar.state import Phase
from engine.hexwar.tactician import Tactician
from engine.kernel.dice import Stream
from tests.engine.hexwar.staging import scene

FIGHTER = {"weapon_range": 0, "melee_skill": 7, "speed": 6}
MOVING = {"phase": Phase.MOVEMENT}


def choice(staged):
    return Tactician(Stream(b"key", "bot")).choose(staged.game.view(staged.decision.seat))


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
