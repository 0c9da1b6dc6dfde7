"""A key's first offer is the one that a player would want, and a spare key costs nothing."""

from engine.board.cells import Cell
from engine.frontier.state import Status
from tests.support.drills import ability
from tests.support.listener import Listener
from tests.support.player import at_scene
from tests.support.scene import Scene, hostile, pioneer
from tests.tui.frontier.test_chain_preview import SHOVE, command, said
from tests.tui.frontier.test_goal_notice import ONE_NIX, STAGE
from tui.frontier.acting import ActingPrompt

EXIT = """
[[adventure.scene.stages.goals]]
goal = "exit"
text = "Out"
zone = {{ x = {}, y = 0, width = 1, height = 3 }}
count = 1
"""


def leaving(width):
    rows = ["." * width, ".A" + "." * (width - 2), "B" + "." * (width - 1)]
    return Scene(" ".join(rows), toml=STAGE.format(EXIT.format(width - 1)))


def under(scene, action):
    commands = ActingPrompt(scene.decision, show_odds=True).commands("A")
    return [each for each in commands if each.action == action and not each.refusal]


def test_leaving_opens_on_the_goals_edge_although_another_is_nearer(tmp_path):
    player = at_scene(tmp_path, leaving(10)).press("1", "m", "m")

    assert player.page.controls.cursor.x == 9
    assert "This is the way out." in player.screen


def test_leaving_by_another_edge_takes_a_choice_and_a_warning(tmp_path):
    scene = leaving(30)
    player = at_scene(tmp_path, scene).press("1", "m", "m", "enter")
    assert "The way out is too far as yet." in player.screen

    player.press("tab", "enter")

    assert "This does not count for the goal." in player.screen
    assert scene["A"].on_board
    player.press("enter")
    assert scene["A"].status is Status.EXITED


def small_fight():
    return Scene("A.B.C.......b", toml=STAGE.format(ONE_NIX + "orders_first = true"))


def test_no_number_of_spare_keys_ends_an_untouched_activation(tmp_path):
    scene = small_fight()
    player = at_scene(tmp_path, scene).press("1", *"eee")

    assert "A has done nothing yet." in player.screen
    assert not scene.battle.acted
    player.press("enter")
    assert scene.battle.acted == {"A"}


def test_a_listener_is_asked_before_an_untouched_activation_ends(tmp_path):
    scene = small_fight()

    assert "has done nothing yet." in Listener.at_scene(tmp_path, scene).say("end")
    assert not scene.battle.acted


def test_scenery_to_no_purpose_comes_after_a_hostile_even_at_a_friends_risk():
    scene = Scene("*...A...bB", A=pioneer("revolver"))
    gun = next(each for each in under(scene, "attack") if each.label == "Revolver")

    assert gun.stops() == [scene["b"].at, Cell(0, 0)]


def test_after_the_best_the_tools_keep_one_order():
    aim = 'target = { side = "hostile", within = 9 }'
    amounts = {"cuff": 1, "maul": 3, "bash": 1, "jab": 2}
    tools = "".join(
        ability(name, "interact", f'{{ do = "wound", who = "target", amount = {n} }}', more=aim)
        for name, n in amounts.items()
    )
    scene = Scene("A...b", toml=tools, A=pioneer(abilities=list(amounts)), b=hostile(health=5))

    assert [each.label for each in under(scene, "interact")] == ["maul", "bash", "cuff", "jab"]


def test_a_push_at_a_cell_finds_the_best_one_far_from_any_crowd():
    around = 'do = "for_each", who = "target", side = "hostile", within = 1'
    gust = ability(
        "trick", "interact", f"{{ {around}, effects = [{SHOVE}] }}", more="cell = { within = 9 }"
    )
    rows = [
        "..............",
        "BCD...........",
        "EFG...A...b._.",
        "HIJ...........",
        "..............",
    ]
    scene = Scene(" ".join(rows), toml=gust, A=pioneer("revolver", abilities=["trick"]))
    gust = command(scene)

    assert "Nixed" in said(gust.plan(gust.stops()[0], 0))


def with_a_dog(drawing):
    dog = pioneer("hound_teeth", handler="A", entry="trail_hound")
    return Scene(drawing, toml=STAGE.format(ONE_NIX + "orders_first = true"), B=dog)


def test_a_familiar_with_nobody_to_attack_is_dismissed_without_a_warning(tmp_path):
    scene = with_a_dog("AB" + "." * 20 + "b")

    at_scene(tmp_path, scene).press("2", "e")

    assert scene.battle.acted == {"B"}


def test_only_a_familiar_that_could_attack_holds_up_the_end_of_the_turn():
    far, near = (
        ActingPrompt(with_a_dog(drawing).decision, show_odds=True).commands_for("A", "end_turn")[0]
        for drawing in ("AB" + "." * 20 + "b", "AB...b")
    )

    assert far.plan(Cell(0, 0), 0).warning == "Yet to act: A."
    assert near.plan(Cell(0, 0), 0).warning == "Yet to act: A, B."
