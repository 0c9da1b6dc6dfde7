import pytest
from attrs import evolve

from engine.salvage import crews, mustering
from engine.salvage.definitions.crews import Hand
from engine.salvage.queries import stats
from tests.engine.salvage.staging import content

STATS = ("move", "fight", "shoot", "armour", "will", "health")


def crew(**changes):
    return evolve(content().crew["last_company"], **changes)


def faults(captain=None, hands=None, **changes):
    whole = crew(captain=evolve(crew().captain, **(captain or {})), **changes)
    soldiers = whole.soldiers if hands is None else tuple(hands)
    return " ".join(crews.faults(content(), evolve(whole, soldiers=soldiers)))


def hand(kind, **more):
    return Hand(name="Hand", soldier=kind, **more)


def line_of(figure):
    return tuple(stats.value(figure, stat) for stat in STATS)


def test_the_catalogues_are_the_size_of_the_book_s():
    tables = [each.table for each in content().gear.values() for _ in range(each.weight)]
    found = ("advanced_weapon", "technology_1", "technology_2", "artefact")

    assert [len(getattr(content(), k)) for k in ("background", "soldier", "power", "injury")] == [
        8,
        17,
        52,
        9,
    ]
    assert [tables.count(name) for name in found] == [40] * 4
    assert sum(each.interference for each in content().power.values()) == 10
    assert sum(each.weight for each in content().injury.values()) == 20
    assert sum(each.weight for each in content().scenario.values()) == 20


def test_there_is_a_legal_ready_crew_for_each_background():
    ready = content().crew.values()

    assert {each.captain.background for each in ready} == set(content().background)
    assert not [fault for each in ready for fault in crews.faults(content(), each)]


def test_every_soldier_and_creature_has_its_printed_stats_with_its_kit_on():
    figures = [
        (s, mustering.member(content(), hand(n), 0, 2)) for n, s in content().soldier.items()
    ]
    figures += [
        (c, mustering.creature(content(), n, "x1", -1)) for n, c in content().creature.items()
    ]

    for sheet, figure in figures:
        assert line_of(figure) == tuple(getattr(sheet, stat) for stat in STATS), sheet.name


def test_officers_add_their_background_and_their_picks():
    assert tuple(crews.stats(content(), crew().captain, True).values()) == (6, 4, 3, 9, 3, 17)
    assert tuple(crews.stats(content(), crew().first_mate, False).values()) == (7, 3, 2, 9, 2, 15)


def test_a_power_is_harder_outside_the_core_and_for_a_first_mate():
    captain = crews.activations(content(), crew().captain, True)
    mate = crews.activations(
        content(), evolve(crew().first_mate, learnt=("command", "heal")), False
    )

    assert (captain["command"], captain["heal"], captain["energy_shield"]) == (10, 12, 9)
    assert (mate["armoury"], mate["regenerate"], mate["command"], mate["heal"]) == (12, 12, 10, 12)


def test_no_number_is_lowered_below_four():
    practised = evolve(crew().captain, lowered=("command",) * 9)

    assert crews.activations(content(), practised, True)["command"] == 4


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"hands": [hand("medic")] * 5}, "cost 500cr"),
        ({"hands": [hand("armoured_trooper")] * 2 + [hand("hacker")]}, "cost 420cr"),
        ({"hands": [hand("commando")] * 5}, "5 specialists"),
        ({"hands": [hand("recruit")] * 9}, "9 soldiers"),
        ({"hands": [hand("recruit", trade="shotgun")]}, "only a carbine"),
        ({"hands": [hand("recruit", gear=("deck",))]}, "for finds"),
        ({"hands": [hand("recruit", gear=("heavy_carbine",))]}, "nothing that the Heavy Carbine"),
        ({"hands": [hand("recruit", gear=("hardsuit", "swiftsuit"))]}, "one gear slot"),
        ({"hands": [hand("recruit", gear=("data_worm",))]}, "only an officer"),
        ({"hands": [hand("guard_dog", gear=("hardsuit",))]}, "an animal"),
        ({"captain": {"picks": ("move", "shoot")}}, "pick 1"),
        ({"captain": {"powers": ("command", "heal")}}, "5 different powers"),
        ({"captain": {"powers": ("command", "fortune", "heal", "lift", "pull")}}, "3 or 4 powers"),
        ({"captain": {"lowered": ("command", "command")}}, "2 different powers 1 easier"),
        ({"captain": {"gear": ("rapid_fire", "carbine", "shotgun")}}, "7 slots"),
        ({"captain": {"gear": ("light_armour", "heavy_armour")}}, "one suit"),
        ({"captain": {"gear": ("shield", "carbine")}}, "a shield"),
        ({"captain": {"gear": ("data_worm", "data_worm")}}, "only one Data Worm"),
        ({"captain": {"levels": 1}}, "only a campaign"),
    ],
)
def test_what_is_illegal_is_explained(given, reason):
    assert reason in faults(**given)


def test_a_seasoned_crew_is_free_of_a_new_crew_s_limits():
    grown = {"levels": 9, "gear": ("heavy_carbine",), "lowered": ("command",) * 4}

    assert not faults(grown, [hand("sniper", gear=("match_carbine",))] * 5, seasoned=True)


@pytest.mark.parametrize(
    ("gear", "slots"),
    [
        ("knife", 0),
        ("knife knife", 1),
        ("pain_masker", 1),
        ("pain_masker medic_kit", 1),
        ("pistol_belt pistol heavy_pistol", 1),
        ("folding_carbine", 1),
    ],
)
def test_some_gear_fills_no_slot(gear, slots):
    assert crews.slots_filled(content(), gear.split()) == slots


def test_a_soldier_s_find_or_trade_replaces_its_kit():
    kit = crews.kit(content(), hand("trooper", trade="shotgun", gear=("shielded_heavy_armour",)))

    assert sorted(kit) == ["knife", "shielded_heavy_armour", "shotgun"]


def test_health_is_halved_after_injuries_have_taken_theirs():
    injuries = ("never_quite_as_strong", "lingering_injury")
    hurt = evolve(crew().captain, injuries=injuries, untreated=True, halved=True)
    figure = mustering.member(content(), hurt, 0, 0)

    assert (figure.health, figure.lost_health) == ((17 - 1 - 3) // 2, 0)


@pytest.mark.parametrize("captain", [True, False])
def test_a_change_of_background_leaves_an_officer_legal(captain):
    for background in content().background:
        new = crews.drafted(content(), crew().captain, background, captain)

        assert not list(crews.officer_faults(content(), new, captain))
