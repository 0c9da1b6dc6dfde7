"""Statuses and counters on the board, in the panels and cards, in previews and in the log."""

import pytest

from content import themes
from engine.frontier import events as ev
from engine.frontier.answers import Attack
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Boon
from tests.support.scene import Scene, content_with, pioneer
from tests.support.statuses import PACK, bearing
from tui.battlefield.board_view import BoardView
from tui.frontier import cards, examining, panels, statuses, vocabulary
from tui.frontier.almanac import deputy_card
from tui.frontier.headline import headline
from tui.frontier.picture import picture
from tui.frontier.previews import Previews
from tui.toolkit import text
from tui.toolkit.styles import Styles

DARK = Styles(themes.load()["dark"])


def burning(drawing="A...b.", **parts):
    return bearing(Scene(drawing, toml=PACK, **parts), "b", "burning", 2)


def said(lines):
    return "\n".join(map(text.plain, lines))


@pytest.mark.parametrize(
    ("drawing", "shown"), [("A...b.", "b ^"), ("A...bc", "^b c"), ("A...b~", "^b ")]
)
def test_a_mark_stands_beside_the_id_and_hides_no_figure_or_hazard(drawing, shown):
    view = BoardView()

    view.lay(picture(burning(drawing).battle), [], DARK)

    assert shown in text.plain(tuple(view.rows[0]))


def test_both_panels_say_what_each_mark_means_and_who_bears_it():
    scene = bearing(burning("A...b.c"), "c", "burning", 2)
    battle = bearing(scene, "A", "marked").battle

    assert "b c ♥2\n  ^ Burning 2: b c" in said(panels.hostiles_panel(battle, 30).rows)
    assert "! Marked: A" in said(panels.posse_panel(battle, 0, "A", 30).rows)


def dazed(drawing="A...b.", **more):
    scene = Scene(drawing, initiative={"@0": 1, "dummy": 5}, **more)
    return RULEBOOK.apply(
        scene.battle, ev.BoonGained("b", Boon("hard_knocks", "dazed", 1, "round"))
    )


def test_a_dazed_hostile_is_marked_on_the_board_and_explained():
    battle, view = dazed(), BoardView()

    view.lay(picture(battle), [], DARK)

    assert "b z" in text.plain(tuple(view.rows[0]))
    assert "Dazed. It will skip its Order." in said(examining.legend(battle, DARK))
    assert "skips its Order" in said(examining.examine(battle, battle.figures["b"].at, None))


def test_the_panel_gives_an_order_only_while_somebody_will_follow_it():
    alone, pair = (said(panels.hostiles_panel(dazed(d), 30).rows) for d in ("A.b", "A.b.c"))

    assert "dazed: no Order" in alone
    assert "stand there" not in alone
    assert "b dazed: no Order" in pair
    assert "stand there" in pair


def test_a_daze_is_not_shown_once_the_order_has_been_skipped():
    battle = dazed(battle={"acted": frozenset("b")})

    assert statuses.board_mark(battle, battle.figures["b"]) is None


def test_the_almanac_lists_a_disciplines_own_talents():
    content = content_with()

    page = said(deputy_card(content, content.deputy["sniper"]))

    assert "Warning Shot: When you miss" in page
    assert "Caber Toss" not in page


def test_the_card_the_legend_and_the_almanac_explain_a_status():
    scene = burning()
    battle, rule = scene.battle, "A Wound for each stack as the Round ends."

    assert f"Burning 2: {rule}" in said(examining.examine(battle, scene["b"].at, None))
    assert f"Burning. {rule}" in said(examining.legend(battle, DARK))
    almanac = said(cards.status(battle.content, battle.content.status["burning"]))
    assert "It stacks to 3. It loses 1 stack a Round." in almanac


def test_a_preview_says_what_may_be_inflicted_and_what_a_status_does_to_the_roll():
    scene = bearing(Scene("A...b", toml=PACK, A=pioneer("salt_gun")), "b", "marked")

    plan = Previews(scene.battle, scene["A"], True, True).attack(Attack("A", "salt_gun", "b"))

    for part in ("Dummy b ♥", "Easy Mark +2", "target has Marked", "may inflict Burning 25%"):
        assert part in said(plan.lines)


def test_only_a_counter_with_a_name_is_shown():
    battle = Scene("A.b", toml=PACK, battle={"counters": {"heat": 2}}).battle

    assert "Heat 2" in text.plain(headline(battle, 80))
    assert not statuses.change(battle, ev.CounterChanged("notches", 1, "burn", "A"))


def test_the_log_credits_what_inflicted_a_status():
    event = ev.StatusChanged("b", "burning", 3, "salt_gun", "A")

    assert (
        said([statuses.change(burning().battle, event)]) == "Dummy b now has Burning 3 (Salt Gun)."
    )


def test_a_weapon_is_put_into_words():
    content = content_with(PACK)

    assert vocabulary.weapon(content, content.weapon["salt_gun"]).endswith(
        "1 Wound for each Wound on the target, then inflict 1 stack of Burning on the target"
    )
