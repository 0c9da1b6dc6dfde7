"""Each upgrade, and each power that only a campaign uses, changes how the same dice turn out."""

import pytest

from engine.salvage.campaign import answers as say
from engine.salvage.campaign.state import Lot
from engine.salvage.queries import activating
from engine.skirmish.campaign.decisions import Nominate, Onward
from tests.engine.salvage.campaign.staging import (
    CAMPAIGN,
    RECRUIT,
    TROOPER,
    figures,
    hand,
    staged,
    then,
)
from tests.support.skirmishes import library

GOODS = Lot("trade_goods", 100)


def attempt(scene, *script):
    """Play as much of it as the rules allow."""
    for answer, *dice in script:
        if scene.game.decision and not scene.refusal(answer):
            scene.play(answer, *dice)
    return scene.side


def soldiers_alive(ship):
    scene = staged("survival", down=[TROOPER], soldiers=["trooper", "medic"], ship=ship)
    scene.play(1)
    return len(attempt(scene, (Nominate(TROOPER), 9)).hands)


def upkeep_paid(ship=(), powers=("armoury",)):
    suits = ["armoured_trooper"] * 2
    scene = staged("powers_before", captain={"powers": powers}, soldiers=suits, ship=ship)
    scene.play(*[20] * len(powers))
    attempt(scene, (say.Waive(2),), (say.Waive(3),))
    return 500 - then(scene, "muster").finish(Onward()).credits


def faces_that_work(power):
    def on_the_board(ship):
        scene = staged("powers_before", captain={"powers": (power,)}, ship=ship)
        scene.finish()
        _, _, content, setup = CAMPAIGN.engagement(scene.game.state)
        battle = CAMPAIGN.battles.start(content, setup)
        return 20 * activating.activation_chance(
            activating.activation(battle, battle.force(0)[0], power)
        )

    return on_the_board


def in_port_after(face, powers, **side):
    scene = staged("powers_after", captain={"powers": powers}, **side)
    scene.finish(*[face] * len(powers))
    return then(scene, "port")


def price_of_goods(ship=(), powers=()):
    scene = in_port_after(20, powers, ship=ship, stores=(GOODS,), credits=0)
    scene.play()
    return attempt(scene, (say.Sell(GOODS, haggling=True),), (say.Sell(GOODS),)).credits


def snipers_aboard(ship):
    scene = staged("port", soldiers=(), ship=ship, credits=900)
    scene.play()
    return len(attempt(scene, *[(say.Hire("sniper"),)] * 8).hands)


def free_robots(ship=(), powers=("create_robot",), face=15):
    scene = in_port_after(face, powers, ship=ship, soldiers=(), credits=0)
    scene.play()
    return len(attempt(scene, *[(say.Hire("sniper", robot=True, created=True),)] * 2).hands)


def troopers_conditions(ship):
    scene = staged("muster", ship=ship)
    scene.play()
    attempt(scene, (say.Issue(TROOPER, "weapon_locker"),))
    return [each.id for each in figures(scene)[TROOPER].conditions]


def robots_conditions(powers):
    soldiers = ["trooper", hand("recruit", robot=True)]
    scene = staged("powers_before", captain={"powers": powers}, soldiers=soldiers)
    scene.play(*[20] * len(powers))
    attempt(scene, (say.Bestow(RECRUIT, "rewired_arms"),))
    return [each.id for each in figures(scene)[RECRUIT].conditions]


# Each has its price, a situation, and how that ends without it and with it.
UPGRADES = {
    "advanced_medical_suite": (500, soldiers_alive, 1, 2),
    "armament_workshop": (500, upkeep_paid, 50, 0),
    "communications_array": (300, faces_that_work("bribe"), 5, 7),
    "external_cargo_pods": (300, price_of_goods, 100, 120),
    "extra_quarters": (1000, snipers_aboard, 4, 5),
    "meditation_chamber": (400, faces_that_work("mystic_trance"), 11, 13),
    "robotics_workshop": (650, free_robots, 0, 1),
    "weapon_locker": (600, troopers_conditions, [], ["tuned_gun"]),
}
POWERS = {
    "armoury": (upkeep_paid, 100, 50),
    "create_robot": (lambda powers: free_robots(powers=powers, face=16), 0, 1),
    "haggle": (price_of_goods, 100, 120),
    "rewire_robot": (robots_conditions, [], ["rewired_arms"]),
}


def test_the_tables_leave_nothing_out():
    content = library("salvage").content

    assert {name: each.cost for name, each in content.upgrade.items()} == {
        name: price for name, (price, *_) in UPGRADES.items()
    }
    assert {name for name, each in content.power.items() if each.service} == {*POWERS}


@pytest.mark.parametrize("name", UPGRADES)
def test_each_upgrade_changes_an_outcome(name):
    _, situation, without, with_it = UPGRADES[name]

    assert (situation(ship=()), situation(ship=(name,))) == (without, with_it)


@pytest.mark.parametrize("name", POWERS)
def test_each_power_between_games_changes_an_outcome(name):
    situation, without, with_it = POWERS[name]

    assert (situation(powers=()), situation(powers=(name,))) == (without, with_it)


def test_two_hagglers_still_improve_only_one_sale():
    haggler = {"powers": ("haggle",)}
    side = staged("powers_after", captain=haggler, mate=haggler).finish(20, 20)

    assert (side.haggles, side.activations) == (1, 2)
