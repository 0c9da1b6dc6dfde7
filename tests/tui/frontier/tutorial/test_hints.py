import pytest
from attrs import evolve

from content import packs
from content.files import BadFileError
from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import Attack, Move, Withdraw
from engine.frontier.queries.signs import shows
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Grenade
from engine.kernel.rulebook import Options
from saves.player import tutorial_progress
from tests.support.drills import adventure, stage
from tests.support.listener import Listener
from tests.support.player import Player, at_scene
from tests.support.scene import Scene, hostile, library, pioneer, rolls
from tui.battle.coach import PLACEHOLDER, with_keys
from tui.frontier.presenter import PRESENTER
from tui.frontier.tutorial import hints
from tui.menus import launch
from tui.toolkit import keys, text

HINTS = library().content.hint
OVERWATCH = "Hint: Overwatch takes"


def on_overwatch(folder, **settings):
    scene = Scene("A......b", A=pioneer("revolver"))
    return at_scene(folder, scene, **{"hints": True} | settings).press("o")


def test_a_hint_comes_once_for_a_player_and_takes_no_key(tmp_path):
    player = on_overwatch(tmp_path)

    assert OVERWATCH in player.screen
    assert OVERWATCH in player.press("right").screen
    assert player.page.controls.cursor == Cell(1, 0)
    assert "Hint" not in player.press("o").screen
    assert "Hint" not in on_overwatch(tmp_path).screen


def test_hints_can_be_turned_off_and_then_none_is_used_up(tmp_path):
    assert "Hint" not in on_overwatch(tmp_path, hints=False).screen
    assert OVERWATCH in on_overwatch(tmp_path).screen


def test_forgetting_brings_hints_back_and_keeps_the_lessons(tmp_path):
    home = on_overwatch(tmp_path).shell.home
    tutorial_progress.remember(home, "lessons", "frontier", "moving")

    tutorial_progress.forget_hints(home)

    assert OVERWATCH in on_overwatch(tmp_path).screen
    assert tutorial_progress.known(home, "lessons", "frontier") == {"moving"}


@pytest.mark.parametrize("damage", [b"\xff[", b"hints = 3", b'hints.frontier = ["No Id"]'])
def test_a_damaged_memory_is_started_afresh(tmp_path, damage):
    (tmp_path / "learned.toml").write_bytes(damage)

    assert OVERWATCH in on_overwatch(tmp_path).screen
    assert "Hint" not in on_overwatch(tmp_path).screen


def test_with_a_full_disk_a_hint_still_comes_once_in_a_battle(tmp_path, monkeypatch):
    def full(path, value):
        raise BadFileError("No space left on device")

    monkeypatch.setattr(tutorial_progress, "store_as", full)
    player = on_overwatch(tmp_path)

    assert OVERWATCH in player.screen
    assert "Hint" not in player.press("o").screen


def test_of_two_hints_one_is_shown_after_the_animation_and_the_other_is_kept(tmp_path):
    scene = Scene("A......b", A=pioneer("revolver"), b=hostile(armor=2, health=3))
    dice = rolls("aim", 2, 3, 4), rolls("dodge", 9, 9, 9)
    player = at_scene(tmp_path, scene, *dice, hints=True, speed="normal").press("f", "enter")

    assert player.page.delay() is not None
    assert "Hint" not in player.screen
    assert player.wait().screen.count("Hint") == 1
    assert tutorial_progress.known(player.shell.home, "hints", "frontier") == {"armor"}


def test_a_cursor_step_asks_nothing_of_the_hints(tmp_path, monkeypatch):
    player = on_overwatch(tmp_path)
    monkeypatch.setattr(hints, "shows", None)
    monkeypatch.setattr(hints, "tutorial_progress", None)

    assert OVERWATCH in player.press("right", "right", "left").screen


def test_a_save_gets_its_hints_without_the_packs_being_loaded(tmp_path, monkeypatch):
    first = Player(tmp_path).battle().press("enter", "enter", "q")
    monkeypatch.setattr(packs, "library_of", None)
    player = Player(tmp_path, hints=True)

    launch.resume(player.shell, first.shell.home.saves()[0])

    assert "Hint" not in player.screen
    assert not player.state.content.hint
    assert OVERWATCH in player.press("o").screen
    assert hints.hints_for(player.shell) == HINTS


def test_a_mod_can_reword_a_hint(tmp_path):
    (mod := tmp_path / "mod").mkdir()
    (mod / "pack.toml").write_text('id = "a"\nname = "A"\nversion = "1"\nrules = "frontier"')
    (mod / "a.toml").write_text('hint.overwatch.text = "[b]{0} {nonsense} {undo}"')

    player = Player(tmp_path, mods=[mod], hints=True).battle().press("enter", "enter", "o")

    assert "Hint: [b]{0} {nonsense} z" in player.screen


@pytest.mark.parametrize("name", HINTS)
def test_a_hint_fits_one_row_and_names_only_real_keys(name):
    assert text.width_of(text.line("Hint: ", with_keys(HINTS[name].text))) <= 78
    assert set(PLACEHOLDER.findall(HINTS[name].text)) <= set(keys.BATTLE)


def brought_up(battle, events):
    found = set()
    for event in events:
        battle = RULEBOOK.apply(battle, event)
        found |= {name for name, hint in HINTS.items() if shows(hint.when, event, battle)}
    return found


SHOT = Attack("A", "revolver", "b")
TOUGH = hostile(health=9)


@pytest.mark.parametrize(
    ("drawing", "script", "expected"),
    [
        ("A...b", [SHOT, rolls("aim", 11, 11, 11)], set()),
        ("A..@b", [SHOT, rolls("aim", 2, 11, 11), rolls("dodge", 9)], {"cover", "dodge"}),
        ("A" + "." * 14 + "b", [SHOT, rolls("aim", 11, 11, 11)], {"long_range"}),
        (
            "A.B.b",
            [SHOT, rolls("aim", 11, 11, 11), rolls("dodge", 1, 1, 1)],
            {"friendly_fire", "dodge"},
        ),
        ("AbB", [SHOT, rolls("fight", 11, 11, 11)], {"outnumber"}),
        ('A"....b', [Move("A", Cell(2, 0)), rolls("rough", 1)], {"rough_ground"}),
        ("A~....b", [Move("A", Cell(2, 0))], {"hazard", "frak"}),
        ("...Ab", [Withdraw("A", Cell(0, 0)), rolls("withdraw", 1)], {"withdraw"}),
    ],
)
def test_a_rule_in_play_brings_up_its_hint_and_no_other(drawing, script, expected):
    scene = Scene(drawing, A=pioneer("revolver"), b=TOUGH)
    scene.play()

    assert brought_up(scene.battle, scene.play(*script)) == expected


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        (ev.RoundBegun(5), set()),
        (ev.RoundBegun(6), {"last_round"}),
        (ev.StageWon(), {"next_stage"}),
        (ev.Nixed("A", "fall"), {"nixed"}),
        (ev.Nixed("b", "fall"), set()),
        (ev.Stunned("A"), {"stun"}),
        (ev.GrenadeLanded(Grenade("A", "frag_grenade", Cell(2, 0))), {"kaboom"}),
        (ev.Deployed("b", Cell(3, 0)), {"reinforcements"}),
        (ev.Moved("b", (Cell(1, 0),)), {"engaged"}),
        (ev.Reacted("b", "provoked", "A"), {"provoked"}),
        (ev.MoxieChanged("A", 1, "nix"), {"moxie_gained"}),
        (ev.MoxieChanged("A", -1, "wounded"), {"moxie_lost"}),
        (ev.MoxieChanged("A", -1, "spent"), set()),
    ],
)
def test_an_event_brings_up_its_hint_and_no_other(event, expected):
    assert brought_up(Scene("A...b", A=pioneer(moxie=1)).battle, [event]) == expected


def test_the_first_deployment_is_no_reinforcement():
    battle = evolve(Scene("A...b").battle, round=0)

    assert not brought_up(battle, [ev.Deployed("b", Cell(3, 0))])


def powder_run(folder):
    player = Player(folder, hints=True)
    launch.begin_battle(player.shell, RULEBOOK, Options(3, adventure="powder_run"))
    return player


def test_a_fight_with_orders_on_show_teaches_its_law_from_the_first_screen(tmp_path):
    player = powder_run(tmp_path)

    assert "Hint: Hostiles' Orders are on show" in player.screen
    assert "Hint: A capital gives the order" in player.press("e", "enter").screen
    assert "Hint: i lists Shoves" in player.press("e", "enter").screen
    assert "Hint: Marked cells" in player.press("e", "enter").screen


def test_the_help_of_such_a_fight_has_its_law(tmp_path):
    player = powder_run(tmp_path)
    legend = PRESENTER.legend(player.state, player.shell.styles)

    for rule in ("Cards on the Table", "Hard Knocks", "In the Way", "Trodden On", "Shove"):
        assert f"{rule}. " in "\n".join(map(text.plain, legend))


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        (ev.Deployed("b", Cell(3, 0)), set()),
        (ev.Reacted("b", "provoked", "A"), set()),
        (ev.Wounded("A", 1, "fall"), {"frak_to_spare"}),
    ],
)
def test_with_orders_on_show_no_hint_is_one_that_is_false_there(event, expected):
    scene = Scene("A...b", toml=adventure(stage(more="orders_first = true")))

    assert brought_up(scene.battle, [event]) == expected


def test_a_listener_hears_a_hint_once_with_a_word_for_its_key(tmp_path):
    law = adventure(stage(more="orders_first = true"))
    tutorial_progress.remember(Player(tmp_path).shell.home, "hints", "frontier", "orders_on_show")
    listener = Listener.at_scene(tmp_path, Scene("ABC..b", toml=law), hints=True)

    assert "Hint" not in listener.say("end", ""), "the hint about letters is for the screen"
    assert '"use" lists Shoves' in listener.say("end", "")
    assert "Hint" not in listener.say("status")
