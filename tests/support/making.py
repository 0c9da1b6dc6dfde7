"""Packs for tests, and battles that bots have played with them."""

from pathlib import Path

from engine.kernel.dice import key_from_seed
from engine.kernel.playout import play_out, seated
from tests.support.invariants import new_game

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"


def manifest(name, more="", version="1"):
    return (
        f'id = "{name}"\nname = "{name.title()}"\nversion = "{version}"\nrules = "frontier"\n{more}'
    )


def write_pack(folder, content="", more="", name=None, version="1"):
    """`more` goes in its manifest."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "pack.toml").write_text(manifest(name or folder.name, more, version))
    (folder / "content.toml").write_text(content, encoding="utf-8")
    return folder


def revolver(dice):
    return f"[weapon.revolver]\ndice = {dice}\n"


def played(content, seed, **options):
    game = new_game(seed, content=content, **options)
    list(play_out(game, seated(game.rules.bots()["tactician"], key_from_seed(seed))))
    return game


def noted(game, key):
    """Every value that the game's events have for a field, such as `ability`."""
    return {getattr(event, key, None) for event in game.history.events}
