"""A battle can be fought in full by typed lines."""

import pytest

from engine.board.cells import Cell
from engine.board.sight import cover
from engine.frontier import answers as an
from engine.frontier.state import Phase
from engine.kernel.events import Answered
from tests.support.drills import adventure, stage
from tests.support.listener import Listener
from tests.support.player import Player
from tests.support.scene import Scene, hostile, only, pioneer, rolls

_FIELD = "." * 20
_MISS = rolls("aim", 12, 12, 12)


def field(row, **parts):
    """A row in open ground, at y = 2, with a second Pioneer so that the turn goes on."""
    rows = ["Z" + _FIELD[1:], _FIELD, row.ljust(20, "."), _FIELD, _FIELD]
    return Scene(" ".join(rows), **parts)


def duel(weapon="revolver", **more):
    return field("...A....b", A=pioneer(weapon, **more))


def watching():
    watcher, turn = pioneer("revolver", overwatch=1), {"scornid": 9, "@0": 12}
    return field("...A..........b", A=watcher, b=hostile("scornid"), initiative=turn)


def bitten():
    turn = {"scornid": 1, "@0": 12}
    scene = field("...Ab", A=pioneer(moxie=1), b=hostile("scornid"), frak=2, initiative=turn)
    scene.play(rolls("fight", 2, 3))
    return scene


def between_stages():
    toml = adventure(stage('{ goal = "survive", text = "Last", round = 1 }'), stage())
    scene = Scene("A.B", toml=toml, frak=2, B=pioneer(wounds=2, health=3))
    scene.play(an.Pass())
    return scene


def at(phase, **parts):
    return field("...A", battle={"phase": phase, "turn": None}, **parts)


class _EnoughError(Exception):
    """The answer has been given, and what the dice make of it is another test's business."""


ORDERS = [
    (lambda: field("...A"), ["move east 2 north 1"], an.Move("A", Cell(5, 1))),
    (lambda: field("...A.........b"), ["move toward b", ""], an.Move("A", Cell(7, 2))),
    (lambda: field(".A"), ["leave west 1", ""], an.Leave("A", Cell(0, 2))),
    (duel, ["fire b", ""], an.Attack("A", "revolver", "b")),
    (lambda: duel(moxie=1), ["fire 1", "moxie 1", ""], an.Attack("A", "revolver", "b", moxie=1)),
    (
        lambda: field("b..A....c", A=pioneer("dual_pistols")),
        ["pick a", "split c", "1", ""],
        an.Attack("A", "dual_pistols", "c", second="b"),
    ),
    (
        lambda: field("...A...b", A=pioneer("graphene_knife")),
        ["charge", ""],
        an.Charge("A", "graphene_knife", "b"),
    ),
    (
        lambda: duel("frag_grenade"),
        ["throw at b north 1", ""],
        an.Lob("A", "frag_grenade", Cell(8, 1)),
    ),
    (
        lambda: field("...AB", A=pioneer(gear=["field_medkit"]), B=pioneer(wounds=1)),
        ["use medkit", ""],
        an.Interact,
    ),
    (
        lambda: duel("sniper_rifle", fired={"sniper_rifle": 1}),
        ["reload", ""],
        an.Reload("A", "sniper_rifle"),
    ),
    (lambda: duel(stunned=True), ["focus"], an.Focus("A")),
    (lambda: duel(wounds=1, moxie=1), ["rally"], an.Rally("A")),
    (duel, ["actions", "overwatch"], an.Overwatch("A")),
    (lambda: field("...Ab"), ["withdraw west 2", ""], an.Withdraw("A", Cell(1, 2))),
    (duel, ["pick z", "end"], an.EndActivation("Z")),
    (duel, ["end turn", ""], an.Pass()),
    (watching, ["pass"], an.LetGo()),
    (lambda: at(Phase.DEPLOY), ["place north 1"], an.Deploy("A", Cell(3, 1))),
    (lambda: at(Phase.AUDACIOUS), ["dare 1", ""], an.Dare("A")),
    (between_stages, ["heal b"], an.Mend("B")),
    (bitten, ["2"], an.Spend),
    (lambda: at(Phase.START, A=pioneer(abilities=["fleet"], moxie=1)), ["use"], an.Accept()),
    (
        lambda: at(Phase.START, A=pioneer(abilities=["fleet", "lucky"])),
        ["2"],
        an.UseNext("A", "lucky"),
    ),
    (lambda: Scene("A#b", initiative={"@0": 3, "dummy": 3}), ["dummy"], an.GoFirst("dummy")),
]


def _kind(answer):
    return answer if isinstance(answer, type) else type(answer)


def test_the_orders_below_cover_every_kind_of_answer():
    assert {_kind(answer) for *_, answer in ORDERS} == set(an.BattleAnswer.variants.values())


@pytest.mark.parametrize(
    ("scene", "lines", "answer"), ORDERS, ids=[" ".join(each[1]) for each in ORDERS]
)
def test_typed_lines_give_the_answer(tmp_path, scene, lines, answer):
    scene = scene()
    listener = Listener.at_scene(tmp_path, scene)

    def take(seat, given, source):
        raise _EnoughError(given)

    listener.player.page.session.answer = take
    with pytest.raises(_EnoughError) as stopped:
        listener.say(*lines)

    (given,) = stopped.value.args
    assert answer in (given, type(given))
    assert scene.refusal(given) is None


def test_an_attack_is_previewed_briefly_and_in_full_on_request(tmp_path):
    scene = field("...A....b", A=pioneer("revolver"), b=hostile(armor=2))
    listener = Listener.at_scene(tmp_path, scene, rolls("aim", 1, 4, 11), rolls("dodge", 9, 6))

    brief = listener.say("fire 1")

    assert "Revolver on Dummy b, 2 Health, hit 93%, wound 30%, Nix 5%." in brief
    assert "clear sight" not in brief
    assert "Aim 6, clear sight plus 1" in listener.say("why")
    assert "Dummy b takes 1 Wound from Revolver." in listener.say("")
    assert "rolled" not in listener.heard
    assert "aim 7, rolled 1 4 11, dodge 4, rolled 9 6" in listener.say("log")


def test_again_offers_the_last_attack(tmp_path):
    scene = duel()

    Listener.at_scene(tmp_path, scene, _MISS, _MISS).say("fire b", "", "again", "")

    assert [each.answer for each in only(scene.game.history.events, Answered)][:2] == [
        an.Attack("A", "revolver", "b")
    ] * 2


@pytest.mark.parametrize("between", ["cancel", "pick z", "fire nobody", "actions"])
def test_an_order_that_has_been_set_aside_is_not_carried_out(tmp_path, between):
    listener = Listener.at_scene(tmp_path, duel())

    assert "No order is waiting" in listener.say("fire b", between, "")


def test_each_move_is_told_by_its_own_bearing_and_can_be_undone(tmp_path):
    scene = field("...A")
    listener = Listener.at_scene(tmp_path, scene)

    assert listener.say("move east 3").startswith("A moves 3 east.")
    assert listener.say("move 2 south").startswith("A moves 2 south.")
    assert listener.say("undo").startswith("Undone.")
    assert scene["A"].at == Cell(6, 2)
    assert listener.say("move n").startswith("A moves 1 north.")


def test_the_moves_of_one_order_are_told_as_one(tmp_path):
    listener = Listener.at_scene(tmp_path, field("...A"))

    assert listener.say("move east 7", "").startswith("A moves 7 east.")


def test_move_cover_gets_behind_something(tmp_path):
    scene = Scene("Z......... .A........ ...@.....b ..........")

    assert cover(scene.battle.board, scene["b"].at, scene["A"].at) == "none"

    Listener.at_scene(tmp_path, scene).say("move cover", "")

    assert cover(scene.battle.board, scene["b"].at, scene["A"].at) == "heavy"


def test_hostiles_come_nearest_first_from_the_figure_in_hand(tmp_path):
    listener = Listener.at_scene(tmp_path, field("c....A..b"))

    assert [row.split(",")[:2] for row in listener.say("a", "hostiles").splitlines()] == [
        ["Dummy b", " 3 east"],
        ["Dummy c", " 5 west"],
    ]
    assert listener.say("z", "hostiles").startswith("Dummy c, 2 south, 2 Health")
    assert listener.say("look b").startswith("2 south 8 east.")


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("fier", "Did you mean fire?"),
        ("move nroth 2", "Did you mean north?"),
        ("move north 40", "off the board"),
        ("move east 5", "No room to stand there."),
        ("fire 7", "The list goes from 1 to 1."),
        ("moxie 1", "No order is waiting."),
        ("pick 9", "No such figure"),
        ("throw", "Not just now."),
        ("rules xyzzy", "does not have that word"),
        ("\x1b[3~", "means nothing"),
    ],
)
def test_a_line_that_cannot_be_obeyed_says_why_and_changes_nothing(tmp_path, typed, reply):
    scene = duel()

    assert reply in Listener.at_scene(tmp_path, scene).say(typed)
    assert not only(scene.game.history.events, Answered)


@pytest.mark.soak
def test_two_posses_fight_a_whole_battle_by_typed_lines(tmp_path):
    listener = Listener(Player(tmp_path).battle(seed=2, players=2))
    game = listener.player.page.in_play.game
    side_pages = [
        "status",
        "posse",
        "hostiles",
        "objectives",
        "look east",
        "examine",
        "move",
        "log",
    ]

    for turn in range(600):
        if game.decision is None:
            break
        if (
            "Enter takes" in listener.heard
            or "Enter to fi" in listener.say(side_pages[turn % len(side_pages)], "fire 1")
            or "Enter to" in listener.say("end turn")
        ):
            listener.say("")

    assert game.state.outcome
    assert "Marshal Vega, Wounds" in listener.heard
    listener.say("done")
    assert not listener.player.shell.pages


def test_the_bot_gives_a_tip_and_finishes_the_round(tmp_path):
    listener = Listener(Player(tmp_path).battle(seed=1))

    assert "Enter to" in listener.say("tip")
    assert "Round 2" in listener.say("", "bot")
    assert listener.player.state.round == 2


@pytest.mark.parametrize(
    ("typed", "reply"),
    [("tip", "The bot would take"), ("log", "Scornid"), ("orders", "Standing orders")],
)
def test_the_words_of_a_battle_need_no_number_at_a_question(tmp_path, typed, reply):
    listener = Listener.at_scene(tmp_path, bitten())

    assert reply in listener.say(typed)
