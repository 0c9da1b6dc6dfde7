"""A replay's web page, in headless Chromium."""

import os
import shutil

import pytest

from engine.kernel.events import Answered, Roll
from engine.kernel.review.findings import Findings, Fortune, Mistake
from saves.games.reviews import StoredReview
from saves.home import Home
from tests.support.browser import PHONE, chromium
from tests.support.command_line import posse
from tests.support.web_pages import WebPage
from tui.menus.registry import presenter_of
from tui.presenting.game import Grain
from tui.replay.clips import Clip

MARKUP = "</script><img src=x>$style"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    named = os.environ.get("POSSE_TEST_BROWSER")
    if not (program := shutil.which(named or "chromium")):
        (pytest.fail if named else pytest.skip)(f"{named or 'chromium'} is not on the PATH")
    with chromium(program, tmp_path_factory.mktemp("profile")) as browser:
        yield browser


@pytest.fixture
def browser(running):
    yield running
    assert running.complaints == []
    assert all(each.startswith("file:") for each in running.requests)


@pytest.fixture
def write(tmp_path):
    def write(save, *options):
        assert posse("replay", save, "--html", tmp_path / "a.html", *options).status == 0
        return (tmp_path / "a.html").as_uri(), WebPage((tmp_path / "a.html").read_bytes())

    return write


def step(browser):
    return int(browser.text("#count").split()[1])


def reaches(browser, wanted):
    return step(browser.wait_for(f"document.getElementById('slider').value == {wanted}")) == wanted


def test_keys_step_by_action_roll_and_round_and_the_address_follows(browser, write, battle):
    (url, page), tape = write(battle, "--to", 120), Clip(battle, presenter_of).tape
    assert step(browser.open(f"{url}#step=57")) == 57
    assert browser.rows("#board") == page.rows(page.steps[56]["board"])
    assert browser.rows("#log") == page.rows(line for at, line in page.game["log"] if at < 57)
    assert "to win for" in browser.text("#chance")

    at = tape.end_of(57)
    for key, move, grain in (
        ("ArrowRight", tape.after, Grain.ACTION),
        (".", tape.after, Grain.ROLL),
        (",", tape.before, Grain.ROLL),
        ("[", tape.before, Grain.ROUND),
        ("ArrowDown", tape.after, Grain.ACTIVATION),
    ):
        at = move(at, grain)
        assert step(browser.press(key)) == tape.step_of(at)
        assert browser.rows("#now") == ["".join(s.text for s in each) for each in tape.log(at)[1]]
    browser.wait_for(f"location.hash == '#step={tape.step_of(at)}'")

    assert step(browser.press("End", "ArrowRight", "x")) == 120
    assert browser.value("document.getElementById('why').open")
    assert browser.rows("#workings") == page.rows(page.frames[-1]["why"])
    browser.press("x").value("location.hash = '#step=117'")
    assert reaches(browser, 117)
    assert reaches(browser.press("+", "+", "+", " "), 120)
    assert step(browser.open(f"{url}#step=9999")) == 120
    assert step(browser.open(f"{url}#battle=x&step=y")) == 1


def test_on_a_phone_it_fits_and_is_stepped_by_touch(browser, write, battle):
    url, _ = write(battle, "--from", 11, "--to", 31, "--step", 13)
    assert step(browser.open(url, PHONE)) == 13
    assert browser.value("document.documentElement.scrollWidth") == PHONE[0]
    assert browser.value("document.getElementById('board').offsetWidth") <= PHONE[0]

    assert reaches(browser.touch("nav [data-do=next]"), 14)
    assert reaches(browser.touch("#window", 0.8, 0.5, 0.2), 15)
    assert reaches(browser.touch("#slider", 0.5), 21)


@pytest.mark.parametrize("symbols", [[], ["--ascii"]])
def test_on_a_phone_the_dice_keep_their_rows_and_need_no_scrolling(browser, write, battle, symbols):
    tape = Clip(battle, presenter_of).tape
    is_check = (
        isinstance(e, Roll) and e.purpose == "aim" and len(e.faces) < 5 for e in tape.events
    )
    shot = tape.step_of(list(is_check).index(True) + 1)
    browser.open(write(battle, "--from", shot, "--to", shot, *symbols)[0], PHONE).press("x")
    dice = browser.value("document.querySelectorAll('#workings .dice').length")
    assert (dice > 0, dice % 3) == (True, 0)
    assert browser.value("document.getElementById('workings').scrollWidth") <= PHONE[0]


def test_a_stored_reviews_moments_are_listed_and_stepped_through(browser, write, battle):
    tape = Clip(battle, presenter_of).tape
    later = list(enumerate(tape.events))[tape.end_of(15) :]
    roll = next(at for at, each in later if isinstance(each, Roll))
    at, chosen = next(each for each in later if each[0] > roll and isinstance(each[1], Answered))
    mistake = Mistake(at, at + 1, -0.2, (chosen.answer,), (chosen.answer,))
    findings = Findings((0.25,) * tape.steps, (Fortune(roll, roll + 1, 0.1, 0.05),), (mistake,))
    StoredReview(Home.find(), battle, tape.record).store(findings)

    browser.open(write(battle, "--to", 40)[0])
    assert browser.text("#chance").startswith("25%")
    assert len(browser.rows("#moments")) == 2
    seen = [browser.press("m").text("#now") for _ in range(3)]
    assert seen[0] == seen[2]
    assert sorted(("luck" in each, "Better" in each) for each in seen[:2]) == [(0, 1), (1, 0)]


def test_a_campaign_goes_into_its_battles_and_out_again(browser, write, campaign):
    ride = next(iter(Clip(campaign, presenter_of))).steps[-1]
    url, _ = write(campaign, "--highlights", "--to", ride + 1)
    assert step(browser.open(f"{url}#step={ride}").press("ArrowRight")) == 1
    assert "Hostiles" in browser.text("#panels")
    browser.wait_for("location.hash == '#battle=1&step=1'")
    assert step(browser.press("End", "ArrowRight")) == ride + 1
    assert step(browser.open(f"{url}#step={ride}").press("ArrowDown")) == ride + 1


def test_a_name_is_never_markup(browser, write, tmp_path):
    (mod := tmp_path / "mod").mkdir()
    (mod / "pack.toml").write_text('id = "m"\nname = "M"\nversion = "1"\nrules = "frontier"\n')
    (mod / "names.toml").write_text(f'[adventure.hold_the_line]\nname = "{MARKUP}"\n')
    options = ["--adventure=hold_the_line", "--bot=random", "--games=1", "--jobs=1"]
    posse("simulate", *options, "--mod", mod, "--out", tmp_path)

    browser.open(write(tmp_path / "frontier-1.toml", "--to", 2)[0])
    assert all(MARKUP in browser.text(each) for each in ("title", "#title", "#now"))
    assert browser.value("document.images.length") == 0
