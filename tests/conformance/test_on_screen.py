"""Every skirmish rulebook works on the same screens, keys and commands."""

import json

import pytest

from engine import rulebooks
from engine.kernel.dice import Stream
from engine.kernel.events import Answered, Roll, Source
from saves.games import records
from tests.support.command_line import posse
from tests.support.listener import Listener
from tests.support.menus import pick
from tests.support.player import Player
from tests.support.skirmishes import SKIRMISHES, library
from tui.battle.dialogs import HandOver
from tui.battle.page import BattlePage
from tui.menus import registry
from tui.menus.launch import viewer
from tui.toolkit import keys, text
from tui.toolkit.shell import Terminal

pytestmark = pytest.mark.parametrize("rules", SKIRMISHES)

ANY_KEYS = [
    *("enter", "enter", "enter", "tab", "tab", "escape", "up", "down", "left", "right"),
    *"yubnHL123mmffciordwe.azp+",
]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """A save of a whole battle for each rulebook, made by `posse simulate`."""
    folder = tmp_path_factory.mktemp("finished")

    def save(rules):
        if not (path := folder / f"{rules}-1.toml").exists():
            given = ("--games", 1, "--jobs", 1, "--against", "tactician", "--out", folder, "--json")
            assert posse("simulate", "--rules", rules, *given).json()["games"] == 1
        return path

    return save


def answers(player):
    return [each for each in player.page.in_play.game.history.events if isinstance(each, Answered)]


def test_it_is_chosen_from_the_title_and_the_computer_plays_the_other_side(rules, tmp_path):
    player = Player(tmp_path).title()
    pick(player, "Other rulebooks").press("enter")
    pick(player, rulebooks.COVERS[rules].name).press("enter")
    pick(player, "New battle").press("enter")

    for _ in range(12):
        player.press("t", "enter")

    assert player.page.session.record.rulebook.id == rules
    assert {(each.seat, each.source) for each in answers(player)} >= {(1, Source.BOT)}
    assert player.page.in_play.game.decision.seat == 0


@pytest.mark.soak
def test_a_whole_battle_can_be_played_by_taking_tips(rules, tmp_path):
    player = Player(tmp_path, size=(120, 40)).battle(2, rules, against="random")
    game = player.page.in_play.game

    while game.decision:
        before = len(game.history.events)
        player.shell.press("t", player.size)
        player.press("enter")
        assert len(game.history.events) > before, player.screen

    assert "still on the board" in player.screen


@pytest.mark.soak
def test_no_run_of_keys_breaks_the_screen_or_leaves_ascii(rules, tmp_path):
    player = Player(tmp_path, terminal=Terminal(ascii_only=True)).battle(3, rules, players=2)
    stream = Stream(b"keys", rules)

    for count in range(400):
        player.press(*(("t", "enter") if count % 3 == 0 else (stream.choice(ANY_KEYS),)))
        if not any(isinstance(page, BattlePage) for page in player.shell.pages):
            break
        assert player.screen.isascii()
        assert "?" not in "".join(player.rows[1:15]) or len(player.shell.pages) > 1, player.screen
    else:
        assert {each.seat for each in answers(player)} >= {0, 1}


def test_people_at_one_keyboard_hand_it_over_just_while_there_are_secrets(rules, tmp_path):
    player = Player(tmp_path).battle(1, rules, players=2)
    game, last = player.page.in_play.game, None

    for _ in range(25):
        hidden = isinstance(player.shell.pages[-1], HandOver)
        assert hidden == (game.rules.keeps_secrets(game.state) and game.decision.seat != last)
        if hidden:
            assert "Log" not in player.press("escape").screen
            player.press("enter")
            assert player.page.in_play.playback.state == game.view(game.decision.seat).state
        last = game.decision.seat
        player.press("t", "enter")


@pytest.mark.soak
def test_a_replay_explains_every_step(rules, finished, tmp_path):
    player = Player(tmp_path)
    page = viewer(player.shell, finished(rules))
    player.shell.open(page)

    for step in range(1, page.tape.steps + 1):
        page.go_to(step)
        why = " ".join(map(text.plain, page.why()))
        for roll in page.tape.events[page.tape.start_of(step) : page.at]:
            if isinstance(roll, Roll) and not roll.secret:
                assert f"[{' '.join(map(str, roll.faces))}]" in why
        assert step % 10 or player.rows
    assert "expected" in player.press("d").screen


@pytest.mark.soak
def test_its_saves_are_listed_verified_and_exported(rules, finished):
    save = finished(rules)

    events = [json.loads(each) for each in posse("replay", save, "--json").out.splitlines()]

    assert posse("verify", save).status == 0
    assert len(events) == len(records.read(save).events())
    assert "_" not in posse("replay", save, "--text").out


@pytest.mark.soak
def test_a_whole_battle_can_be_played_in_words(rules, tmp_path):
    listener = Listener(Player(tmp_path).battle(2, rules, against="random"))
    game = listener.player.page.in_play.game

    while game.decision:
        for word in ("status", "force", "enemies", "objectives", "look", "examine", "actions"):
            assert listener.say(word)
        listener.say("tip", "")
        if game.decision:
            listener.say("bot")

    assert "still on the board" in listener.heard


@pytest.mark.soak
def test_every_row_of_the_builder_opens_and_a_force_can_be_kept(rules, tmp_path):
    player = Player(tmp_path).title(rules)
    pick(player, "Set up a battle").press("enter")
    pick(player, "Player 1").press("enter")
    builder = player.shell.pages[-1]

    for _ in range(len(builder.chooser)):
        if builder.chooser.current.label in ("Keep as a favourite", "Done"):
            break
        player.press("enter")
        player.press(*["down", "right", "left"] * 8 * (len(player.shell.pages) > 3))
        while player.shell.pages[-1] is not builder:
            player.press("escape")
        player.press("down")
    assert "is kept" in player.press("enter").screen
    player.press("escape", "home", "enter")

    assert player.page.session.record.setup.forces[0] == builder.force


def test_the_almanac_and_the_help_open(rules, tmp_path):
    player = Player(tmp_path).title(rules)

    manual = " ".join(map(text.plain, player.press("?").shell.pages[-1].lines))

    assert rulebooks.COVERS[rules].book in manual
    pick(player.press("escape"), "Almanac").press("enter")
    assert "Almanac 1/" in player.screen
    player.press(*["down", "right"] * 20)


def test_every_order_is_on_a_key_that_the_help_explains(rules):
    presenter = registry.screens(rules).battle()

    for wording in presenter.view.wordings.values():
        assert presenter.key_meanings.get(wording.action, keys.BATTLE[wording.action].meaning)


def test_every_ready_force_is_legal_and_a_starter_pack_checks_and_plays(rules, tmp_path):
    rulebook, pack = rulebooks.load(rules), tmp_path / "mine"

    assert not list(rulebook.cautions(library(rules).content, set()))
    assert posse("mod", "new", pack, "--rules", rules).status == 0
    assert posse("mod", "check", pack).status == 0
    assert rulebook.force_kind in posse("mod", "schema", "--rules", rules).json()["properties"]
    assert posse("content", "--rules", rules, "--mod", pack, "--json").json()["scenario"]
    assert "needs a terminal" in posse("mod", "try", pack).err
    assert "--json" in posse("odds", rules, "--help").out
