from collections import Counter

import pytest
from attrs import evolve

from content.convert import ConversionError
from engine.frontier import muster, recruiting
from engine.frontier.definitions.sheets import Marshal, Posse, Profile, Recruit
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Setup
from engine.kernel.dice import Stream
from tests.support.scene import content_with

RANKS = "veteran = { gain = { aim = 1 }, cost = 30 }\nelite = { gain = { health = 1 }, cost = 50 }"
STANDARD = [f"d{number}" for number in range(12)]
HANDS = "".join(f'[deputy.{name}]\nname = "{name}"\n{RANKS}\n' for name in STANDARD)
HANDS += """
[deputy.tinker]
name = "Tinker"
grade = "specialized"
cost = 100
familiars = ["wasp"]

[deputy.judge]
name = "Judge"
grade = "legend"

[familiar.wasp]
name = "Wasp"
"""
TRAINING = ("badge", "hide", "crack_shot", "spry", "true_grit")
MARSHAL = Marshal(
    name="Marshal",
    training=TRAINING,
    perks=("lucky",),
    weapons=("revolver", "frag_grenade"),
    gear=("moxie_brew",),
)


@pytest.fixture(scope="module")
def content():
    content = content_with(HANDS)
    hands = (*STANDARD, "tinker", "judge")
    return evolve(content, deputy={name: content.deputy[name] for name in hands})


def posse(deputies="d0 d1 d2 d3 d4 d5", **marshal):
    """A `+` is a rank."""
    ranks = ("regular", "veteran", "elite")
    recruits = (
        Recruit(name=each, discipline=each.rstrip("+"), rank=ranks[each.count("+")])
        for each in deputies.split()
    )
    return Posse(name="Posse", marshal=evolve(MARSHAL, **marshal), deputies=tuple(recruits))


def mustered(content, *posses, seed=0):
    setup = Setup(seed=seed, adventure="scene", setting="scene", posses=posses, groups=())
    return list(muster.sheets(content, setup))


def test_an_ordinary_pioneer_has_the_base_profile():
    skills = {"aim": 6, "fight": 6, "agility": 6, "grit": 6}

    assert Profile() == Profile(moxie=0, speed=4, armor=0, shield=0, health=2, **skills)


@pytest.mark.parametrize(
    ("training", "profile"),
    [
        ("nerve crack_shot scrapper aramid", Profile(moxie=2, aim=8, fight=7, armor=1, speed=3)),
        ("hide bruiser spry steinmez", Profile(1, health=3, fight=8, agility=7, shield=1, aim=5)),
        ("hide eel fair_shot true_grit", Profile(moxie=1, health=3, agility=8, aim=7, grit=7)),
    ],
)
def test_a_marshal_is_a_pioneer_with_one_option_from_each_step(content, training, profile):
    trained = posse(training=("badge", *training.split()))

    assert recruiting.faults(content, trained, 0) == []
    assert mustered(content, trained)[0].profile == profile


@pytest.mark.parametrize(
    ("marshal", "fault"),
    [
        ({"training": TRAINING[:-1]}, "each step"),
        ({"training": (*TRAINING, "aramid")}, "each step"),
        ({"training": ("badge", "hide", "crack_shot", "fair_shot", "aramid")}, "Aim only once"),
        ({"perks": ("lucky", "feral")}, "one starting Perk"),
        ({"weapons": ("revolver", "rifle")}, "one primary"),
        ({"weapons": ("revolver",), "gear": ("moxie_brew",) * 2}, "must differ"),
    ],
)
def test_a_marshal_who_breaks_the_steps_is_refused(content, marshal, fault):
    (found,) = recruiting.faults(content, posse(**marshal), 0)

    assert fault in found


def test_a_marshal_may_drop_the_perk_or_roll_for_it(content):
    stream = Stream(b"key", "perks")

    rolled = {recruiting.rolled_perk(content, MARSHAL, stream).perks for _ in range(80)}

    assert rolled == {(perk,) for perk in recruiting.tagged(content.perk, "starting")}
    assert recruiting.faults(content, posse(perks=()), 0) == []


def test_no_marshal_holds_more_than_three_perks():
    def marshal(perks):
        toml = f'name = "P"\ndeputies = []\nmarshal = {{ name = "M", training = [], {perks} }}'
        return content_with(f"[posse.p]\n{toml}").posse["p"].marshal

    assert len(marshal('perks = ["lucky", "feral", "fleet"]').perks) == 3
    with pytest.raises(ConversionError):
        marshal('perks = ["lucky", "feral", "fleet", "vigilant"]')


@pytest.mark.parametrize(
    ("deputies", "rep", "fault"),
    [
        ("d0+ d0+ d1 d1 d2 d2", 0, ""),
        ("d0 d1 d2 d3 d4", 0, "6 Deputies"),
        ("d0 d0 d0 d1 d2 d3", 100, "share a discipline"),
        ("d0+ d1+ d2+ d3 d4 d5", 9, "costs 30 Coin"),
        ("d0+ d1+ d2+ d3 d4 d5", 10, ""),
        ("d0++ d1+ d2 d3 d4 d5", 10, ""),
        ("tinker d1 d2 d3 d4 d5", 19, "costs 100 Coin, and Rep 19 gives 50"),
        ("tinker d1 d2 d3 d4 d5", 20, ""),
        ("judge d1 d2 d3 d4 d5", 100, "Living Legend"),
    ],
)
def test_six_deputies_and_two_veterans_are_free_and_rep_buys_the_rest(
    content, deputies, rep, fault
):
    found = recruiting.faults(content, posse(deputies), rep)

    assert [fault in each for each in found] == ([True] if fault else [])


def test_each_rank_adds_to_the_one_below(content):
    profiles = [sheet.profile for sheet in mustered(content, posse("d0 d0+ d0++"))[1:]]

    assert profiles == [Profile(), Profile(aim=7), Profile(aim=7, health=3)]


def test_rolled_deputies_come_from_all_twelve_disciplines_and_never_three_alike(content):
    stream = Stream(b"key", "deputies")

    posses = [recruiting.rolled_deputies(content, posse(), stream) for _ in range(100)]

    assert {recruit.discipline for each in posses for recruit in each.deputies} == set(STANDARD)
    assert not any(recruiting.faults(content, each, 0) for each in posses)
    assert Counter(recruit.rank for recruit in posses[0].deputies) == {"veteran": 2, "regular": 4}


def test_a_ready_posse_spends_its_rep_on_ranks_without_overspending(content):
    assert recruiting.cost(content, recruiting.promoted(content, posse(), 40)) == 170


def test_seven_of_a_roster_of_twelve_ride_out(content):
    assert len(mustered(content, posse(" ".join(STANDARD[:11])))) == 7


def test_a_familiar_comes_with_its_handler_and_takes_no_place(content):
    sheets = mustered(content, posse("tinker d1 d2 d3 d4 d5"))

    assert [(sheet.entry, sheet.handler) for sheet in sheets[7:]] == [("wasp", sheets[1].id)]


def test_a_living_legend_takes_a_deputys_place_and_a_die_settles_who_has_a_contested_one(content):
    both, seats = posse("judge d1 d2 d3 d4 d5 d6"), set()

    for seed in range(12):
        sheets = mustered(content, both, both, seed=seed)
        (judge,) = (sheet for sheet in sheets if sheet.entry == "judge")
        assert Counter(sheet.seat for sheet in sheets) == {0: 7, 1: 7}
        seats.add(judge.seat)

    assert seats == {0, 1}


@pytest.mark.parametrize(
    ("toml", "problem"),
    [
        ('[familiar.f]\nname = "F"\nprofile = { moxie = 1 }', "no Moxie"),
        ('[weapon.w]\nname = "W"\ndice = 1\nleaves = "wall"', "may be standing"),
        (
            '[ability.a]\nname = "A"\nwhen = "used"\neffects = [{do="activate", becomes="floor"}]',
            "the prop stays",
        ),
    ],
)
def test_content_that_would_break_a_rule_of_the_field_is_refused(toml, problem):
    assert any(problem in each.message for each in RULEBOOK.problems(content_with(toml)))
