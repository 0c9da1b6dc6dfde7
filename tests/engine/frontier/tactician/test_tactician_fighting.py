from engine.board.cells import Cell, distance
from engine.board.sight import cover
from engine.frontier import answers as an
from engine.frontier.queries.intent import reactions
from engine.frontier.state import Grenade, Phase
from engine.frontier.tactician.bot import Tactician
from engine.frontier.tactician.styles import THOROUGH
from engine.kernel.dice import Stream
from tests.engine.frontier.tactician.tactics import (
    KEY,
    QUIET,
    adventure,
    after_turn,
    goal,
    hint,
    zone,
)
from tests.support.scene import Scene, hostile, pioneer


def rooted(*weapons, **more):
    return pioneer(*weapons, speed=0, **more)


def test_it_finishes_the_wounded_target():
    scene = Scene("b....A......c", toml=QUIET, A=rooted("revolver"), c=hostile(wounds=1))

    assert hint(scene) == an.Attack("A", "revolver", "c")


def test_it_shoots_whoever_has_no_cover():
    scene = Scene("b@...A......c", toml=QUIET, A=rooted("revolver"))

    assert hint(scene) == an.Attack("A", "revolver", "c")


def test_it_picks_the_weapon_that_suits_the_range():
    scene = Scene(f"A{'.' * 17}b", toml=QUIET, A=rooted("revolver", "rifle"))

    assert hint(scene) == an.Attack("A", "rifle", "b")


def test_it_does_not_shoot_through_a_friend():
    scene = Scene("A..B....c", toml=QUIET, A=rooted("carbine"), battle={"acted": frozenset("B")})

    assert not isinstance(hint(scene), an.Attack)


def test_it_steps_aside_for_a_clear_shot():
    scene = Scene(
        """
        .........
        .........
        AB......c
        """,
        toml=QUIET,
        A=pioneer("carbine", aim=9),
        battle={"acted": frozenset("B")},
    )

    scene.play(move := hint(scene))

    assert isinstance(move, an.Move)
    assert hint(scene) == an.Attack("A", "carbine", "c")


def test_it_splits_its_dice_between_two_who_are_nearly_done_for():
    weak = hostile(wounds=1, agility=1)
    scene = Scene("b...A...c", toml=QUIET, A=rooted("dual_pistols", aim=10), b=weak, c=weak)

    assert hint(scene).second


def test_it_spends_moxie_on_a_shot_that_has_one_die():
    scene = Scene(f"A{'.' * 14}b", toml=QUIET, A=rooted("sniper_rifle", moxie=1))

    assert hint(scene) == an.Attack("A", "sniper_rifle", "b", moxie=1)


def test_it_reloads():
    scene = Scene("A", toml=QUIET, A=pioneer("sniper_rifle", fired={"sniper_rifle": 1}))

    assert hint(scene) == an.Reload("A", "sniper_rifle")


def test_it_charges_with_a_blade():
    scene = Scene("A...b", toml=QUIET, A=pioneer("frontier_blade"))

    assert hint(scene) == an.Charge("A", "frontier_blade", "b")


def test_it_withdraws_from_a_brawl_that_it_cannot_win():
    scene = Scene(f"{'.' * 14}As", toml=QUIET, A=pioneer(agility=10), s=hostile("scornid"))

    assert isinstance(hint(scene), an.Withdraw)


def test_it_throws_a_grenade_into_a_crowd():
    scene = Scene("A....bcd", toml=QUIET, A=rooted("frag_grenade", aim=9))

    assert isinstance(hint(scene), an.Lob)


def test_it_throws_no_grenade_that_would_catch_a_friend():
    scene = Scene(
        "A...B.c", toml=QUIET, A=rooted("frag_grenade", aim=9), battle={"acted": frozenset("B")}
    )

    assert not isinstance(hint(scene), an.Lob)


def test_it_shoots_a_prop_that_will_blow_up_among_hostiles():
    toml = QUIET + '[prop.crate]\nname = "Crate"\nabilities = ["keg_blast"]'
    scene = Scene("A.......*bc", toml=toml, A=rooted("revolver"))

    assert hint(scene) == an.Attack("A", "revolver", "#1")


def test_it_prefers_cover():
    scene = Scene(
        """
        A..........
        ..%.......j
        ...........
        """,
        toml=QUIET,
        j=hostile("claim_jumper"),
    )

    assert cover(scene.battle.board, scene["j"].at, after_turn(scene).figures["A"].at) == "light"


def test_it_backs_off_so_as_not_to_provoke():
    scene = Scene("...A.........j", toml=QUIET, j=hostile("claim_jumper"))

    battle = after_turn(scene)

    assert reactions(scene.battle, scene["A"])
    assert battle.figures["j"].at == scene["j"].at
    assert not reactions(battle, battle.figures["A"])


def test_it_steps_out_of_a_pending_blast():
    grenade = Grenade("A", "frag_grenade", Cell(1, 0))
    scene = Scene("A.......", toml=QUIET, battle={"grenades": (grenade,)})

    assert distance(hint(scene).at, grenade.at) > 2


def test_it_steps_off_a_hazard():
    scene = Scene("A~~.", toml=QUIET)
    scene.game.start = scene.battle.supposing(scene["A"], Cell(1, 0))

    assert after_turn(scene).figures["A"].wounds == 0


def test_it_walks_round_a_hazard():
    scene = Scene(
        """
        A..~~...
        ...~~...
        ...~~...
        ........
        """,
        toml=adventure(goal("hold", zone=zone(7, 0), count=1)),
    )

    walker = after_turn(scene).figures["A"]

    assert (walker.at, walker.wounds) == (Cell(7, 0), 0)


def test_it_sets_overwatch_when_there_is_nobody_to_shoot():
    assert hint(Scene("A.#..b", toml=QUIET, A=pioneer("revolver"))) == an.Overwatch("A")


def test_it_focuses_when_stunned():
    assert hint(Scene("A....b", A=pioneer("revolver", stunned=True))) == an.Focus("A")


def test_taking_care_it_spends_its_last_moxie_on_a_dare():
    daring = {"phase": Phase.AUDACIOUS, "turn": None, "had_turn": frozenset(), "initiative": {}}
    scene = Scene("A....b", A=pioneer("revolver", moxie=1), battle=daring)
    view = scene.game.view(scene.decision.seat)

    assert Tactician(Stream(KEY, "bot")).choose(view) == an.Pass()
    assert Tactician(Stream(KEY, "bot"), THOROUGH).choose(view) == an.Dare("A", moxie=1)
