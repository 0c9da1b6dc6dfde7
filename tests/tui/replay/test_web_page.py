"""What a replay's web page holds. `test_in_a_browser.py` tests what it does."""

import re

import pytest

from engine import rulebooks
from tests.support.command_line import posse
from tests.support.disk import played_save
from tests.support.player import Player
from tests.support.web_pages import WebPage
from tui.menus.launch import viewer
from tui.presenting.game import Grain
from tui.toolkit import text
from tui.toolkit.shell import Size


def written(folder, save, *options):
    assert posse("replay", save, "--html", folder / "a.html", *options) == (0, "", "")
    return WebPage((folder / "a.html").read_bytes())


@pytest.mark.parametrize("rules", rulebooks.IDS)
@pytest.mark.soak
def test_its_frames_are_the_viewers(tmp_path, rules):
    posse("simulate", "--rules", rules, "--bot=random", "--games=1", "--jobs=1", "--out", tmp_path)
    save = tmp_path / f"{rules}-1.toml"
    page, shown = written(tmp_path, save, "--to", 30), viewer(Player(tmp_path).shell, save)

    for frame in page.steps[::7]:
        shown.go_to(frame["step"])
        screen = [text.plain(row) for row in shown.body(Size(200, 60))]
        assert all(row in screen[y] for y, row in enumerate(page.rows(frame["board"]), start=2))
        assert page.rows(frame["now"]) == [text.plain(each) for each in shown.log()[1]]
        assert page.rows(frame["why"]) == [text.plain(each) for each in shown.why()]
    for grain in Grain:
        stops = [at for at in shown.tape.stops[grain] if at <= shown.tape.end_of(30)]
        steps = [each["step"] for each in page.frames if grain.name.lower() in each["grains"]]
        assert steps == [shown.tape.step_of(at) for at in stops]
    assert len(page.game["chances"]) == 30


def test_the_panels_follow_the_battle_from_step_to_step(tmp_path, battle):
    page, tape = written(tmp_path, battle, "--to", 60), viewer(Player(tmp_path).shell, battle).tape
    for frame in page.steps:
        start, end = tape.start_of(frame["step"]), tape.end_of(frame["step"])
        state = tape.state_at(end)
        actor, *_ = tape.presenter.spotlight(list(tape.story(start, end)), state)
        panels = tape.presenter.panels(state, 0, actor, 44)
        drawn = [[text.plain(row) for row in each.rows] for each in panels]
        assert [page.rows(each[1:]) for each in frame["panels"]] == drawn


def test_a_full_size_battle_is_small_and_fetches_nothing(tmp_path, battle):
    page, markup = written(tmp_path, battle), (tmp_path / "a.html").read_text()
    assert len(page.steps) == len(page.game["chances"]) == page.game["steps"]
    assert len(markup) < 1_000_000
    assert not re.search(r"url\((?!#)|@import|href=|src=|https?:|innerHTML", markup)
    assert "default-src 'none'" in markup


def test_an_unfinished_battle_has_no_graph_and_says_why(tmp_path):
    game = written(tmp_path, played_save(tmp_path)).game
    assert (game["chances"], game["remark"]) == ([], "A battle is reviewed once it is over.")


def test_its_colours_and_symbols_do_not_depend_on_the_terminal(tmp_path, battle, monkeypatch):
    pages = []
    for kind, locale in (("dumb", "C"), ("xterm-256color", "C.UTF-8")):
        monkeypatch.setenv("TERM", kind), monkeypatch.setenv("LC_ALL", locale)
        pages.append(written(tmp_path, battle, "--to", 2))
    assert pages[0].data == pages[1].data
    assert not pages[0].text.isascii()
    assert written(tmp_path, battle, "--to", 2, "--ascii").text.isascii()
