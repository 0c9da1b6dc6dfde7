import pytest
from attrs import evolve

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import battle_setup, ledger, roster
from engine.frontier.campaign import events as ev
from engine.frontier.campaign.state import Phase, Ware
from engine.frontier.definitions import trail_events as te
from engine.frontier.definitions.sheets import Gain
from engine.frontier.definitions.trail import Terms
from engine.kernel.decisions import RefusedError
from engine.kernel.events import Modifier
from tests.support.trail import Trail, changed, library

MARSHAL, MEDIC = 1, 2


def in_town(coin=1000, content=None, fallen=(), fates=(), **options):
    content = content or library().content
    trail = Trail(
        content=changed("starting_kit", next(iter(content.starting_kit)), content, coin=coin),
        **options,
    )
    trail.fight(won=False, fallen=fallen, fates=fates, nixes=0)
    while trail.run.phase is not Phase.TOWN:
        trail.answer(an.Onward())
    return trail


def coin(trail):
    return trail.run.purses[0].coin


def test_buying_takes_the_ware_from_the_market_and_selling_it_back_loses_coin():
    trail = in_town()
    ware, before = trail.run.stock[0], coin(trail)
    trail.answer(an.Buy(0))

    assert ware not in trail.run.stock
    assert coin(trail) == before - ledger.price(trail.run, 0, ware)
    trail.answer(an.Sell(trail.run.spares(0)[-1].id))
    assert coin(trail) < before


def test_no_terms_make_selling_pay_more_than_buying():
    content = changed("improvement", "well", terms=Terms(prices=-90, resale=100))
    trail = in_town(content=content)
    trail.answer(an.Build("well"))
    before = coin(trail)
    trail.answer(an.Buy(0), an.Sell(trail.run.last_item + 1))
    assert coin(trail) <= before


def test_what_cannot_be_afforded_is_refused_with_the_price():
    trail = in_town(coin=0, content=changed("trail", "short", stage_coin=0))
    with pytest.raises(RefusedError, match=r"takes \d+ Coin, and you have \d\."):
        trail.answer(an.Build("well"))


def test_an_improvement_is_built_once_and_its_terms_apply():
    trail = in_town(content=changed("improvement", "well", terms=Terms(mercy=2)))
    trail.answer(an.Build("well"))

    assert ledger.fate_modifiers(trail.run, 0, won=True) == (Modifier("well", -2),)
    with pytest.raises(RefusedError, match="built already"):
        trail.answer(an.Build("well"))


def test_treatment_cures_the_injury_and_leaves_the_scar():
    trail = in_town(fallen=[MEDIC], fates=[9])
    (injury,) = trail.run.pioneers[MEDIC].injuries
    trail.answer(an.Treat(MEDIC, injury))
    assert (trail.run.pioneers[MEDIC].injuries, trail.run.pioneers[MEDIC].scars) == ((), (injury,))


def test_the_roster_holds_twelve_and_seven_ride():
    town = evolve(library().content.trail["short"].town, recruits=8)
    trail = in_town(content=changed("trail", "short", town=town))
    trail.answer(*[an.Hire(0)] * 5)

    with pytest.raises(RefusedError, match="roster is full"):
        trail.answer(an.Hire(0))
    with pytest.raises(RefusedError, match="Only 7 can ride"):
        trail.answer(an.Saddle(12, True))
    trail.answer(an.Saddle(MEDIC, False), an.Saddle(12, True))
    assert trail.riders() == [1, 3, 4, 5, 6, 7, 12]
    assert len({each.name for each in trail.run.posse(0)}) == 12


def test_a_dismissed_deputy_bears_a_grudge_and_the_marshal_cannot_be_dismissed():
    trail = in_town()
    trail.answer(an.Dismiss(MEDIC))
    assert trail.run.pioneers[MEDIC].grudge
    with pytest.raises(RefusedError):
        trail.answer(an.Dismiss(MARSHAL))


def test_volunteers_keep_a_ruined_posse_on_the_trail():
    trail = in_town(coin=0, fallen=range(2, 8), fates=[12] * 6)
    assert len(trail.run.deputies(0)) == trail.run.trail.town.volunteers


def test_a_deputy_who_is_laid_up_leaves_room_for_a_volunteer():
    deputies = in_town(fallen=[2, 3], fates=[7, 7]).run.deputies(0)
    assert (len(deputies), sum(not each.resting for each in deputies)) == (7, 5)


@pytest.mark.parametrize(("short_by", "opened"), [(0, True), (1, False)])
def test_veterans_rare_salvage_and_the_finale_come_at_just_the_rep_named(short_by, opened):
    rep = in_town().run.rep + short_by
    town = evolve(library().content.trail["short"].town, veterans_from=rep)
    content = changed("trail", "short", town=town, rare_from=rep, goal=rep)
    trail = in_town(content=evolve(content, trail_event={}))

    assert {each.rank for each in trail.run.applicants} == {"veteran" if opened else "regular"}
    assert (Ware("weapon", "the_verdict") in ledger.wares(trail.run, salvage=True)) == opened
    trail.answer(an.Onward())
    assert trail.run.jobs[0].finale == opened


def test_an_item_that_is_half_used_sells_for_half():
    run = in_town().run
    grenade = next(item for item in run.inventory(0) if item.ware.id == "frag_grenade")
    assert ledger.resale(run, evolve(grenade, used=1)) == ledger.resale(run, grenade) // 2 > 0


def test_locked_deputies_and_rare_items_are_never_for_sale():
    run = in_town(earlier=()).run
    locked = {name for each in run.content.unlock.values() for name in each.deputies}

    assert not locked & set(ledger.disciplines(run, "standard", "specialized"))
    assert Ware("weapon", "the_verdict") not in ledger.wares(run, salvage=False)


@pytest.mark.parametrize(
    ("ware", "refusal"),
    [(Ware("weapon", "revolver"), "has one already"), (Ware("gear", "jetpack"), None)],
)
def test_nobody_carries_two_of_a_kind(ware, refusal):
    run = Trail().run
    found = roster.carrying_refusal(run, run.pioneers[MEDIC], ware)
    assert found is None if refusal is None else refusal in found


def test_nobody_carries_more_than_three_items_with_a_limit():
    trail = Trail()
    grenade = next(item for item in trail.run.inventory(0) if item.ware.id == "frag_grenade")
    biscuits = next(item for item in trail.run.inventory(0) if item.ware.id == "hearty_biscuits")
    trail.answer(an.Issue(grenade.id, MEDIC))
    with pytest.raises(RefusedError, match="more than 3 items with a Limit"):
        trail.answer(an.Issue(biscuits.id, MEDIC))


def facing(*effects, needs=None, **options):
    choice = te.Choice(text="Do it", effects=effects, needs=needs or te.Needs())
    event = te.TrailEvent(
        name="Test", choices=(choice, te.Choice(text="Don't", effects=(te.Say(text="No."),)))
    )
    trail = in_town(content=evolve(library().content, trail_event={"test": event}), **options)
    trail.answer(an.Onward())
    return trail


def subject(run):
    return run.pioneers[run.encounter.deputy]


@pytest.mark.parametrize(
    ("effect", "holds"),
    [
        (te.ChangeCoin(by=-30), lambda old, new: new.purses[0].coin == old.purses[0].coin - 30),
        (te.ChangeRep(by=-12), lambda old, new: old.rep > 0 == new.rep),
        (te.Find(gear="jetpack"), lambda old, new: new.spares(0)[-1].ware.id == "jetpack"),
        (te.Find(), lambda old, new: len(new.items) == len(old.items) + 1),
        (te.Lose(), lambda old, new: [i.ware.kind for i in new.items.values()] == ["weapon"] * 2),
        (
            te.Join(deputy="wasteland_judge"),
            lambda old, new: new.posse(0)[-1].name == "Wasteland Judge",
        ),
        (te.Join(rank="elite"), lambda old, new: new.posse(0)[-1].rank == "elite"),
        (te.Leave(grudge=True), lambda old, new: subject(new).gone and subject(new).grudge),
        (
            te.Learn(amount=3),
            lambda old, new: subject(new).experience == subject(old).experience + 3,
        ),
        (
            te.Train(who="everyone", gain=Gain(aim=1)),
            lambda old, new: all(p.gain.aim for p in new.posse(0)),
        ),
        (te.Injure(who="marshal"), lambda old, new: len(new.marshal(0).injuries) == 1),
        (te.Rest(), lambda old, new: subject(new).resting and not subject(new).rides),
        (te.Build(improvement="well"), lambda old, new: new.camp == ("well",)),
    ],
    ids=lambda each: getattr(each, "tag", ""),
)
def test_each_consequence_does_what_it_says(effect, holds):
    trail = facing(effect)
    before = trail.run
    trail.answer(an.Choose(0))
    assert holds(before, trail.run)


def test_a_cure_takes_the_oldest_injury():
    trail = facing(te.Cure(who="marshal"), fallen=[MARSHAL], fates=[9])
    trail.answer(an.Choose(0))
    assert trail.run.marshal(0).injuries == ()


@pytest.mark.parametrize(("face", "told"), [(7, "Yes"), (8, "No")])
def test_an_attempt_checks_the_skill_with_its_modifier(face, told):
    yes, no = (te.Say(text="Yes"),), (te.Say(text="No"),)
    trail = facing(te.Attempt(who="marshal", skill="aim", modifier=-1, passed=yes, failed=no))
    trail.fates = [face]
    assert ev.Told(told) in trail.answer(an.Choose(0))


def test_an_omen_is_a_rule_of_the_next_battle_only():
    trail = facing(te.Omen(ability="war_drums"))
    trail.answer(an.Choose(0))

    def rules():
        run = trail.until(Phase.RIDING, len(trail.run.chapters)).run
        return battle_setup.engagement(run, run.job).content.adventure[run.job.adventure].abilities

    assert "war_drums" in rules()
    trail.fight()
    assert "war_drums" not in rules()


@pytest.mark.parametrize(
    ("effect", "needs", "refusal"),
    [
        (te.ChangeCoin(by=-50), None, "takes 50 Coin"),
        (te.Rest(), te.Needs(discipline="razer"), "has no Razer"),
        (te.Rest(), te.Needs(improvement="well"), "camp has no"),
        (te.Rest(), te.Needs(outlaw=True), "no Outlaw"),
    ],
)
def test_a_choice_that_is_closed_says_why(effect, needs, refusal):
    with pytest.raises(RefusedError, match=refusal):
        facing(effect, needs=needs, coin=0).answer(an.Choose(0))


def test_a_choice_on_the_trail_cannot_be_undone_but_a_purchase_can():
    trail = facing(te.ChangeCoin(by=1))
    trail.answer(an.Choose(0))
    assert trail.game.undo_refusal(0)

    trail = in_town()
    before = trail.run
    trail.answer(an.Buy(0))
    trail.game.undo(0)
    assert trail.run == before
