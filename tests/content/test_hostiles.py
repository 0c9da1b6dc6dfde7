from collections import Counter
from itertools import combinations, pairwise

import pytest

from engine.frontier import events as ev
from engine.frontier.answers import Attack, EndActivation, Move, Pass
from engine.frontier.queries import attacks, space, stats
from engine.frontier.queries.stats import check
from engine.kernel.events import Modifier
from tests.support.combat import strike, victims
from tests.support.scene import Scene, hostile, library, only, pioneer
from tui.frontier import cards

CONTENT = library().content
SHEETS = CONTENT.hostile
FULL_SIZE = {name: sheet for name, sheet in SHEETS.items() if sheet.weight or name == "outlaw"}
COUNTS = {"borderlands": 7, "wildlands": 7, "grimlands": 6, "forgottenlands": 4}
PANEL_WIDTH = 20
KIT = """
weapon.popgun = { name = "Popgun", max_range = 36, dice = 1, armor_piercing = 3 }
prop.purse = { name = "Purse", structure = 0, objective = true, portable = true }

[terrain.crate]
name = "Purse"
passage = "solid"
glyph = "$$"
ascii = "$$"
colour = "#808080"
prop = "purse"
"""


class Loaded(Scene):
    """Attacks hit without a low die, other checks fail, and every other die shows 1."""

    def __init__(self, drawing, *, faces=(), **more):
        self._faces = {"aim": 5, "fight": 5, "dodge": 12, "agility": 12, "grit": 12} | dict(faces)
        super().__init__(drawing, toml=KIT, **more)

    def _dice(self, throw, thrown):
        return (self._faces.get(throw.purpose, 1),) * throw.dice


def gunhand(**more):
    return pioneer("popgun", **({"health": 30} | more))


def meeting(drawing, entry, **more):
    """Every small letter is one of this sheet and every capital a gunhand, unless given."""
    marks = filter(str.isalpha, drawing)
    cast = {mark: gunhand() if mark.isupper() else hostile(entry) for mark in marks}
    return Loaded(drawing, **(cast | more))


def ordered(drawing, entry, order, **more):
    """The Group has just followed an Order. Gives the scene and what happened."""
    face = SHEETS[entry].orders[order].on[0]
    scene = meeting(drawing, entry, initiative={entry: face, "@0": 13}, **more)
    return scene, scene.play()


def shoot(scene, shooter="A", target="h"):
    return scene.play(Attack(shooter, "popgun", target))


def provoke(scene, figure="A"):
    return scene.play(EndActivation(figure))


def gap(scene, one="A", other="h"):
    return space.gap(scene[one], scene[other])


def offshoots(scene):
    return [each.sheet.name for each in scene.battle.hostiles if each.sheet.part == "spawn"]


def can_shoot(scene):
    gun = scene["A"].weapons["popgun"]
    return attacks.target_refusal(scene.battle, scene["A"], gun, scene["h"]) is None


def test_there_are_enough_sheets_of_every_category_type_and_size():
    assert Counter(sheet.category for sheet in SHEETS.values() if sheet.weight) == COUNTS
    assert not SHEETS["outlaw"].weight
    assert len({sheet.type for sheet in SHEETS.values()}) == 4
    assert sum(sheet.size > 1 for sheet in SHEETS.values()) >= 3


def test_sheets_that_can_meet_have_different_letters():
    for neighbours in pairwise(COUNTS):
        letters = [s.letter.lower() for s in FULL_SIZE.values() if s.category in neighbours]
        assert len(set(letters)) == len(letters)


@pytest.mark.parametrize("sheet", SHEETS.values(), ids=list(SHEETS))
def test_a_sheet_is_complete(sheet):
    orders = sheet.orders.values()

    assert len(orders) >= (3 if sheet in FULL_SIZE.values() else 2)
    assert all(one.instructions != other.instructions for one, other in combinations(orders, 2))
    assert all(len(order.text) <= PANEL_WIDTH for order in orders)
    assert sheet.text
    assert sheet.engaged.instructions
    assert sheet.provoked.instructions
    assert sheet.letter.isupper() == (sheet.size > 1 or sheet.lone)
    assert all(CONTENT.ability[name].text for name in sheet.abilities)


@pytest.mark.parametrize("sheet", SHEETS.values(), ids=list(SHEETS))
def test_the_almanac_shows_no_ids(sheet):
    assert not any("_" in span.text for row in cards.hostile(CONTENT, sheet) for span in row)


def test_the_almanac_says_how_many_an_order_picks():
    rows = cards.hostile(CONTENT, SHEETS["snake_oiler"])

    assert "choose a random friend within 6 who is wounded and heal them of 1 Wound" in "".join(
        span.text for row in rows for span in row
    )


@pytest.mark.parametrize(
    ("entry", "order"), [(entry, order) for entry in SHEETS for order in SHEETS[entry].orders]
)
def test_every_order_closes_in_from_across_the_board(entry, order):
    below = (" " + "." * 35) * max(1, SHEETS[entry].size - 1)
    scene, _ = ordered("h" + "." * 33 + "A" + below, entry, order)

    assert gap(scene) < 33


def test_scornids_pass_the_hale_to_run_down_the_wounded():
    _, events = ordered("A..h......B", "scornid", "hunt", B=gunhand(wounds=1))

    assert set(victims(events)) == {"B"}


@pytest.mark.parametrize(
    ("drawing", "shot"), [("A......h B.......", ["A"]), ("A%.....h B%......", [])]
)
def test_a_claim_jumper_snaps_only_at_those_in_the_open(drawing, shot):
    assert victims(provoke(meeting(drawing, "claim_jumper")))[:1] == shot


def test_a_tin_picket_warns_once_and_then_fires_down_the_line():
    scene = meeting("CBA....h", "tin_picket")

    assert victims(provoke(scene, "A")) == []
    assert victims(provoke(scene, "B")) == ["A", "B", "C"]


def test_a_powder_monkeys_dynamite_waits_for_the_end_of_the_round():
    scene, _ = ordered("BA.......h", "powder_monkey", "short_fuse")
    assert not scene["A"].wounds

    scene.play(Pass())

    assert scene["A"].wounds
    assert scene["B"].wounds


def test_a_blister_tick_bursts_over_friend_and_foe():
    scene = meeting("A.....B.hd", "blister_tick", h=hostile("blister_tick", health=1), d=hostile())

    assert sorted(victims(shoot(scene))[1:]) == ["B", "d"]


def test_a_brass_magpie_steals_frak_and_gives_it_up_when_shot():
    scene = meeting(
        "A.......h",
        "brass_magpie",
        h=hostile("brass_magpie", health=1),
        frak=1,
        initiative={"brass_magpie": 9, "@0": 13},
        faces={"fight": 1, "aim": 1},
    )
    scene.play()
    assert scene.battle.frak == (0,)

    shoot(scene)

    assert scene.battle.frak == (1,)


def test_a_brass_magpie_carries_off_an_objective():
    scene, _ = ordered("A.........*....h", "brass_magpie", "pilfer")

    assert scene["h"].carrying == "#1"
    assert stats.modifiers(scene.battle, scene["h"], "speed") == (Modifier("magpie_laden", -3),)


def test_a_slag_longhorn_stampedes_at_the_third_shot():
    scene = meeting("A......h. ......... B.......d", "slag_longhorn", d=hostile(health=9))
    shoot(scene, "A", "d")
    shoot(scene, "A", "d")
    assert (scene["h"].special, scene["h"].moved) == (2, False)
    assert victims(provoke(scene)) == []

    events = shoot(scene, "B", "d") + provoke(scene, "B")

    assert "horns" in [attack.weapon for attack in only(events, ev.Attacked)]


def test_an_invictus_troll_sheds_a_limb_when_wounded():
    scene = meeting("A......h. .........", "invictus_troll")

    shoot(scene)

    assert offshoots(scene) == ["Troll Limb"]


def test_a_gulch_worm_is_safe_underground_and_comes_up_under_whoever_moves():
    scene = meeting("B....... A......h ........", "gulch_worm")
    assert not can_shoot(scene)

    scene.play(Move("A", scene["A"].at.offset(2, 0)))

    assert victims(provoke(scene)) == ["A"]
    assert scene["h"].special == 0


def test_a_dry_gulcher_must_reload_between_shots():
    scene, events = ordered("A" + "." * 24 + "h", "dry_gulcher", "work_the_bolt")

    assert scene["A"].wounds == 3
    assert len(only(events, ev.Reloaded)) == 1


def test_a_snake_oiler_patches_a_friend_when_provoked():
    scene = meeting("BA......h.d", "snake_oiler", d=hostile(wounds=1))

    provoke(scene)

    assert scene["d"].wounds == 0


def test_a_lariat_frog_drags_a_pioneer_over_the_edge():
    _, events = ordered("B..._.A.....h", "lariat_frog", "dunk", faces={"target": 1})

    assert [(nixed.figure, nixed.cause) for nixed in only(events, ev.Nixed)] == [("A", "pit")]


def test_a_sapper_crabs_mine_goes_off_once_under_a_pioneer():
    scene, _ = ordered("A.....h......", "sapper_crab", "seed", faces={"aim": 12})
    mine = scene["A"].at.offset(3, 0)
    assert scene.battle.board.terrain_id(mine) == "crab_mines"

    scene.play(Move("A", mine))

    assert scene["A"].wounds == 2
    assert scene.battle.board.terrain_id(mine) == "floor"


def test_a_yonder_cat_cannot_be_shot_from_afar():
    assert can_shoot(meeting("A........h", "yonder_cat"))
    assert not can_shoot(meeting("A.........h", "yonder_cat"))


def test_a_yonder_cat_hits_a_straggler_harder():
    alone, together = meeting("B....Ah", "yonder_cat"), meeting("B.Ah", "yonder_cat")

    assert strike(alone, "claws", "A", "h").dice == strike(together, "claws", "A", "h").dice + 2


def test_a_mortar_mule_shells_over_walls_a_round_ahead():
    scene, _ = ordered("A#..........h", "mortar_mule", "barrage")

    (shell,) = scene.battle.grenades
    assert (shell.at, shell.due) == (scene["A"].at, 2)


def test_a_company_bailiff_shields_its_neighbour_but_not_itself():
    scene = meeting("A......dh", "company_bailiff", d=hostile())

    assert strike(scene, "popgun", "d").guard.wounds(1) == 0
    assert strike(scene, "popgun", "h").guard.wounds(1) == 1


def test_a_pitch_crawler_splits_in_two():
    scene = meeting("A......h..", "pitch_crawler", h=hostile("pitch_crawler", health=1))

    shoot(scene)

    assert offshoots(scene) == ["Pitch Gobbet"] * 2


def test_a_revival_preacher_raises_the_nixed_beside_him():
    scene = meeting("BAC...d....h. D............", "revival_preacher", d=hostile(health=1))
    shoot(scene, "A", "d")

    for figure in "ABCD":
        provoke(scene, figure)

    assert scene["d"].on_board
    assert gap(scene, "d") == 1


def test_a_thunder_engine_strikes_everyone_near_once_charged():
    engine = hostile("thunder_engine", special=3)
    scene = meeting("A....h.....B ............", "thunder_engine", h=engine)

    assert sorted(victims(provoke(scene))) == ["A", "B"]


def test_a_wound_bleeds_off_a_thunder_engines_charge():
    scene = meeting("A....h. .......", "thunder_engine", h=hostile("thunder_engine", special=3))

    shoot(scene)

    assert scene["h"].special == 2


def test_a_hollow_gun_draws_on_the_first_to_move_and_only_once():
    scene = meeting("A..........h", "hollow_gun")

    assert victims(scene.play(Move("A", scene["A"].at.offset(1, 0)))) == ["A"]
    assert victims(scene.play(Move("A", scene["A"].at.offset(1, 0)))) == []


def test_an_erstwhile_is_elsewhere_after_a_wound():
    scene = meeting("A...h.......", "erstwhile")

    shoot(scene)

    assert gap(scene) == 9


def test_a_sinkhole_angel_drags_in_everyone_that_it_sees():
    scene, _ = ordered("A.....h.......B ...............", "sinkhole_angel", "gather")

    assert gap(scene, "A") <= 3
    assert gap(scene, "B") <= 3


def test_a_glass_chorister_throws_a_shot_back():
    scene = meeting("A" + "." * 24 + "h", "glass_chorister")

    assert victims(shoot(scene)) == ["h", "A"]


def test_a_night_drover_saps_those_near_and_herds_the_fallen():
    scene, _ = ordered(
        "B.........A...h. ................", "night_drover", "cull", A=gunhand(health=1)
    )
    near = meeting("A...h", "night_drover")

    assert offshoots(scene) == ["Stray"]
    assert check(near.battle, near["A"], "aim").number == 5


def test_tully_talks_the_moxie_out_of_whoever_is_near():
    scene, _ = ordered("A.......h", "two_tongue_tully", "fast_talk", A=gunhand(moxie=2))

    assert (scene["A"].moxie, scene["A"].wounds) == (1, 0)


def test_the_old_baron_pays_to_have_the_help_patched_up():
    scene, _ = ordered("A.......h.d", "absentee_baron", "hazard_pay", d=hostile(wounds=1))

    assert scene["d"].wounds == 0
