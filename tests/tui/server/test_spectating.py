from tests.support.remote_shells import Caller, together
from tui.replay.battle import BattleViewer
from tui.replay.campaign import CampaignViewer


def watch(server_state):
    return Caller(server_state, "Cy").choose("Watch", "Ada")


def caught_up(spectator):
    for _ in range(12):
        assert spectator.tick().rows
    page = spectator.shell.pages[-1]
    assert page.at == page.tape.end
    return page


def test_every_player_of_a_game_must_consent(server_state):
    _, bo = together(server_state, watchable=True)
    cy = watch(server_state)
    assert "live" in cy.screen
    bo.shell.change_profile(watchable=False)
    assert "no longer open" in cy.screen
    assert "not open to spectators" in cy.press("enter", "r").screen
    assert "live" not in cy.press("enter").screen


def test_a_spectator_can_neither_change_a_game_nor_copy_it(server_state):
    ada = Caller(server_state, "Ada", watchable=True).choose("New battle")
    before, cy = ada.room.path.read_bytes(), watch(server_state)
    assert "not yours" in cy.press("b").screen
    cy.press("p", "e", "E", "z", "C", "!", "enter", "escape", "q")
    assert ada.room.path.read_bytes() == before
    assert not list(cy.shell.home.data.glob("*/*"))
    assert "► Ada" in cy.screen


def test_a_spectator_follows_a_campaign_into_its_battle_and_out_again(server_state):
    ada = Caller(server_state, "Ada", watchable=True).choose("New campaign")
    early = watch(server_state)
    while len(ada.room.sessions) == 1:
        assert ada.decide().rows
    for _ in range(30):
        ada.decide()

    for each in (early, watch(server_state)):
        page = caught_up(each)
        assert isinstance(page, BattleViewer)
        assert page.tape.end == len(ada.page.in_play.game.history.events)

    while ada.deciding is not None:
        ada.decide()
    ada.choose("Done")
    caught_up(early)
    assert isinstance(caught_up(early), CampaignViewer)


def test_a_spectator_who_looks_back_is_left_there(server_state):
    ada = Caller(server_state, "Ada", watchable=True).choose("New battle").decide().decide()
    cy = watch(server_state).press("home")
    at = cy.shell.pages[-1].at
    for _ in range(20):
        ada.decide()
    assert cy.tick().rows
    assert cy.shell.pages[-1].at == at
