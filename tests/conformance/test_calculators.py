"""`posse odds` gives what a real battle shows, and works alike in every rulebook."""

import shlex
from fractions import Fraction
from functools import cache
from importlib import import_module
from itertools import islice

import pytest

from engine import rulebooks
from engine.board.lines import crossed
from engine.board.matchups import Matchup, by_name
from engine.frontier.answers import Attack
from engine.frontier.queries import space
from engine.frontier.queries.sight import sight
from engine.kernel.decisions import NOBODY, RefusedError
from engine.skirmish.decisions import Orders
from tests.support.command_line import posse
from tests.support.skirmishes import SKIRMISHES, library, new_game, steps_of
from tui.frontier.previews import Previews
from tui.toolkit import text

UNGIVEN = {"moxie": 0, "down": False, "staggered": False}
PAIRS = {
    "frontier": ("ranger", "scornid"),
    "hexwar": ("starsapien_trooper", "vesper_dart"),
    "weirdos": ("bug_hunters.rookie", "bug_hunters.heavy"),
    "heroes": ("ninth_survey.tam", "leader"),
    "salvage": ("sniper", "trooper"),
}
ELSEWHERE = {
    *("unit_shield", "into_melee", "piling_on", "indirect_fire"),
    *("aim", "running", "moving", "charge", "obstacle", "down", "staggered"),
    *("aimed", "shock", "wounds", "prone", "outnumbered", "defending", "target_prone"),
    *("one_eyed_jack", "two_eyed_jack", "target_creeping", "target_helpless", "target_stuck"),
    *("hasty", "intervening", "stunned", "support", "wounded", "startled", "cleared_jam"),
    "loot",
}
"""The modifiers that come of other figures, of the ground, or of what has happened."""


@cache
def calculator(rules):
    module = import_module(f"tui.{rules}.calculator")
    return getattr(module, f"{rules.title()}Calculator")()


def report(rules, **asked):
    return calculator(rules).by_ids(library(rules).content, Matchup(**asked), UNGIVEN)


def odds(rules, *options):
    attacker, target = PAIRS[rules]
    return posse("odds", rules, "--attacker", attacker, "--target", target, *options)


def decisions(rules, seed, steps):
    game = new_game(rules, seed)
    for _ in islice(steps_of(game, "tactician", seed), steps):
        if game.decision:
            yield game.state, game.decision


def unit_id(rulebook, battle, figure):
    """None for a figure that is not on its force's list."""
    if rulebook.id == "hexwar":
        return next((k for k, unit in battle.content.unit.items() if unit == figure.unit), None)
    if figure.seat == NOBODY:
        return f"creature.{figure.kind}"
    force = battle.setup.forces[figure.seat]
    members = force.weirdos if rulebook.id == "weirdos" else force.members
    forces = getattr(battle.content, rulebook.force_kind)
    listed = by_name(next(name for name, each in forces.items() if each == force), members)
    return next((name for name, each in listed if each.name == figure.name), None)


def is_as_mustered(figure, start):
    """Whether it has its first kit, and has been given nothing."""
    first = start.figures.get(figure.id)
    return first and all(
        getattr(figure, part, None) == getattr(first, part, None) for part in ("kit", "sources")
    )


def cover_in(battle, rules):
    """The cover that some modifiers tell of, or None if it is not beside the target."""
    if terrain := rules & battle.content.terrain.keys():
        return terrain.pop() if "taking_cover" in rules else None
    return (
        "heavy"
        if "heavy_cover" in rules
        else "light"
        if rules & {"light_cover", "cover"}
        else "none"
    )


def previews(rules, seed):
    """Each attack on offer in a battle that a bare board can reproduce, and its odds."""
    rulebook, start = rulebooks.load(rules), new_game(rules, seed).state
    for _, decision in decisions(rules, seed, 160):
        verbs = decision.verbs() if isinstance(decision, Orders) else ()
        kinds = (verb for verb in verbs if verb.kind.tag in ("shoot", "fight", "melee"))
        for answer in (each for verb in kinds for each in decision.options(verb)):
            battle, melee = decision.battle, answer.tag != "shoot"
            own, other = battle.figures[answer.figure], battle.figures[answer.target]
            shown = rulebook.odds(battle, answer)
            if not shown or "friendly_fire" in shown.chances or getattr(answer, "mode", ""):
                continue
            named = {part.rule for check in shown.checks for part in check.modifiers}
            near = [f for f in battle.present if rulebook.distance(f.at, other.at) <= 1]
            near += battle.figures_in(crossed(own.at, other.at))
            asked = {
                "attacker": unit_id(rulebook, battle, own),
                "target": unit_id(rulebook, battle, other),
                "range": rulebook.distance(own.at, other.at),
                "cover": cover_in(battle, named),
            }
            alone = {each.id for each in near} <= {own.id, other.id}
            fresh = is_as_mustered(own, start) and is_as_mustered(other, start)
            fresh = fresh and own.health_left == start.figures[own.id].health_left
            fresh = fresh and not getattr(other, "down", False)
            # Side by side on a bare board they would be in combat, and could not shoot.
            alone = alone and (melee or rules != "salvage" or asked["range"] > 1)
            if all(asked.values()) and alone and fresh and not named & ELSEWHERE:
                weapon = getattr(answer, "weapon", None) or getattr(answer, "gun", None)
                health = other.health_left
                yield {**asked, "weapon": weapon, "melee": melee, "health": health}, shown


def frontier_previews(_, seed):
    """The same for the frontier, with the battle and the order in place of the odds."""
    for battle, decision in decisions("frontier", seed, 40):
        for answer in decision.answers() if battle.turn else ():
            if not isinstance(answer, Attack) or answer.second or answer.moxie:
                continue
            own, other = battle.figures[answer.figure], battle.figures[answer.target]
            line, weapon = sight(battle, own, other), own.weapons[answer.weapon]
            alone = line.why in ("", "cover") and len(space.brawl(battle, other)) == 1
            regular = not (own.is_marshal or own.boons) and own.sheet.rank == "regular"
            fresh = other in battle.hostiles and not (other.stunned or other.statuses)
            aimed = line.grade != "blocked" and not weapon.blast
            if alone and regular and fresh and aimed and other.sheet.part == "regular":
                asked = {
                    "attacker": own.sheet.entry,
                    "target": other.sheet.entry,
                    "weapon": answer.weapon,
                    "range": space.gap(own, other),
                    "cover": line.cover,
                    "health": other.health_left,
                }
                yield asked, (battle, answer)


def varied(source, rules):
    """A dozen different attacks or more from real battles, some of them at a target in cover."""
    cases = {}
    for asked, shown in (each for seed in range(1, 9) for each in source(rules, seed)):
        cases[tuple(asked.items())] = asked, shown
        if len(cases) >= 12 and any(each["cover"] != "none" for each, _ in cases.values()):
            return cases.values()
    raise AssertionError("Those battles had too few attacks to compare.")


@pytest.mark.parametrize("rules", SKIRMISHES)
def test_a_skirmishs_calculator_gives_the_odds_that_a_battle_previews(rules):
    for asked, shown in varied(previews, rules):
        found = report(rules, **asked)
        named = [tuple(each.modifiers) for each in found.workings]

        assert {name: found.chances[name] for name in shown.chances} == shown.chances, asked
        assert named[: len(shown.checks)] == [each.modifiers for each in shown.checks], asked


def test_the_frontiers_calculator_gives_the_odds_that_a_battle_previews():
    for asked, (battle, answer) in varied(frontier_previews, "frontier"):
        found = report("frontier", **asked)
        exact = rulebooks.load("frontier").chances(battle, answer)
        plan = Previews(battle, battle.figures[answer.figure], True, False).attack(answer)

        assert [*found.chances.values()] == [*exact.values()], asked
        assert all(each.text in text.plain(plan.lines[-1]) for each in found.workings[:2])


@pytest.mark.parametrize("rules", rulebooks.IDS)
def test_each_weapon_of_each_unit_is_priced_and_each_result_explained(rules):
    matchups = calculator(rules).matchups(library(rules).content, UNGIVEN)
    priced, refusals = 0, set()
    for name, unit in matchups.units.items():
        target = "medic" if name.startswith("hostile.") else PAIRS[rules][1]
        for weapon in matchups.arms(unit):
            try:
                _, found = matchups.settle(Matchup(attacker=name, target=target, weapon=weapon))
            except RefusedError as refusal:
                refusals.add((name, str(refusal)))
                continue
            written = calculator(rules).report(found, UNGIVEN).as_json()
            assert written["meanings"]
            assert all(0 <= Fraction(written[result]) <= 1 for result in written["meanings"])
            priced += 1
    expected = ("better than fists", "its best weapon", "It must charge", "no actions left")
    assert [each for each in refusals if not any(word in each[1] for word in expected)] == []
    assert priced >= len(matchups.units) // 2


@pytest.mark.parametrize("rules", rulebooks.IDS)
def test_the_examples_run_and_say_what_they_assume_in_text_and_json(rules):
    for example in calculator(rules).examples:
        words = shlex.split(example)[1:]
        written, said = posse(*words, "--json").json(), " ".join(posse(*words).out.split())

        assert written["assumes"]
        assert all(each in said for each in (*written["assumes"], *written["meanings"].values()))
        assert all(each["text"] in said for each in written["workings"])


@pytest.mark.parametrize("rules", rulebooks.IDS)
def test_cover_is_a_named_modifier_that_lowers_the_odds(rules):
    attacker, target = PAIRS[rules]
    bare, behind = (
        report(rules, attacker=attacker, target=target, cover=each) for each in ("none", "heavy")
    )
    harm = "hit" if rules != "frontier" else "wound"

    assert behind.chances[harm] < bare.chances[harm]
    assert "cover" in " ".join(each.text.lower() for each in behind.workings)
    assert not any("no difference" in each for each in behind.assumes)


@pytest.mark.parametrize(
    ("rules", "options", "refusal"),
    [
        ("hexwar", "--range 40", "Out of range: it is 40 tiles off, and the weapon reaches"),
        ("hexwar", "--cover tall_wall", "No line of sight"),
        ("hexwar", "--weapon rifle", "Trooper has only the weapon that is on its sheet."),
        ("hexwar", "--health 9", "Dart has only 2 Health."),
        ("salvage", "--range 25", "Out of range: it is 25 off, and the weapon reaches 24."),
        ("salvage", "--weapon carbine --range 1", "It is in combat."),
        ("salvage", "--weapon carbine --melee", "The Carbine is no use at arm's length."),
        ("salvage", "--weapon carbin", 'unknown weapon "carbin". Did you mean "carbine"?'),
        ("salvage", "--melee --cover light", "Cover needs a cell between them"),
        ("salvage", "--attack 3", "--attack is for bare numbers, and not for units."),
        ("weirdos", "--weapon flamer --lend --range 9", "Out of range: it is 9 cells off"),
        ("weirdos", "--melee --range 3", "No enemy is within its reach."),
        ("heroes", "--weapon shotgun --lend --range 40", "Out of range: it is 40 cells off"),
        ("heroes", "--cover hevy", 'unknown cover "hevy". Did you mean "heavy"?'),
        ("heroes", "--lend", "--lend needs a --weapon."),
        ("frontier", "--weapon shotgun", "Ranger has no such weapon. It has: rifle"),
        ("frontier", "--weapon frag_grenade --lend --range 40", "Out of range: 40"),
        ("frontier", "--moxie 6", "Moxie can set only 4 dice here."),
    ],
)
def test_an_illegal_attack_is_refused_with_the_reason(rules, options, refusal):
    outcome = odds(rules, *options.split())

    assert (outcome.status, outcome.out) == (2, "")
    assert refusal in outcome.err


@pytest.mark.parametrize(
    ("rules", "name", "message"),
    [
        ("frontier", "rangr", 'unknown unit "rangr". Did you mean "ranger"?'),
        ("frontier", "hostile.claim_jumper", "and Scornid are on the same side."),
        ("heroes", "ninth_survey.tom", 'Did you mean "ninth_survey.tam"?'),
        ("heroes", "ninth_survey", 'more than one unit. Say "crew.ninth_survey.captain_okoro", '),
        ("weirdos", "rookie", '"warband.bug_hunters.rookie" or "warband.bug_hunters_125.rookie"'),
        ("salvage", "guard_dog", "has no gun."),
    ],
)
def test_a_wrong_attacker_is_explained(rules, name, message):
    with pytest.raises(RefusedError) as refusal:
        report(rules, attacker=name, target=PAIRS[rules][1], range=5)

    assert message in str(refusal.value)


def test_what_is_left_out_is_chosen_and_stated():
    def settled(rules, **asked):
        return report(rules, target=PAIRS[rules][1], **asked)

    flame = settled("weirdos", attacker="bug_hunters.rookie", weapon="flamer", lend=True)
    assert (flame.matchup["range"], flame.matchup["lend"]) == (5, True)
    assert "The range is 5, since no --range was given." in flame.assumes
    assert settled("salvage", attacker="guard_dog").matchup["melee"]
    assert settled("heroes", attacker="regular", weapon="sword").matchup["melee"]
    assert "too near" not in settled("frontier", attacker="ranger").workings[0].text
    leaning = settled("heroes", attacker="ninth_survey.tam", range=2, cover="heavy")
    assert "That cover makes no difference to this attack." in leaning.assumes


def test_members_of_one_name_get_ids_of_their_own():
    group = library("hexwar").content.unit["vesper_dart"]

    assert [name for name, _ in by_name("f", [group] * 2)] == ["f.dart", "f.dart_2"]


@pytest.mark.parametrize("rules", rulebooks.IDS)
def test_the_list_has_each_unit_under_the_id_that_content_gives(rules):
    listed, content = posse("odds", rules, "--list", "--json").json(), library(rules).content

    assert any(name.endswith(PAIRS[rules][0]) for name in listed)
    for kind, entry, *_ in (name.split(".") for name in listed):
        assert entry in getattr(content, kind)
