import shutil
import zipfile

import pytest

from saves.games import bookmarks, records, rename_and_trash
from saves.home import Home
from saves.server.backups import back_up
from tests.support.command_line import posse
from tests.support.player import Player
from tests.support.remote_shells import together
from tests.support.reviews import watching
from tui.server.limits import Limits
from tui.server.state import ServerState

NOTE = 'Why [b]here[/b]? "Ñ" \\n'


@pytest.fixture
def save(tmp_path, battle):
    (folder := Home.under(tmp_path).battles).mkdir()
    return folder / shutil.copy(battle, folder)


def mark(player, note=NOTE, step=None):
    if step:
        player.press("g").type(str(step)).press("enter")
    return player.press("a").type(note).press("enter")


def notes(folder, save):
    viewer = watching(folder, save)[1]
    return viewer.bookmarker.notes(viewer.tape)


def test_a_note_is_kept_as_typed_and_the_save_is_not_touched(tmp_path, save):
    before, verdict = save.read_bytes(), posse("verify", save)
    mark(mark(watching(tmp_path, save)[0], step=57), "", step=90)

    player, viewer = watching(tmp_path, save)
    assert player.rows[-2].count("▼") == 2
    assert NOTE in player.press("A").screen
    assert f"▼ {NOTE}" in player.press("enter").screen
    assert viewer.step == 57
    assert (save.read_bytes(), posse("verify", save)) == (before, verdict)


def test_it_lasts_through_a_rename_the_trash_and_a_move(tmp_path, save):
    home = Home.under(tmp_path)
    mark(watching(tmp_path, save)[0], step=57)
    rename_and_trash.rename(save, "The swamp")
    back = rename_and_trash.recover(home, rename_and_trash.delete(home, save))

    assert notes(tmp_path, back.rename(tmp_path / "elsewhere.toml")) == {57: NOTE}


def test_a_note_can_be_changed_and_deleted_from_the_list(tmp_path, save):
    player = mark(mark(watching(tmp_path, save)[0], "one", 5), "two", 9)
    assert "two more" in player.press("A", "n").type(" more").press("enter").screen
    assert notes(tmp_path, save) == {5: "one", 9: "two more"}
    player.press("d")
    assert notes(tmp_path, save) == {5: "one"}
    assert "no bookmark now" in player.press("d").rows[-1]
    assert "no bookmark yet" in player.press("A").rows[-1]


def test_a_long_note_is_refused_and_stays_in_the_box(tmp_path, save):
    player, _ = watching(tmp_path, save)
    player.press("a").shell.paste("x" * 161)

    assert "at most 160 characters" in player.press("enter").screen
    assert notes(tmp_path, save) == {}
    player.press("backspace", "enter")
    assert notes(tmp_path, save) == {1: "x" * 160}


@pytest.mark.parametrize("note", ["a\x1b[2Jb", "a\u2028b", "a\u202eb"])
def test_a_note_with_a_control_character_is_refused(tmp_path, save, note):
    viewer = watching(tmp_path, save)[1]
    assert "control character" in viewer.bookmarker.keep(viewer.tape, 1, note)
    assert notes(tmp_path, save) == {}


def test_there_is_a_limit_to_their_number(tmp_path, save, monkeypatch):
    monkeypatch.setattr(bookmarks, "MOST_BOOKMARKS", 1)
    player = mark(mark(watching(tmp_path, save)[0], "one"), " more")
    assert "at most 1 bookmarks" in mark(player, "two", 9).screen
    assert notes(tmp_path, save) == {1: "one more"}


def test_a_damaged_file_is_told_of_and_kept(tmp_path, save):
    mark(watching(tmp_path, save)[0])
    (file,) = Home.under(tmp_path).bookmarks.glob("*.toml")
    file.write_text("ruined")
    player, _ = watching(tmp_path, save)

    assert "Bookmarks cannot be read" in player.rows[-1]
    assert "set aside" in mark(player, "new").rows[-1]
    assert file.with_suffix(".damaged").read_text() == "ruined"
    assert notes(tmp_path, save) == {1: "new"}


def test_one_made_in_play_stays_put_as_the_game_goes_on(tmp_path):
    player = Player(tmp_path).battle().press("g").wait()
    step = mark(player.press("v", "left")).shell.pages[-1].step
    player.press("escape", "g").wait()

    assert notes(tmp_path, player.page.session.path) == {step: NOTE}


def test_another_game_of_the_same_seed_does_not_get_it(tmp_path, save):
    mark(watching(tmp_path, save)[0], step=20)
    posse("simulate", "--games", 1, "--jobs", 1, "--bot", "random", "--out", tmp_path / "other")
    assert notes(tmp_path, tmp_path / "other" / save.name) == {}


@pytest.mark.parametrize("seat", [0, 1])
def test_secrets_do_not_move_a_bookmark(tmp_path, seat):
    posse("simulate", "--rules", "heroes", "--games", 1, "--jobs", 1, "--out", tmp_path)
    record, home = records.read(tmp_path / "heroes-1.toml"), Home.under(tmp_path)
    whole = record.events()[:200]
    seen = [each for event in whole if (each := event.seen_by(seat))]
    assert seen != whole

    bookmarks.Bookmarks(home, record, seen).keep(len(seen), "here")
    assert bookmarks.Bookmarks(home, record, record.events()).notes() == {200: "here"}


def test_a_campaign_lists_those_of_its_battles(tmp_path, campaign):
    mark(watching(tmp_path, campaign.with_name("battle-02.toml"))[0], "in the fight", 12)
    player = mark(watching(tmp_path, campaign)[0], "setting out").press("A").wait()

    assert "Battle 2, step 12  in the fight" in player.screen
    assert "▼ in the fight" in player.press("down", "enter").screen


@pytest.mark.parametrize("form", ["--picture", "--cast"])
def test_no_export_shows_a_note(tmp_path, save, form):
    mark(watching(tmp_path, save)[0], "private", 1)
    out = tmp_path / "out"
    assert posse("replay", save, form, out, "--to", 2).status == 0
    assert "private" not in out.read_text("utf-8")


def test_served_players_have_their_own_and_a_backup_keeps_them(tmp_path):
    server = ServerState(Home.under(tmp_path / "live"), Limits())
    ada, bo = together(server)
    mark(ada.press("v"), "mine")
    assert "no bookmark" in bo.press("v", "A").screen

    back_up(Home.under(tmp_path / "live"), tmp_path / "backup.zip")
    zipfile.ZipFile(tmp_path / "backup.zip").extractall(restored := tmp_path / "restored")
    own, save = (
        restored / e.relative_to(tmp_path / "live") for e in (ada.shell.home.data, ada.room.path)
    )
    assert [*notes(own, ada.room.showing).values()] == ["mine"]
    assert save.exists()
