"""The stats, traits, triggers and effects that reach into an attack."""

from fractions import Fraction

import pytest

from engine.frontier import events as ev
from engine.frontier.answers import Attack, Lob
from engine.frontier.queries import attacks, blasts, odds
from engine.frontier.state import Grenade
from tests.support.combat import ability, armed, named, raid, strike, victims, weapon
from tests.support.scene import hostile, only, pioneer, rolls

GUN = 'max_range = 6, dice = 2, tags = ["pistol"]'
BOMB = 'max_range = 6, dice = 1, blast = 1, pattern = "grenade", limit = 1'
SHOOT = Attack("A", "arm", "b")
MOXIE = 'effects = [{ do = "gain_moxie" }]'


def gifted(drawing, fields, arm=GUN, toml="", **more):
    """A scene in which A has a weapon called `arm` and an ability called `gift`."""
    gunhand = pioneer("arm", abilities=["gift"], health=6)
    return armed(drawing, arm, toml=ability("gift", fields) + toml, A=gunhand, **more)


def boost(stat, by=1):
    return f'when = "always", effects = [{{ do = "boost", stat = "{stat}", by = {by} }}]'


def grant(trait):
    return f'when = "always", effects = [{{ do = "grant", trait = "{trait}" }}]'


def uses(events):
    return [(event.figure, event.target) for event in only(events, ev.AbilityUsed)]


def at_risk(scene):
    return [guard.target for guard in strike(scene, "arm").bystanders]


@pytest.mark.parametrize(
    ("keys", "lethal"),
    [
        ('manner = ["ranged"]', 2),
        ('manner = ["brawl", "stray"]', 1),
        ('pattern = ["single"], tagged = "pistol"', 2),
        ('pattern = ["cone"]', 1),
        ('tagged = "rifle"', 1),
    ],
)
def test_a_boost_can_be_for_one_kind_of_attack(keys, lethal):
    scene = gifted("A..b", f'{boost("lethal")}, if = [{{ test = "attack", {keys} }}]')
    assert strike(scene, "arm").guard.lethal == lethal


@pytest.mark.parametrize(("manner", "moxie"), [("ranged", [1]), ("blast", [])])
def test_a_trigger_can_test_the_attack_under_way(manner, moxie):
    test = f'if = [{{ test = "attack", manner = ["{manner}"] }}]'
    scene = gifted("A..b", f'when = "nixes", {test}, {MOXIE}', b=hostile(health=1))
    events = scene.play(SHOOT, rolls("aim", 1, 12), rolls("dodge", 12))
    assert [e.by for e in only(events, ev.MoxieChanged) if e.reason == "gift"] == moxie


def test_piercing_takes_off_no_more_than_there_is():
    scene = gifted("A..b", boost("piercing", 3), b=hostile(armor=2, shield=1))
    assert named(strike(scene, "arm").guard.soak) == {"armor": 2, "shield": 1, "gift": -2}


def test_ignoring_cover_leaves_armor():
    scene = gifted("A...%b", grant("ignores_cover"), b=hostile(armor=1))
    assert named(strike(scene, "arm").guard.soak) == {"armor": 1, "light_cover": 1, "gift": -1}


@pytest.mark.parametrize(("by", "too_far"), [(1, True), (2, False)])
def test_range_moves_the_penalty_for_a_long_shot(by, too_far):
    scene = gifted("A.......b", boost("range", by))
    assert ("over_range" in strike(scene, "arm").rules) is too_far


def test_seeking_strays_hit_the_nearest_hostile_instead_of_a_friend():
    scene = gifted("A.B.b\n.....\n....c\n....d", grant("seeking_strays"))
    shot = strike(scene, "arm")
    assert odds.bystander_odds(shot, *shot.bystanders).hit == 1 - shot.check.chance**2

    events = scene.play(SHOOT, rolls("aim", 12, 12), rolls("dodge", 1, 1))
    assert [(e.target, e.cause) for e in only(events, ev.Attacked)] == [("b", ""), ("c", "gift")]


@pytest.mark.parametrize("trait", ["safe_strays", "seeking_strays"])
def test_a_friend_in_the_line_of_fire_can_be_safe(trait):
    assert at_risk(gifted("A.B.b", boost("lethal"))) == ["B"]
    assert at_risk(gifted("A.B.b", grant(trait))) == []


@pytest.mark.parametrize(("reach", "hit"), [(1, []), (2, ["c"])])
def test_misses_stray_to_an_enemy_within_the_stray_range(reach, hit):
    assert at_risk(gifted("A...b\n.....\n....c", boost("stray_range", reach))) == hit


@pytest.mark.parametrize(
    ("keys", "faces", "times"),
    [
        ("faces = [12]", (12, 12), 1),
        ("faces = [12], each = true", (12, 12), 2),
        ('faces = [12], each = true, limit = { per = "round" }', (12, 12), 1),
        ("faces = [12]", (11, 11), 0),
    ],
)
def test_a_face_gives_moxie(keys, faces, times):
    scene = gifted("A..b", f'when = "die_shows", {keys}, {MOXIE}')
    assert uses(scene.play(SHOOT, rolls("aim", *faces))) == [("A", "b")] * times


def test_wounds_on_a_face_are_in_the_odds():
    wound = 'effects = [{ do = "wound", who = "target" }]'
    fields = f'when = "die_shows", faces = [12], each = true, {wound}'
    shot = strike(gifted("A..b", fields, b=hostile(armor=6, health=2)), "arm")
    assert odds.odds(shot).wound == shot.on_faces[0].chance(2) == Fraction(23, 144)
    assert odds.odds(shot).nix == Fraction(1, 144)
    assert [odds.odds_from(shot, (12, other)).nix for other in (11, 12)] == [0, 1]


@pytest.mark.parametrize(
    ("when", "dice", "fired"),
    [
        ("misses", [rolls("aim", 12, 12)], True),
        ("misses", [rolls("aim", 1, 12), rolls("dodge", 1)], False),
        ("wounds", [rolls("aim", 1, 12), rolls("dodge", 1)], False),
        ("wounds", [rolls("aim", 1, 12), rolls("dodge", 12)], True),
    ],
)
def test_triggers_for_how_a_roll_went(when, dice, fired):
    scene = gifted("A..b", f'when = "{when}", {MOXIE}')
    assert uses(scene.play(SHOOT, *dice)) == ([("A", "b")] if fired else [])


def test_a_dodge_can_be_answered_with_automatic_hits():
    riposte = 'when = "dodges", effects = [{ do = "hit", who = "target", weapon = "chip" }]'
    toml = ability("riposte", riposte) + weapon("chip", "dice = 1, lethal = 2")
    scene = gifted("A..b", boost("speed"), toml=toml, b=hostile(abilities=["riposte"]))
    events = scene.play(SHOOT, rolls("aim", 1, 12), rolls("dodge", 1), rolls("dodge", 12))
    assert [(e.figure, e.amount, e.by) for e in only(events, ev.Wounded)] == [("A", 2, "b")]


def test_a_stray_shot_is_a_trigger():
    scene = gifted("A.B.b", f'when = "strays", {MOXIE}')
    events = scene.play(SHOOT, rolls("aim", 12, 12), rolls("dodge", 1, 1))
    assert uses(events) == [("A", "B")]


@pytest.mark.parametrize(
    ("gift", "caught"),
    [
        (boost("dice"), {"b": 1, "B": 1}),
        (boost("blast_dice", 2), {"b": 3, "B": 3}),
        (boost("blast"), {"b": 1, "B": 1, "c": 1}),
        (grant("safe_blasts"), {"b": 1}),
    ],
)
def test_a_blast_takes_after_its_thrower(gift, caught):
    scene = gifted("A...Bb.c", gift, BOMB)
    strikes = blasts.blast_strikes(scene.battle, Grenade("A", "arm", scene["b"].at))
    assert {each.guard.target: each.dice for each in strikes} == caught


def test_a_short_fuse_goes_off_at_once_and_sets_off_the_triggers_of_a_blast():
    names = ["blasts", "blasted", "detonates"]
    toml = "".join(ability(name, f'when = "{name}", {MOXIE}') for name in names)
    scene = armed(
        "A...b",
        BOMB,
        toml=toml + ability("gift", grant("short_fuse")),
        A=pioneer("arm", abilities=["gift", *names]),
        b=hostile(abilities=names),
    )
    events = scene.play(Lob("A", "arm", scene["b"].at), rolls("aim", 1), rolls("dodge", 1))
    assert (victims(events), scene.battle.grenades) == (["b"], ())
    assert uses(events) == [("A", "b"), ("b", "A"), ("A", "")]
    assert only(events, ev.Exploded)[0].rules == ("gift",)


def test_a_spare_use_comes_before_the_limit():
    scene = gifted("A...b", boost("uses"), BOMB)
    throw = Lob("A", "arm", scene["b"].at)
    assert only(scene.play(throw, rolls("aim", 1)), ev.SpareUsed)
    assert attacks.weapon_refusal(scene["A"], "arm") is None
    scene.play(throw, rolls("aim", 1))
    assert attacks.weapon_refusal(scene["A"], "arm") == "The arm is used up."


def test_an_attack_is_finished_by_a_hostile_that_changes_its_sheet_in_the_middle():
    change = 'when = "misses", effects = [{ do = "become", hostile = "scornid" }]'
    scene = raid(
        "r.A.B",
        'max_range = 12, dice = 1, pattern = "beam"',
        ability("change", change),
        r=hostile("raider", abilities=["change"]),
    )
    assert victims(scene.play(rolls("aim", 12), rolls("aim", 12))) == ["A", "B"]
