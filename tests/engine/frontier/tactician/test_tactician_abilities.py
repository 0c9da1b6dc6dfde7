from engine.frontier import answers as an
from engine.frontier.state import Phase
from tests.engine.frontier.tactician.tactics import QUIET, adventure, after_turn, goal, hint, zone
from tests.support.scene import Scene, hostile, pioneer, rolls

HEX = """
[ability.hex]
name = "Hex"
when = "interact"

[[ability.hex.effects]]
do = "for_each"
side = "anyone"
within = 4
effects = [{ do = "check", skill = "grit", passed = [{ do = "wound", who = "target" }] }]
"""
SWAGGER = """
[ability.swagger]
name = "Swagger"
when = "interact"
actions = 0
effects = [{ do = "boost", stat = "aim", by = 1 }]
"""
B_HAS_ACTED = {"acted": frozenset("B")}


def test_it_heals_a_friend():
    medic, patient = pioneer(gear=["field_medkit"]), pioneer(wounds=1)
    scene = Scene("AB", toml=QUIET, A=medic, B=patient, battle=B_HAS_ACTED)

    assert hint(scene) == an.Interact("A", "patch_up", "B")


def test_it_walks_over_to_heal_a_friend():
    medic, patient = pioneer(gear=["field_medkit"]), pioneer(wounds=1)
    scene = Scene("A......B", toml=QUIET, A=medic, B=patient, battle=B_HAS_ACTED)

    assert after_turn(scene).figures["B"].wounds == 0


def test_it_rallies():
    assert hint(Scene("A", toml=QUIET, A=pioneer(wounds=1, moxie=1))) == an.Rally("A")


def test_it_keeps_gear_that_would_do_no_good():
    scene = Scene("A", toml=QUIET, A=pioneer(gear=["moxie_brew", "hearty_biscuits"], moxie=6))

    assert hint(scene) == an.EndActivation("A")


def test_it_uses_an_ability_that_it_has_never_met():
    scene = Scene("b..A..c", toml=QUIET + HEX, A=pioneer(abilities=["hex"], speed=0))

    assert hint(scene) == an.Interact("A", "hex", "A")


def test_it_sees_when_that_ability_would_hurt_a_friend():
    witch = pioneer(abilities=["hex"], speed=0)
    scene = Scene("B..A..c", toml=QUIET + HEX, A=witch, battle=B_HAS_ACTED)

    assert not isinstance(hint(scene), an.Interact)


def test_a_free_and_unlimited_ability_does_not_hold_it_up():
    scene = Scene("A", toml=QUIET + SWAGGER, A=pioneer(abilities=["swagger"]))

    assert hint(scene) == an.EndActivation("A")


def test_it_buys_a_move_only_when_it_has_somewhere_to_go():
    def scene(toml):
        marshal = pioneer(abilities=["fleet"], moxie=1)
        return Scene("A" + "." * 20, toml=toml, A=marshal, battle={"phase": Phase.START})

    assert hint(scene(QUIET)) == an.Pass()
    eager = scene(adventure(goal("hold", zone=zone(20, 0), count=1)))
    assert hint(eager) == an.Accept()
    eager.play(an.Accept())
    assert hint(eager).at.x == 4


def test_it_takes_a_free_ability():
    scene = Scene("A", A=pioneer(abilities=["lucky"]), battle={"phase": Phase.START})

    assert hint(scene) == an.Accept()


def test_it_rerolls_misses_when_that_may_nix():
    scene = Scene("A...b", A=pioneer("revolver", abilities=["tenacious"], moxie=1))

    scene.play(an.Attack("A", "revolver", "b"), rolls("aim", 9, 10, 11))

    assert hint(scene) == an.Accept()


def bitten(frak=0, **state):
    scene = Scene(
        "As", A=pioneer(**state), s=hostile("scornid"), frak=frak, initiative={"scornid": 1}
    )
    scene.play(rolls("fight", 2, 3))
    return scene


def test_it_spends_moxie_to_dodge():
    assert hint(bitten(moxie=2, wounds=1)) == an.Spend(moxie=2)


def test_it_spends_frak_to_save_a_pioneer():
    assert hint(bitten(frak=1, wounds=1)) == an.Spend(frak=True)


def test_it_keeps_frak_when_armor_will_do():
    assert hint(bitten(frak=1, armor=2)) == an.Spend()


def test_it_fires_on_overwatch():
    watcher = pioneer("revolver", overwatch=1)
    scene = Scene("A......s", A=watcher, s=hostile("scornid"), initiative={"scornid": 5})

    assert hint(scene) == an.Attack("A", "revolver", "s")


def test_it_holds_overwatch_against_a_hopeless_shot():
    watcher = pioneer("revolver", overwatch=1)
    scene = Scene(f"A{'.' * 30}s", A=watcher, s=hostile("scornid"), initiative={"scornid": 5})

    assert hint(scene) == an.LetGo()


def test_it_goes_first_in_a_tie():
    assert hint(Scene("A....b", initiative={"@0": 4, "dummy": 4})) == an.GoFirst("@0")


def test_it_dares_with_moxie_to_spare_but_not_on_luck_under_fire():
    def answer(moxie):
        return hint(Scene("A....b", A=pioneer(moxie=moxie), battle={"phase": Phase.AUDACIOUS}))

    assert answer(3) == an.Dare("A", moxie=1)
    assert answer(0) == an.Pass()


def test_it_mends_the_worst_hurt_first():
    scene = Scene(
        "AB",
        A=pioneer(health=3, wounds=1),
        B=pioneer(wounds=1),
        frak=1,
        battle={"phase": Phase.RESTORE},
    )

    assert hint(scene) == an.Mend("B")
