import re

import pytest
from attrs import evolve

from content import packs, themes
from engine.frontier.campaign.state import Phase
from engine.frontier.rulebook import RULEBOOK
from tests.support.command_line import posse
from tests.support.making import EXAMPLES, ROOT, noted, played
from tests.support.trail import Trail

TUTORIAL = ROOT / "docs" / "modding.md"


def bringing(content, discipline):
    ready = next(iter(content.posse.values()))
    first, *rest = ready.deputies
    return (evolve(ready, deputies=(evolve(first, discipline=discipline), *rest)),)


@pytest.mark.parametrize("folder", sorted(EXAMPLES.iterdir()), ids=lambda folder: folder.name)
def test_each_example_passes_the_check(folder):
    outcome = posse("mod", "check", folder)
    assert outcome.status == 0, outcome


def test_the_rebalance_changes_what_the_bots_fight_with_and_against():
    content = packs.load(RULEBOOK, [EXAMPLES / "hard_bargain"]).content
    hunted = {name: evolve(a, hostiles=("claim_jumper",)) for name, a in content.adventure.items()}
    game = played(evolve(content, adventure=hunted), 1, adventure="relight_the_beacons")

    jumpers = [f for f in game.state.figures.values() if f.sheet.entry == "claim_jumper"]
    assert [figure.sheet.profile.aim for figure in jumpers] == [5] * 5
    assert "revolver" in noted(game, "weapon")
    assert game.state.content.weapon["revolver"].dice == 4
    assert content.trail["short"].town.treatment == 40
    assert game.state.outcome


@pytest.mark.soak
def test_bots_play_the_expansion_and_all_of_it_takes_part():
    content = packs.load(RULEBOOK, [EXAMPLES / "quicksilver"]).content
    job = {"adventure": "shut_down_the_works", "setting": "cinnabar_gulch"}
    games = [played(content, seed, forces=bringing(content, "dowser"), **job) for seed in (1, 2, 3)]

    abilities = set().union(*(noted(game, "ability") for game in games))
    assert {"soft_spot", "bead_off", "close_sluice", "boil_over", "night_shift"} <= abilities
    assert {"rock_salt_gun", "bite"} <= set().union(*(noted(game, "weapon") for game in games))
    assert any(game.state.outcome.won for game in games)


def test_bots_ride_a_campaign_with_every_example():
    mods = [part for folder in sorted(EXAMPLES.iterdir()) for part in ("--mod", folder)]
    run = ("--campaign", "--trail", "short", "--games", 1, "--bot", "random", "--json")
    assert posse("simulate", *run, *mods).json()["decisions"] > 100


@pytest.mark.soak
def test_the_tutorial_builds_a_pack_that_loads_at_every_step_and_plays(tmp_path):
    folder = tmp_path / "dustbowl"
    assert posse("mod", "new", folder).status == 0
    for example in re.findall(r"```toml\n(.*?)```", TUTORIAL.read_text("utf-8"), re.S):
        (folder / re.match(r"# (\w+\.toml)\n", example)[1]).write_text(example, encoding="utf-8")
        library = packs.load(RULEBOOK, [folder])
        assert not library.warnings
    assert posse("mod", "check", folder).status == 0
    assert posse("mod", "install", folder).status == 0

    content = library.content
    assert (content.weapon["hand_cannon"].dice, content.weapon["hand_cannon"].lethal) == (4, 2)
    assert library.renamed == {"weapon": {"big_iron": "hand_cannon"}}
    assert "sepia" in themes.load([folder])
    assert "the_rainmaker" in content.trail_event
    assert "bag_of_grit" in content.keepsake
    road = Trail(content=content, length="dust_road").until(Phase.ROAD).run.road
    assert {stop.job.adventure for stop in road.rows[0]} == {"dust_up"}
    job = {"adventure": "prime_the_pump", "setting": "dry_wash"}
    game = played(content, 1, forces=bringing(content, "sodbuster"), **job)
    assert {"grit_in_the_eye", "prime"} <= noted(game, "ability")
    assert {"hand_cannon", "gravel"} <= noted(game, "weapon")
    assert game.state.outcome.won


def test_the_tutorials_links_lead_somewhere():
    links = re.findall(r"\]\(([^)]+)\)", TUTORIAL.read_text("utf-8"))
    assert links
    files = (link.partition("#")[0] for link in links)
    assert [file for file in files if not (TUTORIAL.parent / file).exists()] == []
