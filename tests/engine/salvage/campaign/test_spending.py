"""The port, the ship, the powers that are used between games, and the fees before one."""

import pytest

from engine.kernel.dice import Stream
from engine.salvage.campaign import answers as say
from engine.salvage.campaign import events as ev
from engine.salvage.campaign.state import Lot, Wear
from engine.salvage.campaign.tactician import CampaignTactician
from engine.salvage.queries import activating
from engine.skirmish.campaign.decisions import Agree, Nominate, Onward
from tests.engine.salvage.campaign.staging import (
    CAMPAIGN,
    CAPTAIN,
    MATE,
    RECRUIT,
    TROOPER,
    figures,
    gear,
    hand,
    next_time,
    staged,
    then,
    with_games_left,
)
from tests.support.quick_campaigns import QuickCampaign
from tests.support.script import only

GOODS = Lot("trade_goods", 75)


def knowing(*powers):
    return {"powers": powers}


def conditions(figure):
    return [each.id for each in figure.conditions]


def test_a_crew_starts_with_what_is_left_of_its_budget_after_hiring():
    run = staged("port").game.state
    hires = sum(run.content.soldier[each.soldier].cost for each in run.sides[1].force.soldiers)

    assert run.sides[1].credits == 400 - hires


def test_hiring_keeps_to_eight_soldiers_and_four_specialists_or_five_with_quarters():
    snipers, hire = ["sniper"] * 4, say.Hire("commando", robot=True)
    roomy = staged("port", soldiers=snipers, ship=("extra_quarters",))
    roomy.play(hire)

    assert (roomy.side.credits, roomy.side.force.soldiers[-1].robot) == (425, True)
    assert "5 specialists" in roomy.refusal(hire)
    assert "4 specialists" in staged("port", soldiers=snipers).refusal(hire)
    assert "8 soldiers" in staged("port", soldiers=["runner"] * 8).refusal(say.Hire("recruit"))


def test_a_hire_signs_under_any_name_or_else_one_that_nobody_has():
    scene = staged("port")
    scene.play(say.Hire("runner", name="Zed"), say.Hire("runner"), say.Hire("runner"))
    names = [each.name for each in scene.side.members[4:]]

    assert (names[0], len(set(names))) == ("Zed", 3)


@pytest.mark.parametrize(
    ("hire", "reason"),
    [
        (say.Hire("snipr"), 'Did you mean "sniper"'),
        (say.Hire("sniper", name="Zed"), "costs 100cr"),
        (say.Hire("sniper", created=True), "No such robot"),
    ],
)
def test_a_hire_that_is_not_listed_keeps_to_the_same_rules(hire, reason):
    assert reason in staged("port", credits=99, robots=1).refusal(hire)


@pytest.mark.parametrize("kind", ["information", "secret"])
def test_what_would_pay_off_after_the_last_game_can_only_be_sold(kind):
    lot = Lot(kind, 200)
    scene = staged("port", stores=(lot,))

    assert with_games_left(scene, 2).refusal(say.Exploit(lot)) is None
    assert "too late" in with_games_left(scene, 1).refusal(say.Exploit(lot))
    assert only(kept_house(with_games_left(scene, 1)), ev.Sold) == [ev.Sold(lot, 200)]


def test_the_dismissed_leave_their_finds_and_bring_no_refund():
    scene = staged("port", soldiers=[hand("trooper", gear=("jump_pack",))])
    scene.play(say.Dismiss(TROOPER))

    assert (scene.side.stores, scene.side.credits) == ((gear("jump_pack"),), 500)
    assert scene.refusal(say.Dismiss(CAPTAIN))
    scene.play(say.Dismiss(MATE))
    assert scene.decision.subject == "first_mate"


@pytest.mark.parametrize(
    ("lot", "ship", "haggling", "price"),
    [
        (GOODS, (), False, 75),
        (GOODS, (), True, 90),
        (GOODS, ("external_cargo_pods",), False, 90),
        (GOODS, ("external_cargo_pods",), True, 105),
        (gear("long_pistol"), ("external_cargo_pods",), False, 80),
        (Lot("secret", 200), (), False, 200),
    ],
)
def test_haggling_and_cargo_pods_each_add_a_fifth(lot, ship, haggling, price):
    scene = staged("port", stores=(lot, lot), ship=ship, haggles=int(haggling))
    scene.play(say.Sell(lot, haggling))

    assert scene.side.credits == 500 + price
    assert scene.refusal(say.Sell(lot, haggling=True))


def test_information_is_experience_and_one_secret_is_spent_at_a_time():
    word, secret = Lot("information", 75), Lot("secret", 200)
    scene = staged("port", stores=(word, secret, secret))
    scene.play(say.Exploit(word), say.Exploit(secret))

    assert (scene.side.experience, scene.side.secret, scene.side.stores) == (20, True, (secret,))
    assert scene.refusal(say.Exploit(secret))


def test_only_what_was_rolled_is_for_sale_and_only_once():
    scene = staged("port", market=("long_pistol",))
    scene.play(say.Buy("long_pistol"))

    assert (scene.side.credits, scene.side.stores) == (300, (gear("long_pistol"),))
    assert scene.refusal(say.Buy("long_pistol"))


def test_each_upgrade_is_bought_once_but_for_the_meditation_chamber():
    scene = staged("port", credits=9999)
    while installs := [e for e in scene.decision.answers() if isinstance(e, say.Install)]:
        scene.play(installs[0])

    assert (len(scene.side.ship), scene.side.ship.count("meditation_chamber")) == (9, 2)
    assert scene.side.credits == 9999 - 4650


def test_gear_goes_only_where_it_fits():
    scene = staged("port", stores=(gear("long_pistol"), gear("mindspike")))

    assert "could replace" in scene.refusal(say.Equip(TROOPER, gear("long_pistol")))
    assert "Only an officer" in scene.refusal(say.Equip(TROOPER, gear("mindspike")))
    scene.play(say.Equip(RECRUIT, gear("long_pistol")))
    scene.play(say.Equip(MATE, gear("heavy_armour"), instead="light_armour"))
    assert scene.side.stores == (gear("mindspike"),)
    assert scene.side.force.first_mate.gear == ("carbine", "heavy_armour")
    assert figures(scene)[RECRUIT].gear[0].id == "long_pistol"


def test_charges_go_with_their_gear_and_the_last_one_ends_it():
    start = staged("port", soldiers=[hand("trooper", gear=("anti_toxin",))])
    scene = next_time(start, "port", at_2=Wear(worn=("anti_toxin",)))
    scene.play(say.Stow(TROOPER, "anti_toxin"), say.Equip(MATE, gear("anti_toxin", used=1)))
    assert figures(scene)[MATE].worn == ("anti_toxin",)

    mate = next_time(scene, "port", at_1=Wear(worn=("anti_toxin",) * 2)).side.force.first_mate
    assert (mate.gear, mate.worn) == (("carbine", "light_armour"), ())


def test_broken_finds_are_gone_from_hand_or_hold_and_general_gear_is_replaced():
    kit = {"gear": ("carbine", "long_pistol")}
    start = staged("port", captain=kit, stores=(gear("improved_drone"),))
    assert CAMPAIGN.fielded(start.game.state, 0).hold == ("improved_drone",)

    broken = Wear(broken=("carbine", "long_pistol", "improved_drone"))
    side = next_time(start, "port", at_0=broken).side
    assert (side.force.captain.gear, side.stores) == (("carbine",), ())


@pytest.mark.parametrize(("face", "haggles"), [(11, 0), (12, 1)])
def test_haggle_is_tried_once_after_a_game_and_earns_experience(face, haggles):
    side = staged("powers_after", captain=knowing("haggle")).finish(face)

    assert (side.haggles, side.activations) == (haggles, haggles)


def test_create_robot_gives_one_free_robot_that_needs_no_upkeep():
    scene = staged("powers_after", captain=knowing("create_robot"))
    scene.finish(16)
    scene = then(scene, "port")
    assert scene.refusal(say.Hire("armoured_trooper", robot=True, created=True))

    scene.play(say.Hire("gunner", robot=True, created=True))
    assert scene.side.credits == 500
    assert scene.refusal(say.Hire("sniper", robot=True, created=True))


def test_a_robotics_workshop_adds_one_to_one_roll_between_games():
    both = {"captain": knowing("create_robot"), "mate": knowing("create_robot")}
    side = staged("powers_after", ship=("robotics_workshop",), **both).finish(Agree(), 15, 17)

    assert side.robots == 1


def test_a_robot_is_rewired_once_and_for_good():
    soldiers = ["trooper", hand("recruit", robot=True)]
    scene = staged("powers_before", captain=knowing("rewire_robot"), soldiers=soldiers)
    scene.play(20)
    assert scene.refusal(say.Bestow(TROOPER, "rewired_legs"))
    scene.finish(say.Bestow(RECRUIT, "rewired_legs"))

    later = next_time(scene, "powers_before")
    later.finish()
    assert conditions(figures(later)[RECRUIT]) == ["rewired_legs"]
    assert CAMPAIGN.fielded(later.game.state, 0).settled == ("rewire_robot",)


@pytest.mark.parametrize("ship", [(), ("armament_workshop",)])
def test_armoury_spares_a_suit_or_tunes_a_gun_and_does_both_with_a_workshop(ship):
    soldiers = ["armoured_trooper"] * 2
    scene = staged("powers_before", captain=knowing("armoury"), soldiers=soldiers, ship=ship)
    scene.finish(20, say.Waive(2), *[say.Bestow(MATE, "tuned_gun")] * len(ship))

    assert then(scene, "muster").finish(Onward()).credits == 450
    assert conditions(figures(scene)[MATE]) == ["tuned_gun"] * len(ship)
    assert conditions(figures(next_time(scene, "muster"))[MATE]) == []


@pytest.mark.parametrize(
    ("ship", "power", "asked", "bonuses"),
    [
        (("communications_array",), "bribe", [Nominate(MATE)], [0, 2]),
        (("meditation_chamber",), "mystic_trance", [Nominate(CAPTAIN)], [2, 0]),
        (("meditation_chamber",) * 2, "mystic_trance", [Nominate(MATE)], [2, 2]),
        (("robotics_workshop",), "remote_guidance", [Nominate(MATE)], [0, 1]),
    ],
)
def test_the_ship_helps_one_officer_with_a_power_on_the_board(ship, power, asked, bonuses):
    scene = staged("powers_before", captain=knowing(power), mate=knowing(power), ship=ship)
    scene.finish(*asked)
    _, _, content, setup = CAMPAIGN.engagement(scene.game.state)
    battle = CAMPAIGN.battles.start(content, setup)

    checks = (activating.activation(battle, each, power) for each in battle.force(0)[:2])
    assert [sum(part.by for part in each.modifiers) for each in checks] == bonuses


@pytest.mark.parametrize(("credits", "paid"), [(50, True), (49, False)])
def test_upkeep_can_take_the_last_credit(credits, paid):
    scene = staged("muster", soldiers=["armoured_trooper"], credits=credits)

    assert (scene.refusal(Onward()) is None) == paid


def test_the_weapon_locker_fills_one_soldiers_slot_for_a_game():
    scene = staged("muster", ship=("weapon_locker",), stores=(gear("jump_pack"),))
    assert scene.refusal(say.Issue(MATE, "weapon_locker"))
    scene.play(say.Issue(TROOPER, "weapon_locker"))

    assert conditions(figures(scene)[TROOPER]) == ["tuned_gun"]
    assert scene.refusal(say.Issue(RECRUIT, "weapon_locker"))
    assert "slot is filled" in scene.refusal(say.Equip(TROOPER, gear("jump_pack")))
    assert next_time(scene, "muster").refusal(say.Issue(RECRUIT, "weapon_locker")) is None


def test_combat_drugs_are_two_doses_and_not_for_robots():
    soldiers = ["trooper", hand("recruit", robot=True)]
    scene = staged("muster", soldiers=soldiers, stores=(gear("combat_drugs"),))
    assert scene.refusal(say.Dose(RECRUIT, gear("combat_drugs")))
    scene.play(say.Dose(TROOPER, gear("combat_drugs")), say.Dose(MATE, gear("combat_drugs", 1)))

    assert scene.side.stores == ()
    assert conditions(figures(scene)[TROOPER]) == ["combat_drugs"]


def test_drugs_that_a_pack_has_since_given_fewer_doses_still_run_out():
    scene = staged("muster", stores=(gear("combat_drugs", used=2),))
    scene.play(say.Dose(TROOPER, gear("combat_drugs", used=2)))

    assert scene.side.stores == ()


def test_a_stand_in_who_goes_down_is_a_loss_to_learn_from():
    scene = staged("muster", soldiers=["armoured_trooper"])
    scene.finish(say.Bench(2, "runner"), Onward())

    assert next_time(scene, "experience", at_2=Wear(went_down=True)).finish().experience == 60


def test_with_upkeep_unpaid_an_officer_changes_suits_and_a_soldier_sits_out_unharmed():
    suit = {"gear": ("combat_armour",)}
    scene = staged("muster", captain=suit, soldiers=["armoured_trooper"], credits=49)
    assert "100cr" in scene.refusal(Onward())

    scene.finish(say.Stow(CAPTAIN, "combat_armour"), say.Bench(2, "runner"), Onward())
    assert (scene.side.credits, figures(scene)[2].kind) == (49, "runner")
    later = next_time(scene, "survival", at_2=Wear(went_down=True))
    later.finish()
    assert figures(later)[2].kind == "armoured_trooper"


@pytest.mark.parametrize(
    ("count", "soldier", "fee", "loss"),
    [(1, "trooper", 30, 3), (2, "trooper", 40, 4), (1, "medic", 20, 3)],
)
def test_a_lingering_injury_costs_a_fee_or_health(count, soldier, fee, loss):
    hurt = {"mate": {"injuries": ("lingering_injury",) * count}, "soldiers": [soldier]}
    paid, unpaid = staged("muster", **hurt), staged("muster", **hurt)

    assert paid.finish(Onward()).credits == 500 - fee
    assert unpaid.finish(say.Forgo(MATE), Onward()).credits == 500
    assert figures(paid)[MATE].health - figures(unpaid)[MATE].health == loss


def kept_house(scene):
    events = []
    while scene.decision:
        events += scene.play(CampaignTactician(Stream(b"", "")).choose(scene.game.view(0)))
    return events


def test_the_computer_equips_what_fits_sells_the_rest_and_refills_with_a_deck_and_picks():
    scene = staged("port", stores=(gear("match_carbine"), gear("mindspike"), GOODS), credits=0)
    events = kept_house(scene)

    assert [each.lot for each in only(events, ev.Sold)] == [gear("mindspike"), GOODS]
    assert any("match_carbine" in each.gear for each in scene.side.officers)
    assert len(scene.side.force.soldiers) == 8
    assert {"deck", "picks"} <= {kind for each in figures(scene)[2:] for kind in each.types}


def test_the_computer_buys_upgrades_that_suit_its_powers_and_keeps_money_back():
    full = ["armoured_trooper", *["trooper"] * 7]
    scene = staged("port", captain=knowing("mystic_trance"), soldiers=full, credits=600)
    kept_house(scene)

    assert (scene.side.ship, scene.side.credits) == (("meditation_chamber",), 200)


def test_the_computer_swaps_a_free_hand_only_for_a_paid_one():
    full = ["trooper", "sentry", "hacker", "trooper", "sentry", "chiseler", "hacker", "recruit"]
    events = kept_house(staged("port", soldiers=full, credits=155))

    assert [each.price > 0 for each in only(events, ev.Hired)] == [True]


@pytest.mark.parametrize(("face", "answer"), [(4, Nominate(TROOPER)), (5, Onward())])
def test_the_computer_asks_a_second_opinion_only_for_the_dead(face, answer):
    ship = ("advanced_medical_suite",)
    scene = staged("survival", down=[TROOPER], soldiers=["trooper", "medic"], ship=ship)
    scene.play(face)

    assert CampaignTactician(Stream(b"", "")).choose(scene.game.view(0)) == answer


def test_the_computer_hires_one_medic_and_no_more():
    scene = staged("port", soldiers=["codebreaker", "casecracker"] * 2, credits=900)
    kept_house(scene)

    assert [each.soldier for each in scene.side.force.soldiers].count("medic") == 1


@pytest.mark.parametrize(
    ("left", "snipers", "ship"),
    [
        (2, 4, {"extra_quarters", "advanced_medical_suite", "weapon_locker"}),
        (2, 3, {"advanced_medical_suite", "weapon_locker"}),
        (1, 4, {"weapon_locker"}),
    ],
)
def test_the_computer_buys_no_upgrade_that_it_will_not_use(left, snipers, ship):
    full = ["medic", *["sniper"] * snipers, *["trooper"] * (7 - snipers)]
    scene = with_games_left(staged("port", soldiers=full, credits=5000), left)
    kept_house(scene)

    assert {*scene.side.ship} == ship


def test_a_penniless_computer_still_takes_the_field_in_armour():
    hurt = {"gear": ("combat_armour",), "injuries": ("lingering_injury",)}
    scene = staged("muster", captain=hurt, soldiers=["armoured_trooper"], credits=-20)
    kept_house(scene)

    assert scene.side.credits == -20
    assert set(scene.side.force.captain.gear) == {"carbine", "light_armour"}


def test_a_rival_gains_levels_and_finds_and_keeps_a_full_crew():
    # With this seed no officer dies, and so no levels are lost.
    run = QuickCampaign("salvage", seed=4).until("muster", games=6).game.state
    rival = run.sides[1]

    assert rival.level(CAPTAIN) + rival.level(MATE) >= 15 + 6
    assert any(run.content.gear[name].sell for each in rival.members for name in each.gear)
    assert len(rival.hands) == 8
