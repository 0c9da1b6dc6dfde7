"""The Pioneers' side of the built-in pack: what there is, and what it costs."""

from collections import Counter

import pytest
from attrs import evolve

from engine.frontier import muster, recruiting
from engine.frontier.definitions.effects import Grant
from engine.frontier.definitions.sheets import Recruit
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.dice import key_from_seed
from engine.kernel.game import Game, keyed_dice
from engine.kernel.playout import play_out, seated
from engine.kernel.rulebook import Options
from tests.support.invariants import StayingBot, check_battle
from tests.support.scene import library

DISCIPLINES = [
    *("berserker", "enforcer", "grenadier", "guardian", "infiltrator", "medic"),
    *("pistoleer", "ranger", "razer", "reaver", "scout", "sniper"),
]
BOOK_WEAPONS = [
    *("frontier_blade", "revolver", "dual_pistols", "tachyon_pistol", "shotgun", "carbine"),
    *("tachyon_carbine", "rifle", "sniper_rifle", "flamethrower", "graphene_knife", "frag_grenade"),
]
BOOK_GEAR = ["field_medkit", "hearty_biscuits", "moxie_brew", "pocket_crystals"]


@pytest.fixture(scope="module")
def content():
    return library().content


def priced(items):
    return {name: item for name, item in items.items() if item.cost}


def graded(content, grade):
    return {name: deputy for name, deputy in content.deputy.items() if deputy.grade == grade}


def flies(content, abilities):
    effects = (effect for name in abilities for effect in content.ability[name].effects)
    return any(isinstance(effect, Grant) and effect.trait == "flying" for effect in effects)


def test_the_disciplines_are_the_books_twelve_in_the_order_of_its_die(content):
    assert list(graded(content, "standard")) == DISCIPLINES


def test_of_six_specialized_deputies_one_flies_and_one_handles_a_drone(content):
    hired = graded(content, "specialized").values()

    assert len(hired) == 6
    assert any(flies(content, deputy.abilities) for deputy in hired)
    assert any(flies(content, content.familiar[f].abilities) for d in hired for f in d.familiars)


def test_the_wasteland_judge_is_one_of_four_legends(content):
    assert len(graded(content, "legend")) == 4
    assert "wasteland_judge" in graded(content, "legend")


def test_every_rank_is_better_and_dearer_and_elite_brings_an_ability(content):
    for name, deputy in content.deputy.items():
        profiles = {muster.deputy_profile(deputy, r) for r in ("regular", "veteran", "elite")}
        assert len(profiles) == 3, name
        assert 0 < deputy.veteran.cost < deputy.elite.cost, name
        assert deputy.elite.abilities, name
        assert deputy.cost, name


def test_there_are_six_starting_perks_and_twelve_to_earn(content):
    tags = Counter(perk.tags for perk in content.perk.values())

    assert tags == {("starting",): 6, ("earned",): 12}


def test_fifty_items_have_a_price_and_the_books_come_first(content):
    weapons, gear = list(priced(content.weapon)), list(priced(content.gear))

    assert len(weapons) + len(gear) == 50
    assert weapons[: len(BOOK_WEAPONS)] == BOOK_WEAPONS
    assert gear[: len(BOOK_GEAR)] == BOOK_GEAR


def test_a_new_marshal_picks_only_from_the_books_items(content):
    items = content.weapon | content.gear
    offered = recruiting.tagged(items, "primary") | recruiting.tagged(items, "support")

    assert offered.keys() == {*BOOK_WEAPONS, *BOOK_GEAR}


@pytest.mark.parametrize(
    "keyword",
    [
        *("blast", "delay", "leaves", "indirect", "reach", "reload", "split"),
        *("armor_piercing", "shield_phasing", "limit", "consumable"),
    ],
)
def test_some_weapon_for_sale_has_each_keyword(content, keyword):
    assert any(getattr(weapon, keyword) for weapon in priced(content.weapon).values())


def test_the_weapons_for_sale_cover_every_pattern_and_die_trigger(content):
    weapons = priced(content.weapon).values()

    assert {w.pattern for w in weapons} == {"single", "beam", "burst", "cone", "grenade", "missile"}
    assert {trigger.each for w in weapons for trigger in w.triggers} == {False, True}
    assert {w.actions for w in weapons} == {1, 2}
    assert any(w.lethal > 1 for w in weapons)


def test_no_two_weapons_differ_only_in_name_and_price(content):
    bare = [evolve(w, name="", text="", tags=(), cost=0) for w in priced(content.weapon).values()]

    assert len(set(bare)) == len(bare)


def test_a_deputy_carries_every_item_that_a_new_marshal_cannot_pick(content):
    carried = {name for d in content.deputy.values() for name in (*d.weapons, *d.gear)}

    assert priced(content.weapon | content.gear).keys() <= {*carried, *BOOK_WEAPONS, *BOOK_GEAR}


def test_no_deputy_carries_too_many_items_with_a_limit(content):
    for name, deputy in content.deputy.items():
        items = [content.weapon[w] for w in deputy.weapons] + [content.gear[g] for g in deputy.gear]
        assert sum(item.limit > 0 for item in items) <= recruiting.MOST_LIMITED_ITEMS, name


def test_a_familiars_weapons_are_not_for_sale(content):
    handled = {name for deputy in content.deputy.values() for name in deputy.familiars}

    assert not any(content.weapon[w].cost for f in handled for w in content.familiar[f].weapons)


def test_every_ability_is_explained_in_a_line_and_asks_only_when_it_costs(content):
    owners = [*content.deputy.values(), *content.gear.values()]
    owners += recruiting.tagged(content.perk, "earned").values()
    owners += [step for d in content.deputy.values() for step in (d.veteran, d.elite)]

    for ability in (content.ability[name] for owner in owners for name in owner.abilities):
        assert 0 < len(ability.text) <= 100, ability.name
        assert not ability.optional or ability.moxie or ability.limit, ability.name


def test_the_ready_posses_are_free_and_field_every_discipline_between_them(content):
    posses = content.posse.values()

    assert list(content.posse)[:2] == ["vegas_own", "okoros_strays"]
    assert [recruiting.faults(content, posse, 0) for posse in posses] == [[]] * 4
    assert {each.discipline for posse in posses for each in posse.deputies} == set(DISCIPLINES)


def test_a_ready_posse_spends_most_of_its_coin_on_ranks_at_rep_80(content):
    for posse in content.posse.values():
        assert 350 <= recruiting.cost(content, recruiting.promoted(content, posse, 80)) <= 400


@pytest.mark.parametrize("quarter", range(4))
def test_every_deputy_at_elite_rank_gets_through_a_random_game(content, quarter):
    names = list(content.deputy)[quarter::4]
    recruits = tuple(Recruit(name=name, discipline=name, rank="elite") for name in names)
    posse = evolve(content.posse["vegas_own"], deputies=recruits)
    setup = evolve(RULEBOOK.arrange(content, Options(quarter)), posses=(posse,))
    key = key_from_seed(quarter)
    game = Game(RULEBOOK, RULEBOOK.start(content, setup), keyed_dice(key))

    for _ in play_out(game, seated(StayingBot, key)):
        check_battle(game.state)

    assert game.state.outcome is not None
