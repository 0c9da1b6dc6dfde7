"""The public API. These tests stand for users' programs, so what they call may never change."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from tests.support.command_line import posse
from tests.support.turns import EnoughError, first_turn
from tui import api

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/bots.md").read_text("utf-8")


LOOTER, PLAYING, SCOUT = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
GUNHAND = """\
from tui import api


def gunhand(turn: api.Turn) -> api.Answer:
    if nothing := turn.decline():
        return nothing
    hostiles = {piece.id for piece in turn.pieces("enemy")}
    attacks = [each for each in turn.answers("attack") if each["target"] in hostiles]
    if attacks:
        return max(attacks, key=lambda attack: turn.chances(attack).get("hurt", 0))
    return turn.advice()


result = api.play(gunhand, seed=1)
print("won" if result.won else "lost", result.save("gunhand.toml"))
"""
"""The example in the manual of 1.0."""


@pytest.mark.parametrize(
    ("example", "save"), [(GUNHAND, "gunhand.toml"), (PLAYING, "vault.toml")], ids=["1.0", "today"]
)
@pytest.mark.soak
def test_the_manual_s_examples_run_and_leave_a_save_that_verifies(
    example, save, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    names = {"api": api}

    exec(example, names)

    assert capsys.readouterr().out in (f"won {save}\n", f"lost {save}\n")
    assert posse("verify", save).status == 0
    printed = posse("replay", save, "--json").out.splitlines()
    assert list(map(json.loads, printed)) == json.loads(json.dumps(names["result"].events()))


def test_the_manual_s_looter_deploys_nearer_the_boxes_than_the_tactician():
    def walks(bot):
        def until_the_first_round(turn):
            if turn.round:
                raise EnoughError(turn)
            return bot(turn)

        with pytest.raises(EnoughError) as stopped:
            api.play(until_the_first_round, rules="weirdos", scenario="loot_boxes", seed=71001)
        turn = stopped.value.args[0]
        own, boxes = turn.pieces("own"), turn.pieces("thing")
        return sum(sorted(min(turn.distance(f.at, box.at) for f in own) for box in boxes)[:3])

    exec(LOOTER, names := {})

    assert walks(names["bot"]) < walks(api.Turn.advice)


def test_the_manual_s_scout_takes_the_opening_whose_forks_score_best():
    turn, names = first_turn(lambda turn: len(turn.answers("end_activation")) == 2), {}
    exec(SCOUT, names)
    usual = turn.advice()
    (other,) = {each["figure"] for each in turn.answers("end_activation")} - {usual["figure"]}
    assert isinstance(names["score"](turn.fork(0)), float)
    scores = iter([0] * 4 + [1] * 4)
    names["score"] = lambda fork: next(scores)

    assert names["bot"](turn) == turn.advice(figure=other) != usual


def test_the_manual_names_all_that_is_public():
    kinds = [getattr(api, name) for name in api.__all__ if name != "PosseError"]
    members = [n for kind in kinds if type(kind) is type for n in dir(kind) if n[0] != "_"]
    keywords = api.play.__kwdefaults__

    missing = [
        n for n in (*api.__all__, *members, *keywords) if not re.search(rf"[`.]{n}\b", MANUAL)
    ]

    assert missing == []


@pytest.mark.parametrize("rules", api.RULES)
def test_a_bot_can_look_around_and_weigh_its_answers_in_every_rulebook(rules):
    def has_odds(turn):
        return turn.round and turn.pieces("enemy") and "out" in turn.chances(turn.advice())

    turn = first_turn(has_odds, rules=rules)
    answer, (own, *_), (enemy, *_) = turn.advice(), turn.pieces("own"), turn.pieces("enemy")

    assert answer in turn.answers(answer["verb"], figure=answer["figure"])
    assert all(turn.refusal(each) is None for each in turn.answers()[::50])
    chances = turn.chances(answer)
    assert {type(each) for each in chances.values()} == {Fraction}
    assert 0 <= chances["out"] <= chances["hurt"] <= chances["success"] <= 1
    assert len({own, own.at, *turn.goals()}) >= 3
    assert all(each.text for each in turn.goals())
    assert min(own.health, enemy.health) > 0
    assert turn.distance(own.at, own.at) == 0 < turn.distance(own.at, enemy.at) < sum(turn.size)
    assert turn.elevation(own.at) >= 0
    assert turn.terrain(own.at) in posse("content", "--rules", rules, "--json").json()["terrain"]


def test_a_bot_can_make_for_a_goal_with_no_advice():
    def bot(turn):
        (goal,) = turn.goals()
        if goal.progress[0]:
            raise EnoughError(goal)
        places = [each.at for each in turn.pieces("thing") if each.id in goal.pieces]
        uses = [each for each in turn.answers("interact") if each["target"] in goal.pieces]
        moves = turn.answers("move")
        moves.sort(key=lambda move: min(turn.distance(move["at"], each) for each in places))
        ends = turn.answers("pass", "end_activation")
        return turn.decline() or [*uses, *moves, *ends][0]

    with pytest.raises(EnoughError) as stopped:
        api.play(bot, adventure="relight_the_beacons")

    (goal,) = stopped.value.args
    assert (goal.kind, goal.text, goal.by_round) == ("activate", "Light beacons", 6)
    assert (goal.progress, len(goal.pieces), goal.cells) == ((1, 3), 2, ())


def test_a_goal_with_a_zone_gives_its_cells():
    turn = first_turn(adventure="escort_the_wagon")
    goal = next(each for each in turn.goals() if each.kind == "escort")

    assert goal.cells
    assert set(goal.pieces) == {each.id for each in turn.pieces("ally")}


def test_a_question_says_what_it_is_about_and_how_to_decline():
    turn = first_turn(lambda turn: turn.question == "defence")

    assert turn.decline() == {"verb": "spend"}
    assert (first_turn().question, first_turn().decline()) == (None, None)


def test_loot_is_among_the_things():
    turn = first_turn(lambda turn: turn.round, rules="salvage", scenario="botched_deal")

    assert {each.name for each in turn.pieces("thing")} == {"data", "physical"}


def test_a_hidden_deployment_is_kept_from_the_other_bot():
    turns = []

    def second(turn):
        turns.append(turn)
        return turn.advice("random")

    api.play("tactician", second, rules="hexwar", size=12)
    first = turns[0]

    assert (first.seat, first.round, first.pieces("enemy")) == (1, 0, [])
    placed = {each["figure"] for each in first.events() if "at" in each}
    assert placed == {each.id for each in first.pieces("own")}
    assert turns[-1].pieces("enemy")


def test_a_bot_is_told_each_event_once():
    told = []

    def bot(turn):
        told.extend(turn.events())
        return turn.advice("random")

    events = api.play(bot).events()

    assert len(told) > 100
    assert told == events[: len(told)]


def test_the_frontier_s_chances_are_those_that_its_attacks_are_then_rolled_at():
    shown, compared = [], []

    def bot(turn):
        for answer, chances in shown:
            attacks = [each for each in turn.events() if each["kind"] == "attacked"]
            if attacks and attacks[0]["target"] == answer["target"]:
                assert [Fraction(attacks[0][n]) for n in ("hit", "wound", "nix")] == [
                    *chances.values()
                ]
                compared.append(answer["verb"])
        answer = (turn.answers("charge") or [turn.advice()])[0]
        shown[:] = [(answer, chances)] if (chances := turn.chances(answer)) else []
        return answer

    api.play(bot)

    assert set(compared) == {"attack", "charge"}


def test_a_built_in_bot_plays_the_battle_that_simulate_does():
    result = api.play("tactician", rules="hexwar", seed=4, against="random")

    said = posse("simulate", "--rules=hexwar", "--seed=4", "--games=1", "--json").json()

    assert (result.won, result.winners, len(result.events())) == (True, {0}, said["events"])


def test_saving_writes_over_nothing(tmp_path):
    (tmp_path / "mine.toml").write_text("precious")

    kept = api.play("random", rules="hexwar", against="random").save(str(tmp_path / "mine.toml"))

    assert (kept.name, (tmp_path / "mine.toml").read_text()) == ("mine-2.toml", "precious")


def test_a_pack_is_played(tmp_path):
    (tmp_path / "pack.toml").write_text('id = "a"\nname = "A"\nversion = "1"\nrules = "frontier"')
    (tmp_path / "weapons.toml").write_text('[weapon.peashooter]\nextends = "nothing"')

    with pytest.raises(api.PosseError, match=r"weapons.toml:2: .*nothing"):
        api.play("random", mods=[tmp_path])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": "hexwr"}, "hexwar"),
        ({"adventure": "rob_the_valt"}, "rob_the_vault"),
        ({"scenario": "any"}, "no use for"),
        ({"harder": "rounds"}, r"harder is a list, such as \['rounds'\]"),
        ({"mods": "my_pack"}, "mods is a list"),
        ({"seed": -1}, "A seed is from 0"),
        ({"seed": "a"}, "A seed is from 0"),
        ({"rules": "hexwar", "against": "tactican"}, "tactician"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(api.PosseError, match=cause):
        api.play("random", **options)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "None: "),
        ({"verb": "mvoe"}, "move"),
        ({"verb": "move", "figure": "@1"}, "at: this key is missing"),
        ({"verb": "move", "figure": "@1", "at": {1, 2}}, "plain data"),
        ({"verb": "rally", "figure": "@1"}, "rally.*: [A-Z]"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(answer, cause):
    assert re.search(cause, first_turn().refusal(answer))
    with pytest.raises(api.PosseError, match=cause):
        api.play(lambda turn: answer)


def test_a_bad_question_is_refused_with_its_cause():
    turn = first_turn()

    for ask, cause in [
        (lambda: turn.answers("atack"), "attack"),
        (lambda: turn.pieces("enemies"), "enemy"),
        (lambda: turn.terrain([36, 0]), r"\[36, 0\] is not a cell"),
        (lambda: turn.advice("genius"), "genius"),
        (lambda: turn.answers(["attack"]), "unknown verb"),
        (lambda: turn.answers(figure=turn.pieces()[0]), "by its id"),
        (lambda: turn.distance(turn.pieces()[0], (1, 1)), "not a cell"),
    ]:
        with pytest.raises(api.PosseError, match=cause):
            ask()


def test_a_bot_that_dithers_for_ever_is_stopped(monkeypatch):
    monkeypatch.setattr(api, "_MOST_DECISIONS", 20)

    with pytest.raises(api.PosseError, match="not ended after 20 decisions"):
        api.play(lambda turn: turn.answers("place")[0], rules="hexwar")


def test_danger_gives_each_own_figure_s_chances_and_heeds_an_answer():
    turn = first_turn(lambda turn: turn.answers("attack"), seed=3)
    shot = max(turn.answers("attack"), key=lambda each: turn.chances(each).get("out", 0))

    now, after = turn.danger(), turn.danger(shot)

    assert set(now) >= {piece.id for piece in turn.pieces("own")}
    assert all(0 <= each["out"] <= each["hurt"] <= 1 for each in now.values())
    assert any(each["attacked"] for each in now.values())
    assert after != now
    assert first_turn(rules="hexwar").danger() == {}
    with pytest.raises(api.PosseError):
        turn.danger({"verb": "mend", "figure": "@1"})
