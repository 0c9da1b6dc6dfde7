"""The odds that players are shown, against every roll put through the rules themselves."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

import pytest

from engine.board.cells import Cell
from engine.frontier import events as ev
from engine.frontier.answers import Accept, Spend
from engine.frontier.queries import blasts, odds
from engine.frontier.queries.stats import check
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.rules import attacking, checks, striking
from engine.frontier.state import Boon, Grenade
from engine.kernel.decisions import Decision
from engine.kernel.rules import Table, Throw
from tests.support.combat import armed, gap, raid, strike, strikes
from tests.support.scene import Scene, hostile, only, pioneer

BISCUITS = (Boon("eat_biscuits", "checks", 1, "round"),)
WOUND = '[{ do = "wound", who = "target" }]'
ONCE = f"{{ at_most = 3, effects = {WOUND} }}"
EACH = f"{{ at_most = 9, each = true, effects = {WOUND} }}"


@cache
def hands(dice, sides):
    """Each set of faces, and in how many orders it can fall."""
    return [
        (faces, factorial(dice) // prod(map(factorial, Counter(faces).values())))
        for faces in combinations_with_replacement(range(1, sides + 1), dice)
    ]


def run(battle, rule, replies):
    """Drive a rule until it ends or the replies run out. Gives what it wants, and its events."""
    table, events, replies = Table(battle), [], list(replies)
    generator, reply = rule(table), None
    while True:
        try:
            request = generator.send(reply)
        except StopIteration:
            return None, events
        if type(request) is Throw:
            if request.dice and not replies:
                return request, events
            reply = request.fixed + (replies.pop(0) if request.dice else ())
        elif isinstance(request, Decision):
            if not replies:
                return request, events
            reply = replies.pop(0)
        else:
            events.append(request)
            table.state, reply = RULEBOOK.apply(table.state, request), None


def fates(battle, rule, measure, given=(), choose=lambda offer: offer.declined):
    """The chance of each measure of the events, over every roll after the `given` replies."""
    tally, pending = Counter(), [(tuple(given), 1, 1)]
    while pending:
        replies, ways, out_of = pending.pop()
        request, events = run(battle, rule, replies)
        if request is None:
            tally[measure(events), out_of] += ways
        elif isinstance(request, Throw):
            every = out_of * request.sides**request.dice
            for faces, orders in hands(request.dice, request.sides):
                pending.append(((*replies, faces), ways * orders, every))
        else:
            pending.append(((*replies, choose(request)), ways, out_of))
    chances = Counter()
    for (outcome, out_of), ways in tally.items():
        chances[outcome] += Fraction(ways, out_of)
    assert sum(chances.values()) == 1
    return chances


def harm_to(victim):
    """Whether a figure was hit, the Wounds that it took, and whether it was Nixed."""

    def measure(events):
        hit, wounds, nixed = False, 0, False
        for event in events:
            kind = type(event)
            if kind is ev.Struck and event.target == victim:
                hit = hit or event.hits > 0
            elif kind is ev.Wounded and event.figure == victim:
                wounds += event.amount
            elif kind is ev.Nixed and event.figure == victim:
                nixed = True
        return hit, wounds, nixed

    return measure


def assert_agree(shown, guard, battle, rule, **how):
    real, wounds, capped = fates(battle, rule, harm_to(guard.target), **how), Counter(), Counter()
    for (_, amount, _), chance in real.items():
        wounds[amount] += chance
    for amount, chance in shown.wounds.items():
        capped[min(amount, guard.health)] += chance

    assert capped == wounds
    assert shown.hit == sum(chance for (hit, _, _), chance in real.items() if hit)
    assert shown.wound == 1 - wounds[0]
    assert shown.nix == sum(chance for (_, _, nixed), chance in real.items() if nixed)


def resolving(blow, moxie=0):
    return lambda table: striking.strike(table, blow, moxie)


@pytest.mark.parametrize(
    ("drawing", "name", "moxie", "own", "theirs"),
    [
        ("A...b", "shotgun", 0, {}, {"armor": 1, "health": 3}),
        ("A..@b", "shotgun", 1, {}, {"agility": 9}),
        ("A..%b", "revolver", 0, {"aim": 2}, {"armor": 1, "wounds": 1}),
        ("A...b", "tachyon_pistol", 2, {}, {"shield": 2}),
        ("A.....%b", "carbine", 3, {"boons": BISCUITS}, {"health": 3, "armor": 1}),
        ("A......b", "carbine", 0, {}, {"stunned": True, "armor": 1}),
        ("A...b", "sniper_rifle", 0, {"aim": 1}, {}),
        (f"A{gap(12)}b", "sniper_rifle", 0, {"aim": 12}, {"agility": 12}),
        (f"A{gap(12)}b", "sniper_rifle", 1, {}, {"boons": BISCUITS, "health": 4}),
        ("AbB", "graphene_knife", 0, {}, {"armor": 1, "shield": 1, "boons": BISCUITS}),
        ("Ab", "frontier_blade", 0, {"fight": 2}, {"health": 3}),
        ("Ab", "frontier_blade", 2, {}, {"armor": 2}),
        ("Ab", "fisticuffs", 0, {}, {"armor": 1}),
    ],
)
def test_the_odds_of_an_attack_are_exact(drawing, name, moxie, own, theirs):
    carried = [] if name == "fisticuffs" else [name]
    scene = Scene(drawing, A=pioneer(*carried, moxie=moxie, **own), b=hostile(**theirs))
    blow = strike(scene, name)

    assert_agree(odds.odds(blow, moxie), blow.guard, scene.battle, resolving(blow, moxie))


def test_the_odds_with_triggers_that_fire_even_on_a_miss_are_exact():
    scene = armed("Ab", f"dice = 2, triggers = [{EACH}, {ONCE}]", b=hostile(health=4, armor=1))
    blow = strike(scene, "arm")

    assert_agree(odds.odds(blow), blow.guard, scene.battle, resolving(blow))


@pytest.mark.parametrize(
    ("fields", "moxie", "stunned"),
    [
        ("dice = 1, lethal = 2", 0, False),
        (f"dice = 2, triggers = [{ONCE}]", 1, False),
        (f"dice = 2, triggers = [{EACH}]", 0, True),
    ],
)
def test_the_odds_with_a_tenacious_reroll_are_exact(fields, moxie, stunned):
    dogged = pioneer("arm", abilities=["tenacious"], moxie=moxie + 1)
    scene = armed("Ab", fields, A=dogged, b=hostile(stunned=stunned, health=3))
    blow = strike(scene, "arm")
    shown, rule = odds.odds(blow, moxie, reroll=True), resolving(blow, moxie)

    assert_agree(shown, blow.guard, scene.battle, rule, choose=lambda offer: Accept())


def test_the_odds_for_each_figure_under_a_template_are_exact():
    scene = armed("A.B.%b", 'max_range = 4, dice = 1, lethal = 2, pattern = "beam"')
    blows = strikes(scene, "arm")

    def rule(table):
        return attacking.attack(table, "A", "arm", "b")

    assert len(blows) == 2
    for blow in blows:
        assert_agree(odds.odds(blow), blow.guard, scene.battle, rule)


@pytest.mark.parametrize("theirs", [{"agility": 7}, {"stunned": True, "shield": 1}])
def test_the_odds_of_a_blast_are_exact(theirs):
    scene = Scene("A.....%b", A=pioneer("frag_grenade"), b=hostile(health=3, **theirs))
    (blow,) = blasts.blast_strikes(scene.battle, Grenade("A", "frag_grenade", Cell(5, 0)))

    assert_agree(odds.odds(blow), blow.guard, scene.battle, resolving(blow))


@pytest.mark.parametrize(
    ("drawing", "dice", "moxie", "stunned"),
    [("A.B..b", 2, 0, True), ("A.%B.b", 3, 2, True), ("A...bBc", 1, 0, False)],
)
def test_the_odds_for_those_at_risk_from_misses_are_exact(drawing, dice, moxie, stunned):
    fields = f"max_range = 12, dice = {dice}, lethal = 2"
    parts = {"B": pioneer(armor=1), "b": hostile(stunned=stunned)}
    scene = armed(drawing, fields, A=pioneer("arm", moxie=moxie), **parts)
    blow = strike(scene, "arm")

    assert blow.bystanders
    for guard in blow.bystanders:
        shown = odds.bystander_odds(blow, guard, moxie)
        assert_agree(shown, guard, scene.battle, resolving(blow, moxie))


def test_the_record_of_an_attack_keeps_the_odds_that_were_shown():
    scene = Scene("A...b", A=pioneer("revolver", moxie=1))
    blow = strike(scene, "revolver")

    (record,) = only(run(scene.battle, resolving(blow, 1), ())[1], ev.Attacked)

    assert (record.hit, record.wound, record.nix) == odds.odds(blow, 1)[:3]


def assert_offer_is_exact(scene, rule, seen, topic, victim, answers):
    offer, _ = run(scene.battle, rule, seen)

    def comes_off(events):
        return harm_to(victim)(events)[2] == (offer.stakes == "nix")

    real = {a: fates(scene.battle, rule, comes_off, (*seen, a))[True] for a in offer.chances}
    assert (offer.topic, len(real)) == (topic, answers)
    assert offer.chances == real


@pytest.mark.parametrize(
    ("fields", "faces", "own", "answers"),
    [
        ("dice = 2", (3, 5), {"moxie": 1, "wounds": 1}, 4),
        ("dice = 3", (1, 4, 12), {"moxie": 2, "boons": BISCUITS}, 6),
        (f"dice = 2, triggers = [{ONCE}]", (1, 9), {"moxie": 1}, 4),
        ("dice = 3", (2, 2, 9), {"stunned": True}, 2),
    ],
)
def test_the_chances_of_surviving_in_a_defence_offer_are_exact(fields, faces, own, answers):
    scene = raid("A...r", f"max_range = 12, {fields}", frak=1, A=pioneer(**own))
    rule = resolving(strike(scene, "arm", "A", "r"))

    assert_offer_is_exact(scene, rule, [faces], "defence", "A", answers)


def test_the_chances_of_surviving_a_blast_with_moxie_are_exact():
    scene = Scene("A.", A=pioneer("frag_grenade", moxie=2))
    (blow,) = blasts.blast_strikes(scene.battle, Grenade("A", "frag_grenade", Cell(1, 0)))

    assert_offer_is_exact(scene, resolving(blow), [], "defence", "A", 3)


def test_a_partners_frak_offer_counts_the_moxie_already_put_on_the_dodge():
    scene = raid("B.A...r", frak=1, A=pioneer(moxie=1, wounds=1), B=pioneer(seat=1))
    rule = resolving(strike(scene, "arm", "A", "r"))

    assert_offer_is_exact(scene, rule, [(3, 5), Spend(moxie=1)], "frak", "A", 2)


@pytest.mark.parametrize("dodge", [(1, 2, 9), (2, 3, 4), (4, 12, 12)])
def test_the_chances_of_a_nix_in_a_frak_offer_on_a_dodge_are_exact(dodge):
    scene = Scene("Ab", frak=1, A=pioneer("frontier_blade"), b=hostile(health=3))
    rule = resolving(strike(scene, "frontier_blade"))

    assert_offer_is_exact(scene, rule, [(2, 4, 4), dodge], "frak", "b", 2)


def test_the_chances_in_a_frak_offer_on_a_hostile_firing_at_its_own_side_are_exact():
    scene = raid("A..b..r", 'max_range = 12, dice = 2, pattern = "beam"', frak=1)
    rule = resolving(strikes(scene, "arm", "A", "r")[0])

    assert_offer_is_exact(scene, rule, [(1, 9)], "frak", "b", 2)


def test_the_chances_in_a_frak_offer_on_a_single_check_are_exact():
    scene = Scene("A..b", frak=1)

    def rule(table):
        grit = check(table.state, table.state.figures["b"], "grit")
        if not (yield from checks.passes(table, "b", grit, "grit")):
            yield ev.Stunned("b")

    def fails(events):
        return ev.Stunned("b") in events

    offer, _ = run(scene.battle, rule, [(3,)])

    assert offer.chances == {
        answer: fates(scene.battle, rule, fails, [(3,), answer])[True]
        for answer in (Spend(), Spend(frak=True))
    }


def test_the_chances_of_a_nix_in_a_reroll_offer_are_exact():
    scene = Scene("Ab", A=pioneer("frontier_blade", abilities=["tenacious"], moxie=1))
    rule = resolving(strike(scene, "frontier_blade"))

    assert_offer_is_exact(scene, rule, [(4, 9, 12)], "reroll", "b", 2)


def test_the_chances_of_a_nix_in_a_moxie_offer_are_exact():
    scene = Scene("A...b", A=pioneer("shotgun", moxie=2, aim=3))

    assert_offer_is_exact(scene, resolving(strike(scene, "shotgun"), None), [], "moxie", "b", 3)
