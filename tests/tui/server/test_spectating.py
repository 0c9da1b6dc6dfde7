from tests.support.ssh_guests import Caller, together
from tui.replay.battle import BattleViewer
from tui.replay.campaign import CampaignViewer


def watch(venue):
    return Caller(venue, "Cy").choose("Watch", "Ada")


def caught_up(spectator):
    for _ in range(12):
        assert spectator.tick().rows
    page = spectator.shell.pages[-1]
    assert page.at == page.tape.end
    return page


def test_every_player_of_a_game_must_consent(venue):
    _, bo = together(venue, watchable=True)
    cy = watch(venue)
    assert "live" in cy.screen
    bo.shell.change_profile(watchable=False)
    assert "no longer open" in cy.screen
    assert "Nobody" in cy.press("enter").choose("Watch").screen


def test_a_spectator_can_neither_change_a_game_nor_copy_it(venue):
    ada = Caller(venue, "Ada", watchable=True).choose("New battle")
    before, cy = ada.room.path.read_bytes(), watch(venue)
    assert "not yours" in cy.press("b").screen
    cy.press("p", "e", "E", "z", "T", "C", "!", "enter", "escape", "q")
    assert ada.room.path.read_bytes() == before
    assert not list(cy.shell.home.data.glob("*/*"))
    assert "► Watch" in cy.screen


def test_a_spectator_follows_a_campaign_into_its_battle_and_out_again(venue):
    ada = Caller(venue, "Ada", watchable=True).choose("New campaign")
    early = watch(venue)
    while len(ada.room.sessions) == 1:
        assert ada.decide().rows
    for _ in range(30):
        ada.decide()

    for each in (early, watch(venue)):
        page = caught_up(each)
        assert isinstance(page, BattleViewer)
        assert page.tape.end == len(ada.page.in_play.game.history.events)

    while ada.deciding is not None:
        ada.decide()
    ada.choose("Done")
    caught_up(early)
    assert isinstance(caught_up(early), CampaignViewer)


def test_a_spectator_who_looks_back_is_left_there(venue):
    ada = Caller(venue, "Ada", watchable=True).choose("New battle").decide().decide()
    cy = watch(venue).press("home")
    at = cy.shell.pages[-1].at
    for _ in range(20):
        ada.decide()
    assert cy.tick().rows
    assert cy.shell.pages[-1].at == at
