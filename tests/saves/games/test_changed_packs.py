import shutil

import pytest

from engine.frontier.campaign import ledger
from engine.frontier.campaign.state import Ware
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.campaign import CampaignOptions
from tests.support.command_line import posse
from tests.support.player import Player
from tui.menus.launch import begin_campaign, resume

MANIFEST = 'id = "guns"\nname = "Big Guns"\nversion = "1"\nrules = "frontier"\n'
CANNON = '[weapon.{0}]\nextends = "revolver"\nname = "Cannon"\ndice = {1}\n'
KIT = '[starting_kit.{0}]\nweapons = ["{1}"]\n'


@pytest.fixture
def pack(tmp_path):
    """A pack whose weapon is in the inventory of a saved campaign."""
    folder = tmp_path / "guns"
    folder.mkdir()
    (folder / "pack.toml").write_text(MANIFEST)
    kit = next(iter(Player(tmp_path).shell.library(RULEBOOK).content.starting_kit))
    (folder / "guns.toml").write_text(CANNON.format("cannon", 5) + KIT.format(kit, "cannon"))
    player = Player(tmp_path, mods=[folder])
    begin_campaign(player.shell, RULEBOOK, CampaignOptions(1, length="short"))
    player.shell.quit()
    return folder


def continued(pack, loaded=True):
    player = Player(pack.parent, (200, 40), mods=[pack] if loaded else [])
    resume(player.shell, player.shell.home.saves()[0])
    screen, run = player.screen, player.controller.state
    player.shell.quit()
    (cannon,) = run.spares(0)
    return screen, run, cannon.ware


def test_unchanged_packs_are_not_mentioned(pack):
    assert "The pack" not in continued(pack)[0]


def test_a_missing_pack_is_named_and_its_definitions_carry_on(pack):
    shutil.rmtree(pack)
    screen, run, ware = continued(pack, loaded=False)
    assert "The pack Big Guns is missing" in screen
    assert ware.entry(run.content).dice == 5


def test_a_change_is_named_once_and_takes_effect(pack):
    (pack / "guns.toml").write_text(CANNON.format("cannon", 2))
    screen, run, ware = continued(pack)

    assert "The pack Big Guns has changed" in screen
    assert ware.entry(run.content).dice == 2
    assert "The pack" not in continued(pack)[0]
    assert posse("verify", pack.parent / "campaigns" / "frontier-1").status == 0


def test_what_a_pack_drops_stays_in_the_inventory_and_leaves_the_market(pack):
    (pack / "guns.toml").write_text("[weapon.rifle]\ndice = 4\n")
    _, run, ware = continued(pack)
    assert ware.entry(run.content).name == "Cannon"
    assert not ledger.wares(run, salvage=True)[ware]


def test_a_renamed_id_is_followed(pack):
    (pack / "pack.toml").write_text(MANIFEST + '[renamed.weapon]\ncannon = "howitzer"\n')
    (pack / "guns.toml").write_text(CANNON.format("howitzer", 6))
    _, run, ware = continued(pack)
    assert (ware, ware.entry(run.content).dice) == (Ware("weapon", "howitzer"), 6)


def test_a_pack_that_has_been_broken_is_reported_and_the_campaign_goes_on(pack):
    (pack / "guns.toml").write_text(CANNON.format("cannon", 2.9))
    screen, run, ware = continued(pack)
    assert "cannot be loaded" in screen
    assert ware.entry(run.content).dice == 5
