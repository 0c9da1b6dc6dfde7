import pytest

from engine.frontier.campaign import answers as an
from engine.frontier.campaign import events as ev
from engine.frontier.campaign import roster
from engine.frontier.campaign.state import Phase, Ware
from tests.support.fortunes import befall, read_through, squeezed, wide
from tests.support.trail import Trail, changed
from tui.menus.launch import resume
from tui.toolkit.shell import Terminal

MARSHAL, MEDIC, SNIPER = 1, 2, 3


def fought(*args, trail=None, **options):
    trail = trail or Trail()
    trail.fight(*args, **options)
    return trail


def row_with(player, words):
    return next(row for row in player.rows if words in row)


def test_a_clean_win_shows_its_pay_and_enter_goes_on(tmp_path):
    trail = Trail().until(Phase.RIDING)
    was, job = trail.run.purses[0], trail.run.job
    player = fought(trail=trail).player(tmp_path)

    assert "Victory" in player.screen
    assert "Everyone rode home." in player.screen
    assert f"Coin {was.coin} → {trail.run.purses[0].coin} (+{job.coin} Coin for" in player.screen
    assert f"Rep 0 → {job.rep}" in player.screen
    assert player.press("enter").controller.state.phase is Phase.SPOILS


@pytest.mark.parametrize(
    ("who", "face", "meaning"),
    [
        (MEDIC, 1, "[1] Walks it off."),
        (MEDIC, 7, "[7] Laid up. Misses the next job."),
        (MEDIC, 11, "[11] Left for dead. Gone, kit and all"),
        (MEDIC, 12, "[12] Dead. Medic, 1 job, 1 Nix."),
        (MARSHAL, 7, "[7] Laid up. A Marshal rides anyway."),
        (MARSHAL, 12, "The Marshal lives, this once. A second grave injury kills."),
    ],
)
def test_each_face_is_told_with_what_it_means(tmp_path, who, face, meaning):
    trail = fought(fallen=[who], fates=[face])
    player = trail.player(tmp_path)

    assert squeezed(meaning) in squeezed(player.screen)
    assert f"\\ {face:^3} /" in player.screen
    assert trail.run.result.deeds[who - 1].fall.foe in row_with(player, "Stage 2, Round 3")


@pytest.mark.parametrize(
    ("face", "meaning"),
    [(1, "Lives to tell it."), (7, "Laid up. Lives to tell it."), (11, "Never seen again.")],
)
def test_a_fate_in_the_finale_promises_no_next_job(tmp_path, face, meaning):
    trail = Trail(1, changed("trail", "short", goal=1), length="short")
    trail.fight()
    trail.until(Phase.TOWN).answer(an.Onward())
    screen = fought(fallen=[MEDIC], fates=[face], trail=trail).player(tmp_path).screen

    assert meaning in screen
    assert "next job" not in screen


def test_an_injury_is_named_with_its_effect(tmp_path):
    trail = fought(fallen=[MEDIC], fates=[9])
    injury = trail.run.content.injury[trail.run.pioneers[MEDIC].injuries[0]]

    assert f"[9] Lasting injury. {injury.name} (" in trail.player(tmp_path).screen


def test_the_table_has_the_exact_odds_and_names_each_modifier(tmp_path):
    trail = Trail()
    befall(trail, ev.Built("palisade"), ev.Built("infirmary"))
    player = fought(False, [MEDIC], [8], trail=trail).player(tmp_path)

    odds = {"recovers": "58%", "rests": "17%", "injured": "17%", "left_for_dead": "8%"}
    for fate in (each for each in trail.run.content.fate.values() if each.lot in odds):
        assert f" {odds[fate.lot]} " in row_with(player, fate.name)
    assert "gone for good" not in player.screen
    assert "failed job +1, Palisade -1, Infirmary -1" in player.screen
    assert "8-9  Laid up" in row_with(player, "►")


def test_the_dice_fall_one_after_another_and_nothing_is_told_early(tmp_path):
    trail = Trail()
    befall(trail, ev.GravelyHurt(MARSHAL))
    player = fought(True, [MARSHAL, MEDIC], [12, 1], trail=trail).player(tmp_path, speed="normal")
    page, screens = player.shell.pages[-1], []
    while page.delay() is not None:
        screens.append(player.screen)
        page.tick()

    told = [("second grave injury" in each, "[1] Walks it off" in each) for each in screens]
    assert list(dict.fromkeys(told)) == [(False, False), (True, False), (True, True)]
    assert len(set(screens)) == len(screens)
    assert all("Rep 0 " in each and "trail ends" not in each for each in screens)
    assert "The Marshal is dead. The trail ends here." in player.screen


@pytest.mark.parametrize("key", ["enter", "q", "?"])
def test_a_key_skips_the_dice_and_is_used_up(tmp_path, key):
    trail = fought(fallen=[MEDIC, SNIPER])
    player = trail.player(tmp_path / "slow", speed="slow").press(key)

    assert player.screen == trail.player(tmp_path / "instant").screen
    assert player.controller.state.phase is Phase.REVIEW


def test_it_looks_the_same_after_leaving_and_continuing(tmp_path):
    player = Trail().until(Phase.REVIEW, jobs=3).player(tmp_path)
    screen, path = player.screen, player.controller.run.session.path

    resume(player.press("q").shell, path)

    assert player.screen == screen


def test_left_and_right_show_each_pioneers_die(tmp_path):
    player = fought(fallen=[MEDIC, SNIPER], fates=[2, 10]).player(tmp_path)

    assert "Lasting injury" in row_with(player, "►")
    assert "Walks it off" in row_with(player.press("left"), "►")


def test_ranks_consumables_and_the_outlaws_bounty_are_told(tmp_path):
    trail = Trail()
    name, gear = next((n, g) for n, g in trail.run.content.gear.items() if g.consumable)
    item = roster.new_item(trail.run, 0, Ware("gear", name), MEDIC)
    befall(trail, ev.ItemGained(item, "kit"), ev.Left(SNIPER, "quit"), ev.TurnedOutlaw(SNIPER))
    befall(trail, ev.OutlawBeaten())
    trail.fight(nixes=6, used={MEDIC: {name: gear.limit}}, outlaw="nixed")

    page = squeezed(read_through(trail.player(tmp_path)))

    for news in (f"{gear.name} is used up", "Amsel is promoted to Veteran", "+40 Coin in bounty"):
        assert squeezed(news) in page
    assert squeezed("The Outlaw Wren is Nixed") in page


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.soak
def test_fourteen_fallen_with_wide_names_can_all_be_read(tmp_path, size):
    trail = Trail(**wide(players=2)).until(Phase.RIDING)
    trail.fight(False, trail.riders(), [9] * 14)
    player = trail.player(tmp_path, size=size, speed="fast").wait()

    page = read_through(player)

    assert page.count("[9]+1 Lasting injury") == 14
    assert page.count("Rep 0 →") == 2
    if size == (80, 24):
        assert all(each.name in squeezed(page) for each in trail.run.pioneers.values())


def test_enter_reads_on_to_the_end_before_it_goes_on(tmp_path):
    trail = Trail(players=2).until(Phase.RIDING)
    trail.fight(True, trail.riders(), [1] * 14)
    player = trail.player(tmp_path, terminal=Terminal(ascii_only=True, no_colour=True))

    while "read on" in player.rows[-1]:
        assert player.press("enter").controller.state.phase is Phase.REVIEW
        assert "?" not in "".join(player.rows[:-1])
    assert player.screen.count("Rep 0 >") == 2
    assert player.press("enter").controller.state.phase is Phase.SPOILS


def test_a_setback_can_be_tried_again(tmp_path):
    player = fought(False, trail=Trail(forgiving=True)).player(tmp_path)

    assert "The chronicle will tell" in player.screen
    run = player.press("enter").controller.state
    assert (run.phase, run.retries) == (Phase.RIDING, 1)


def test_taking_the_loss_says_what_it_costs_and_asks_once(tmp_path):
    trail = Trail(forgiving=True, **wide(players=2)).until(Phase.RIDING)
    player = fought(False, trail.riders(), trail=trail).player(tmp_path)

    assert "rolls for 14 Nixed Pioneers, 1 worse" in player.press("down").screen
    assert player.press("enter", "escape").controller.state.phase is Phase.SETBACK
    assert player.press("enter", "enter").controller.state.phase is Phase.REVIEW


def test_taking_the_loss_names_the_coin_that_a_won_stage_will_pay(tmp_path):
    player = fought(False, trail=Trail(forgiving=True)).player(tmp_path)
    promise = player.press("down").screen

    events = player.press("enter", "enter").controller.events
    (paid,) = (e.by for e in events if isinstance(e, ev.CoinChanged) and e.reason == "job")
    assert f"The job pays {paid} Coin" in promise


@pytest.mark.parametrize("forgiving", [False, True])
def test_failed_fights_are_not_counted_against_a_run_that_they_cannot_end(tmp_path, forgiving):
    trail = Trail(length="sundown", forgiving=forgiving)
    player = fought(False, (2,), trail=trail).player(tmp_path, size=(120, 40))

    screen = player.press("down").screen
    assert "Defeat" in screen or "Take the loss" in screen
    assert not any(each in screen for each in ("end the run", "end a run", "failed of"))
    assert "experience" not in screen.lower()
