"""What the check says to someone who has guessed, slipped or forgotten."""

from typing import get_args, get_origin

import pytest
from attrs import has

from content.reference.json_schema import words
from content.typed_data import bare, heads_family, keys_of
from engine.frontier.definitions.content import Content
from engine.kernel.spelling import likeliest
from tests.support import disk
from tests.support.checking import findings

STICK = '[weapon.stick]\nname = "Stick"\ndice = 2\n'


def test_a_likely_guess_gets_the_real_word(tmp_path):
    found = findings(
        tmp_path,
        """weapon.revolver = { damage = 2, range = 10 }
        hostile.claim_jumper.profile.hp = 3
        hostile.claim_jumper.engaged.instructions = [{ effects = [{ do = "move" }] }]
        ability.odd = { name = "Odd", when = "on_kill", effects = [{ do = "move" }] }
        enemy.rat.name = "Rat"
        """,
    )
    assert sorted(each.partition("Did you mean ")[2] for each in found) == [
        '"approach", "blitz" or "retreat"?',
        '"approach", "blitz", "retreat" or "take_move"?',
        '"health"?',
        '"hostile"?',
        '"lethal"?',
        '"max_range"?',
        '"nixes"?',
    ]


def inside(hint, seen):
    """Every key and word that can be written under a type."""
    kind = bare(hint)[0]
    if kind in seen:
        return set()
    seen.add(kind)
    if not has(kind):
        inner = get_args(kind) if get_origin(kind) and not words(kind) else ()
        return set(words(kind) or ()).union(*(inside(each, seen) for each in inner))
    parts = {**keys_of(kind), **(kind.variants if heads_family(kind) else {})}
    return set(parts).union(*(inside(each, seen) for each in parts.values()))


def test_every_guess_leads_to_a_word_that_exists():
    seen = set()
    known = inside(Content, seen)
    offered = {word for kind in seen if hasattr(kind, "guesses") for word in kind.guesses.by_word}
    assert len(offered) > 40
    assert offered <= known


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("damage", None), ("range", None), ("iam", "aim"), ("nmae", "name"), ("min", "min_range")],
)
def test_only_a_near_spelling_is_offered(typed, meant):
    assert likeliest(typed, ["name", "aim", "min_range"]) == meant


def test_a_poor_guess_lists_every_key(tmp_path):
    (found,) = findings(tmp_path, "weapon.revolver.noise = 2")
    assert "The choices are: actions, " in found
    assert found.endswith("triggers, weight.")


@pytest.mark.parametrize(
    ("parent", "keys"),
    [("revolvr", ["extends", "dice", "min_range"]), ("zzz", ["extends", "dice"])],
)
def test_a_fault_in_extends_hides_no_other_and_causes_none(tmp_path, parent, keys):
    found = findings(tmp_path, f'[weapon.x]\nextends = "{parent}"\ndice = "4"\nmin_range = 90')
    assert [each.split(": ")[1] for each in found] == [f"weapon.x.{key}" for key in keys]


@pytest.mark.parametrize("place", [0, -1])
def test_orders_that_share_a_face_are_named_at_the_line_that_the_mod_wrote(tmp_path, place):
    orders = disk.built_in().content.hostile["claim_jumper"].orders
    name, other = list(orders)[place], list(orders)[-1 - place]
    on = [*orders[name].on, orders[other].on[0]]
    (found,) = findings(tmp_path, f"[hostile.claim_jumper.orders.{name}]\non = {on}")
    assert found.startswith(f"2: hostile.claim_jumper.orders.{name}.on: two orders are on")
    assert f'"{name}"' in found
    assert f'"{other}"' in found


def test_an_id_of_another_kind_is_named_for_what_it_is(tmp_path):
    found = findings(
        tmp_path,
        """prop.egg.name = "Egg"
        terrain.nest = { extends = "red_rock", prop = "egg" }
        prop.coop = { name = "Coop", leaves = "egg" }
        gear.odd = { name = "Odd", abilities = ["revolver"] }
        gear.shotgun.remove = true
        """,
    )
    assert found == [
        '3: prop.coop.leaves: "egg" is a prop, not a terrain. Did you mean "nest"?',
        '4: gear.odd.abilities[1]: "revolver" is a weapon, not an ability',
        '5: gear.shotgun: "shotgun" is a weapon, not a gear',
    ]


@pytest.mark.parametrize(
    ("mod", "warning"),
    [
        (STICK, "1: weapon.stick: this can never turn up"),
        (STICK + 'tags = ["rare"]', "1: weapon.stick: this can never turn up"),
        (STICK + "cost = 5\nweight = 0", "1: weapon.stick: this can never turn up"),
        ('gear.odd = { name = "Odd", abilities = [] }', "1: gear.odd: this can never turn up"),
        ('perk.odd = { name = "Odd", abilities = [] }', "1: perk.odd: this can never turn up"),
        (STICK + 'tags = ["primry"]', '4: weapon.stick.tags[1]: nothing draws on the tag "primry"'),
        ('setting.x = { extends = "desert", complications = "desrt" }', "1: setting.x.complic"),
    ],
)
@pytest.mark.soak
def test_what_can_never_be_drawn_gets_a_warning(tmp_path, mod, warning):
    (found,) = findings(tmp_path, mod)
    assert found.startswith(warning)


@pytest.mark.parametrize(
    "mod",
    [
        STICK + 'cost = 5\ntags = ["wooden"]',
        STICK + 'tags = ["primary"]',
        STICK + '[deputy.kid]\nname = "Kid"\nweapons = ["stick"]',
        STICK + '[weapon.club]\nextends = "stick"\ncost = 5',
        "weapon.the_verdict.weight = 0",
    ],
)
def test_what_can_be_got_or_is_shelved_on_purpose_gets_none(tmp_path, mod):
    assert findings(tmp_path, mod) == []


def test_an_unknown_name_in_a_trail_event_is_reported(tmp_path):
    event = next(iter(disk.built_in().content.trail_event))

    (found,) = findings(tmp_path, f'trail_event.{event}.text = "{{name}} and {{deputy}} ride."')

    assert 'unknown placeholder "name"' in found
    assert "marshal" in found


def test_a_misspelt_kind_is_the_only_fault_and_not_what_uses_its_entries(tmp_path):
    mod = STICK.replace("weapon", "weapons") + '[deputy.scout]\nweapons = ["stick"]'

    (found,) = findings(tmp_path, mod)

    assert 'unknown kind "weapons"' in found


def test_a_misspelt_trigger_makes_no_effect_seem_idle(tmp_path):
    ability = 'name = "Odd", when = "on_hit", effects = [{ do = "stun", who = "target" }]'

    (found,) = findings(tmp_path, f"ability.odd = {{ {ability} }}")

    assert 'unknown trigger "on_hit"' in found
