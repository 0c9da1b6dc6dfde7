"""What a newcomer needs of every skirmish's screen: who is who, whose dice, and what signs mean."""

import re
from functools import cache
from itertools import islice

import pytest

from engine.board.cells import first
from engine.skirmish.decisions import Orders
from engine.skirmish.events import Attacked
from tests.support.player import Player
from tests.support.skirmishes import SKIRMISHES, library, new_game, steps_of
from tui.menus import registry
from tui.skirmish.prompt import OrdersPrompt
from tui.toolkit import text

each_rulebook = pytest.mark.parametrize("rules", SKIRMISHES)
SCENARIOS = [(rules, name) for rules in SKIRMISHES for name in library(rules).content.scenario]


def presenter(rules):
    return registry.screens(rules).battle()


def said(lines):
    return [text.plain(each) for each in lines]


def deployed(rules, **options):
    game = new_game(rules, **options)
    next(_ for _ in steps_of(game) if game.state.round)
    return game


@cache
def opening(rules):
    """A battle as far as its sixth ordered attack, and each decision that gave orders."""
    game, asked = new_game(rules, 4), []
    for _ in islice(steps_of(game, "tactician"), 400):
        decision = game.decision
        asked += [decision] if isinstance(decision, Orders) else []
        attacks = (each for each in game.history.events if isinstance(each, Attacked))
        if sum(each.using != "overwatch" for each in attacks) > 5:
            break
    return game, asked


@pytest.mark.parametrize(("rules", "scenario"), SCENARIOS)
def test_the_legend_has_every_sign_that_a_scenario_draws(rules, scenario, tmp_path):
    state, shown, styles = (
        deployed(rules, scenario=scenario).state,
        presenter(rules),
        Player(tmp_path).shell.styles,
    )
    picture = shown.picture(state)

    samples = {row[1].text for row in shown.legend(state, styles) if row[1:]}

    lettered = {each.role for each in picture.layers if each.label}
    signs = {each.label for each in picture.tokens if each.label and not each.id}
    signs |= {each.label for each in picture.layers if each.label}
    signs |= {styles.theme.glyphs[e.glyph] for e in picture.layers if e.role not in lettered}
    assert signs <= samples
    for region in shown.view.regions(state):
        if region.area:
            assert region.name in " ".join(said(shown.examine(state, first(region.area), "")))


@each_rulebook
@pytest.mark.parametrize("width", [28, 44])
def test_no_row_or_title_of_a_force_overflows_and_each_score_keeps_its_unit(rules, width):
    state, shown = opening(rules)[0].state, presenter(rules)

    *_, ours, theirs = shown.panels(state, 0, "A1", width)

    assert max(map(text.width_of, [*ours.rows, *theirs.rows])) <= width
    for seat, panel in enumerate([ours, theirs]):
        assert shown.view.score(state, seat).partition(", ")[0] in panel.title


@each_rulebook
def test_the_dice_of_an_attack_say_who_rolls_them(rules):
    shown, checked = presenter(rules), 0

    for decision in opening(rules)[1][-12:]:
        prompt = OrdersPrompt(shown.view, decision, show_odds=True)
        offers = (offer for figure in decision.figures() for offer in decision.offers(figure))
        for answer in (each for o in offers if not o.barred for each in o.options()[:1]):
            if answer.target and (odds := shown.rulebook.odds(decision.battle, answer)):
                first_roll = said(prompt.explain(answer)[2].lines)[1]
                assert re.match(rf"{answer.figure} [A-Z]\w+ \d?d{odds.checks[0].sides}", first_roll)
                checked += 1

    assert checked


@each_rulebook
@pytest.mark.parametrize("dice", [True, False])
def test_no_line_of_the_log_starts_in_the_middle_of_a_sentence(rules, dice):
    game = opening(rules)[0]
    log, state = presenter(rules).view.log(dice), game.start
    for event in game.history.events:
        log.tell(state, event)
        state = game.rules.apply(state, event)

    assert len(log.lines) > 10
    assert [each for each in said(log.lines) if not each[0].isupper()] == []
