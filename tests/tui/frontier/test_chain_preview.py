import re

from engine.frontier.answers import Interact
from tests.support.drills import ability, trick
from tests.support.listener import Listener
from tests.support.player import at_scene
from tests.support.scene import Scene, hostile, pioneer
from tui.frontier.acting import ActingPrompt

SHOVE = '{ do = "push", who = "target", distance = 2 }'


def command(scene):
    commands = ActingPrompt(scene.decision, show_odds=True).commands("A")
    return next(each for each in commands if each.label == "trick")


def said(plan):
    return "\n".join("".join(span.text for span in line) for line in plan.lines)


def test_tab_goes_first_to_the_push_that_nixes_and_the_preview_says_so():
    scene = trick("..b.A.c._", SHOVE, c=hostile())
    trick_ = command(scene)
    plan = trick_.plan(trick_.stops()[0], 0)

    assert plan.answers == [Interact("A", "trick", "c")]
    assert "goes 2 east, Nixed" in said(plan)
    assert "%" not in said(plan)


def test_what_turns_on_a_die_has_its_chance():
    scene = trick("A.b._", f'{{ do = "chance", at_most = 6, effects = [{SHOVE}] }}')

    assert "goes 2 east ~50%" in said(command(scene).plan(scene["b"].at, 0))


def test_a_push_that_would_nix_a_friend_is_warned_of():
    scene = trick("b....A.B_", SHOVE)

    assert "harm's way" in command(scene).plan(scene["B"].at, 0).warning


def gusty():
    around = 'do = "for_each", who = "target", side = "hostile", within = 1'
    gust = ability(
        "trick", "interact", f"{{ {around}, effects = [{SHOVE}] }}", more="cell = { within = 6 }"
    )
    return Scene("A.....b._", toml=gust, A=pioneer("revolver", abilities=["trick"]))


def test_tab_goes_first_to_the_best_cell():
    scene = gusty()
    best = command(scene).stops()[0]

    assert "Nixed" in said(command(scene).plan(best, 0))


def test_a_listener_hears_the_chain_and_can_pick_a_cell(tmp_path):
    scene = gusty()
    listener = Listener.at_scene(tmp_path, scene)

    assert "goes 2 east, Nixed" in listener.say("use")
    listener.say("1", "")
    assert not scene["b"].on_board


def test_a_long_chain_is_summed_up_so_that_its_outcome_shows_on_a_small_screen(tmp_path):
    kegs = '[prop.crate]\nname = "Keg"\nabilities = ["keg_blast"]'
    rows = ["." * 20] * 3 + ["......b.c.d.e.B.....", "A.....*.*.*.*.......", "......f.g..........."]
    scene = Scene(" ".join(rows + ["." * 20] * 6), toml=kegs, A=pioneer("revolver"))
    player = at_scene(tmp_path, scene).press("1", *"l" * 6)
    below = " ".join(" ".join(player.rows[15:]).split())

    assert "If Keg goes: FRIEND B: " in below
    told = re.findall(r"((?: [b-g])+) ~\d+%", below.partition("may destroy")[0])
    assert sorted("".join(told).split()) == list("bcdefg")
    assert len(told) < len("bcdefg")
    assert "may destroy Keg ×3" in below
