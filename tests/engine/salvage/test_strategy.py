from engine.board.cells import Cell
from engine.kernel.dice import Stream
from engine.salvage.rulebook import RULEBOOK
from engine.salvage.state import Loot
from engine.skirmish.state import NOWHERE
from tests.engine.salvage.staging import carried, scene, soldier


def value(drawing="A....b", seat=0, **more):
    return RULEBOOK.strategy().value(scene(drawing, **more).battle, seat)


def test_a_token_counts_for_more_the_nearer_it_is_to_being_secured():
    drawing = " ".join([*["."] * 12, "............A........b"])
    tokens = [
        Loot("data", NOWHERE, secured_by=1),
        *carried("b"),
        Loot("data", Cell(20, 12)),
        Loot("data", Cell(13, 12)),
        *carried("A"),
        Loot("data", NOWHERE, secured_by=0),
    ]

    values = [value(drawing, loot=[each]) for each in tokens]

    assert values == sorted(set(values))
    assert 0 < values[0] < values[2] < 0.5 < values[3] < values[-1] < 1


def test_the_stronger_crew_is_likelier_to_take_what_is_loose():
    assert value("A..$..b", b=soldier(health=2)) > value("A..$..b") > value("A..$..bc")


def test_the_candidates_are_legal_and_begin_with_the_tacticians():
    view = scene("A......b ...$").after().game.view(0)

    candidates = RULEBOOK.strategy().candidates(view, Stream(b"test", "bot"))

    assert len(candidates) > 1
    assert candidates[0] == RULEBOOK.tactician(Stream(b"test", "bot")).choose(view)
    assert not any(view.decision.refusal(each) for each in candidates)
