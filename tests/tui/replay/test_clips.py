import json
import re
import sys
from xml.etree import ElementTree

import pyte
import pytest

from tests.support.command_line import posse
from tests.support.player import Player
from tests.support.web_pages import WebPage
from tui.commands.replay import command
from tui.menus.launch import viewer
from tui.menus.registry import presenter_of
from tui.replay.clips import Clip, Cut
from tui.toolkit import text


def numbered(transcript):
    rows = (row.strip().partition("  ") for row in transcript.splitlines())
    return [(int(step), words) for step, _, words in rows]


def test_a_transcripts_numbers_lead_to_the_step_that_says_each_line(tmp_path, battle, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    page = viewer(Player(tmp_path).shell, battle)
    lines = numbered(posse("replay", battle, "--text").out)
    for step, words in lines:
        page.go_to(step)
        assert words in [text.plain(each).strip() for each in page.log()[1]]
    assert lines[-1][0] == page.tape.steps


def test_a_clip_of_a_transcript_has_only_its_steps(battle):
    whole = numbered(posse("replay", battle, "--text").out)
    clip = numbered(posse("replay", battle, "--text", "--from", 40, "--to", 60).out)
    assert {step for step, _ in clip} <= set(range(40, 61))
    assert [each for each in clip if each[0] < 60] == [each for each in whole if 40 <= each[0] < 60]


@pytest.mark.parametrize("kind", ["battle", "campaign"])
def test_two_clips_that_meet_have_every_event_once(request, kind):
    save = request.getfixturevalue(kind)
    first, second, whole = (
        posse("replay", save, "--json", *cut).out for cut in (["--to", 9], ["--from", 10], [])
    )
    assert first
    assert second
    assert first + second == whole


def test_a_campaigns_battle_goes_with_the_step_that_rides_out(campaign):
    ride = next(iter(Clip(campaign, presenter_of))).steps[-1]
    clip = posse("replay", campaign, "--text", "--from", ride, "--to", ride).out
    assert "rides out to battle 1" in clip
    assert re.findall(r"battle-\d+", clip) == ["battle-01"]
    assert "battle-0" not in posse("replay", campaign, "--text", "--to", ride - 1).out


def test_a_cast_a_page_and_a_picture_are_cut_alike(tmp_path, battle):
    for form, name in (("--cast", "a.cast"), ("--html", "a.html"), ("--picture", "a.svg")):
        assert posse("replay", battle, form, tmp_path / name, "--from", 40, "--to", 44).status == 0
    _, _, *frames, _ = map(json.loads, (tmp_path / "a.cast").read_text().splitlines())
    page = WebPage((tmp_path / "a.html").read_bytes())

    assert len(frames) == 5
    pyte.Stream(screen := pyte.Screen(120, 40)).feed(frames[0][2])
    assert " 40/" in "".join(screen.display)
    assert [each["step"] for each in page.steps] == [40, 41, 42, 43, 44]
    assert {step for step, _ in page.game["log"] + page.game["marks"]} <= set(range(40, 45))
    assert len(page.game["chances"]) == 5
    assert "44/" in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--text --from 0", "no step 0"),
        ("--json --to 9999", "no step 9999"),
        ("--html - --from 9 --to 3", "from step 9 back to step 3"),
        ("--cast - --from 9 --to 12 --step 3", "steps 9 to 12, and no step 3"),
        ("--text --highlights", "--highlights needs --html or --cast"),
    ],
)
def test_a_clip_that_cannot_be_cut_says_why(battle, arguments, message):
    outcome = posse("replay", battle, *arguments.split())
    assert (outcome.status, outcome.out, message in outcome.err) == (2, "", True)


def test_highlights_have_each_battles_ends_and_the_first_sides_losses(campaign):
    battles = [each for each in Clip(campaign, presenter_of, Cut(highlights=True)) if each.battle]
    assert len(battles) == len(list(campaign.parent.glob("battle-*.toml")))
    for _, tape, steps, _ in battles:
        lost = {tape.step_of(at + 1) for at, mark in tape.landmarks if mark.text == "X"}
        assert {1, *lost, tape.steps} <= set(steps)


def test_a_campaigns_highlights_show_progress_and_last_a_few_minutes(
    tmp_path, campaign, capsys, monkeypatch
):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    arguments = [str(campaign), "--cast", str(tmp_path / "a.cast"), "--highlights"]
    command.main(arguments, standalone_mode=False)
    seconds = json.loads((tmp_path / "a.cast").read_text().splitlines()[-1])[0]

    assert 10 < seconds < 300
    assert "Drawing [" in capsys.readouterr().err
