import pytest
from attrs import evolve

from engine.frontier import events as ev
from engine.frontier import muster
from engine.frontier.answers import Pass
from engine.frontier.queries import goals, intent
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Phase, Status
from engine.kernel.dice import key_from_seed
from engine.kernel.game import Game, keyed_dice
from engine.kernel.rulebook import Options
from tests.support.invariants import check_battle
from tests.support.scene import Scene, hostile, library, only, pioneer
from tui.frontier import briefing, panels, words
from tui.frontier.presenter import PRESENTER

CONTENT = library().content
FIELD = "A........... ............ ............ .....h...... " + "............ " * 3


def job(*changes, players=1, groups=("scornid", "outlaw")):
    """A game of one harmless Round to each Stage, with each Stage changed as given."""
    night, day = CONTENT.adventure["homestead"].stages
    brief = evolve(day, quarry=(), keep=(), goals=(evolve(night.goals[1], round=1),))
    stages = tuple(evolve(brief, **change) for change in changes)
    adventure = evolve(CONTENT.adventure["homestead"], stages=stages)
    content = evolve(CONTENT, adventure={"job": adventure})
    setup = RULEBOOK.arrange(content, Options(1, adventure="job", players=players))
    start = RULEBOOK.start(content, evolve(setup, groups=groups))
    game = Game(RULEBOOK, start, keyed_dice(key_from_seed(1)))
    game.begin()
    return game


def wait_for(game, stage):
    """Pass until the Posse's first turn of a Stage."""
    while (game.state.stage_number, game.state.phase) != (stage, Phase.STANDARD):
        answers = list(game.decision.answers())
        game.answer(game.decision.seat, Pass() if Pass() in answers else answers[0])
    return game.state


def loners(battle):
    return [figure.id for figure in battle.figures.values() if figure.is_loner]


def plain(rows):
    return [" ".join("".join(span.text for span in row).split()) for row in rows]


def panel(battle):
    return plain(panels.hostiles_panel(battle, 28).rows)


class Missing(Scene):
    def _dice(self, throw, thrown):
        return (12 if throw.purpose in ("aim", "fight") else 1,) * throw.dice


def ordered(drawing, face, **state):
    outlaw = hostile("outlaw", part="loner", **state)
    scene = Missing(drawing, h=outlaw, initiative={"outlaw": face, "@0": 13})
    return scene, scene.play()


@pytest.mark.parametrize("players", [1, 2])
def test_a_lone_group_is_one_figure_that_comes_only_for_the_last_stage(players):
    game = job({"groups": 0}, {"groups": 0}, players=players)

    first = wait_for(game, 1)
    assert (loners(first), "outlaw" in first.initiative) == ([], False)
    last = wait_for(game, 2)
    assert (loners(last), "outlaw" in last.initiative) == (["O!"], True)
    assert last.figures["O!"].on_board
    check_battle(last)


def test_it_takes_no_place_among_the_groups_that_start_on_the_board():
    battle = wait_for(job({"groups": 1}, groups=("outlaw", "scornid", "yonder_cat")), 1)

    assert {figure.sheet.entry for figure in battle.hostiles} == {"outlaw", "scornid"}


def test_it_is_never_the_base_of_a_quarry_and_no_hunt_counts_it():
    day = CONTENT.adventure["homestead"].stages[1]
    hunt = {"quarry": (evolve(day.quarry[0], group=3, hostile=None),), "goals": day.goals}
    battle = RULEBOOK.apply(wait_for(job(hunt), 1), ev.Nixed("O!", "@1", "revolver"))

    assert [figure.sheet.entry for figure in goals.quarry(battle)] == ["scornid"]
    assert goals.progress(battle, day.goals[0]) == (0, 1)


def test_once_nixed_it_stays_out_of_the_hideout():
    battle = RULEBOOK.apply(wait_for(job({}), 1), ev.Nixed("O!", "@1", "revolver"))

    assert "O!" not in battle.hideout
    assert panel(battle)[-1] == "The Outlaw Nixed"


def test_it_takes_another_letter_if_a_group_has_its_own():
    rival = evolve(CONTENT.hostile["scornid"], letter="O")
    content = evolve(CONTENT, hostile={**CONTENT.hostile, "scornid": rival})

    assert muster.loner_sheet(content, job({}).state.setup, "outlaw").id == "a!"


def test_it_goes_for_the_marshal_whatever_the_stage_has_others_make_for():
    battle = wait_for(job({"priority": ("farthest",)}), 1)
    outlaw = battle.figures["O!"]

    wanted = intent.favourites(battle, outlaw, intent.priority_of(battle, outlaw))

    assert [figure.id for figure in wanted] == ["@1"]


@pytest.mark.parametrize("face", [1, 5, 9])
@pytest.mark.parametrize(("wounds", "status"), [(1, Status.DEPLOYED), (2, Status.FLED)])
def test_the_outlaw_gets_away_by_the_edge_only_when_badly_hurt(face, wounds, status):
    scene, _ = ordered(FIELD, face, wounds=wounds)

    assert scene["h"].status is status
    assert not scene.battle.hideout


def test_a_brawl_does_not_hold_an_outlaw_who_is_running():
    scene, _ = ordered("....... ....... ....... ..Ah... ....... ....... .......", 1, wounds=2)

    assert scene["h"].status is Status.FLED


def test_a_common_hostile_stays_on_the_board_at_the_edge():
    scene = Missing(
        FIELD, A=pioneer(), h=hostile("outlaw", wounds=2), initiative={"outlaw": 1, "@0": 13}
    )

    assert not only(scene.play(), ev.Fled)
    assert scene["h"].area & scene.battle.board.edge


def test_it_is_announced_before_it_comes_and_named_once_when_it_does():
    game = job({"groups": 0}, {"groups": 0})

    assert panel(game.state)[-1] == "The Outlaw on the way"
    assert plain(briefing.briefing(game.state.content, game.state.setup))[-1].startswith(
        "The Outlaw, alone, in the last Stage: "
    )
    battle = wait_for(game, 2)
    assert "O! The Outlaw ♥♥♥♥" in panel(battle)
    assert words.name(battle, "O!").text == "The Outlaw"
    assert "marked" in next(t for t in PRESENTER.picture(battle).tokens if t.id == "O!").role


def test_its_coming_and_its_going_are_told():
    battle, log = wait_for(job({}), 1), PRESENTER.log()

    log.tell(battle, ev.Deployed("O!", battle.figures["O!"].at))
    log.tell(battle, ev.Fled("O!"))

    assert plain(log.lines) == ["The Outlaw rides in alone, as O!.", "The Outlaw gets away."]
    assert panel(RULEBOOK.apply(battle, ev.Fled("O!")))[-1] == "The Outlaw got away"
