"""The builder's rows for a Summoner, and for a trait that the whole crew has."""

from engine.heroes.definitions.crews import Summoned
from tests.engine.heroes.staging import content, crew
from tests.support.menus import pick
from tests.support.player import Player
from tui.heroes.form import FORM
from tui.skirmish.forms import Builder


def building(folder, force):
    """On the page of the first member."""
    player = Player(folder).title("heroes")
    builder = Builder(player.shell, FORM, content(), force, 5, lambda _: None, lambda _: "")
    player.shell.open(builder)
    return pick(player, "Someone").press("enter"), builder


def test_a_summoners_grunts_can_be_designed_and_forgotten(tmp_path):
    player, builder = building(tmp_path, crew(None, {"role": "leader", "traits": ["summoner"]}))
    pick(pick(player, "Summoned Grunts").press("enter"), "Traits").press("enter")
    pick(player, "[ ] Armored").press("enter", "escape")

    assert builder.force.members[0].summons == Summoned(
        name="Summoned", traits=("armored",), guns=("auto_pistol",), close_weapon="knife"
    )
    pick(player, "Use the usual Grunts").press("enter")
    assert builder.force.members[0].summons is None


def test_a_design_that_nothing_summons_is_kept_until_it_is_forgotten(tmp_path):
    force = crew(None, {"role": "leader", "summons": Summoned(name="Hound")})
    player, builder = building(tmp_path, force)

    assert "no trait that summons" in player.screen
    pick(player, "Forget its Grunts").press("enter")
    assert builder.force.members[0].summons is None


def test_a_trait_that_the_crew_has_too_is_pointed_out(tmp_path):
    player, _ = building(tmp_path, crew("killers", {"role": "regular", "traits": ["killer"]}))

    assert "The whole crew has Killer" in player.screen
    assert "already" not in player.screen
