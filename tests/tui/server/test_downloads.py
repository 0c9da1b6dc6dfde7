import io
import zipfile

import pytest

from engine.kernel.decisions import RefusedError
from saves.games import campaigns, records, recovery
from saves.home import Home
from tests.support.menus import ride_out
from tests.support.remote_shells import Caller, together
from tests.support.web_pages import WebPage
from tui.server.downloads import fetch
from tui.server.limits import Limits
from tui.server.state import ServerState


def get(caller, command):
    return fetch(caller.shell.server_state, caller.id, command.split())


def names(caller):
    return [row.split()[0] for row in get(caller, "saves").decode().splitlines()]


@pytest.mark.parametrize("kind", ["battle", "campaign"])
def test_an_unfinished_game_never_gives_its_dice_key(tmp_path, kind):
    ada, bo = together(ServerState(Home.under(tmp_path), Limits()), kind)
    while ada.decide().rows and kind == "campaign" and len(ada.room.sessions) == 1:
        pass
    record = records.read(ada.room.path)
    keys = (record.key, campaigns.battle_key(record, 1))
    for caller in (ada, bo):
        (name,) = names(caller)
        with pytest.raises(RefusedError, match="not over"):
            get(caller, f"get {name}")
    for form in ("--text", "--json", "--html", "--cast", "--picture"):
        data = get(bo, f"get {name} {form}")
        data += repr(WebPage(data).data).encode() if form == "--html" else b""
        assert data
        assert not any(key in data or key.hex().encode() in data for key in keys)


def test_a_branch_that_is_finished_does_not_give_the_key_of_its_original(server_state):
    ada = Caller(server_state, "Ada").choose("New battle")
    key = records.read(ada.room.path).header.key
    ada.press("v", "b", "enter")
    while ada.deciding is not None:
        ada.decide()
    data = get(ada, f"get {ada.room.path.stem}")
    assert data == ada.room.path.read_bytes()
    assert key.encode() not in data


def test_a_finished_campaign_comes_as_a_zip(server_state, monkeypatch):
    ada = ride_out(Caller(server_state, "Ada").choose("New campaign"))
    monkeypatch.setattr(type(ada.controller.run.rules), "winners", lambda *_: ())
    archive = zipfile.ZipFile(io.BytesIO(get(ada, "get campaign-frontier-1")))
    assert archive.read("frontier-1/campaign.toml") == ada.room.path.read_bytes()
    assert "frontier-1/battle-01.toml" in archive.namelist()


def test_a_save_that_shares_its_key_or_takes_a_finished_ones_place_is_kept_back(
    server_state, monkeypatch
):
    ada = Caller(server_state, "Ada").choose("New battle")
    save, finished = ada.room.path, records.read(ada.room.path)
    ada.press("q")
    copy = recovery.salvage(ada.shell.home, recovery.examine(save))
    save.unlink()
    assert ada.choose("New battle").room.path == save
    monkeypatch.setattr(type(finished.rules), "winners", lambda *_: ())
    monkeypatch.setattr(records, "read", lambda _: finished)
    for path, why in ((copy, "shares its dice"), (save, "replaced")):
        with pytest.raises(RefusedError, match=why):
            get(ada, f"get {path.stem}")


def test_an_export_can_be_cut(server_state):
    ada = Caller(server_state, "Ada").choose("New battle")
    for _ in range(12):
        ada.decide()
    page = WebPage(get(ada, "get frontier-1 --from 2 --html --to=3"))
    assert [each["step"] for each in page.steps] == [2, 3]
    rows = get(ada, "get frontier-1 --text --to 1").splitlines()
    assert {row.split()[0] for row in rows} == {b"1"}
    for request, why in (
        ("--text --from 999", "no step 999"),
        ("--text --from x", "not a valid integer"),
        ("--text --to", "requires an argument"),
        ("--from 2", "Choose one of"),
        ("--text --html", "Choose one of"),
        ("--json --highlights", "needs --html or --cast"),
        ("--help", "The only commands"),
    ):
        with pytest.raises(RefusedError, match=why):
            get(ada, f"get frontier-1 {request}")


def test_a_name_reaches_nothing_but_ones_own_games(server_state):
    ada, eve = Caller(server_state, "Ada").choose("New battle"), Caller(server_state, "Eve")
    for name in ("frontier-1", ada.room.path, f"../../{ada.id}/battles/frontier-1", "../profile"):
        with pytest.raises(RefusedError, match="no game of that name"):
            get(eve, f"get {name} --text")


def test_a_partner_has_no_claim_on_a_later_game_of_the_same_name(server_state):
    ada, bo = together(server_state)
    save = ada.room.path
    bo.press("q"), ada.press("q"), save.unlink()
    assert ada.choose("New battle").room.path == save
    assert names(bo) == []


def test_downloads_come_over_ssh(site):
    site.key("Ada"), site.key("New", known=False)
    site.serve()
    client = site.connect("Ada")
    client.choose("New battle")
    client.wait_for("ride out")
    assert site.run("Ada", "saves").out.startswith(b"frontier-1  ")
    assert site.run("Ada", "get frontier-1 --picture").out.startswith(b"<svg")
    assert site.run("Ada", "get frontier-1")[:2] == (1, b"")
    assert "not played here" in site.run("New", "saves").err
