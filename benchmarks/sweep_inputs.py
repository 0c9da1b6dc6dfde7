"""What `benchmarks.sweep` works on. Bots play a few games, and the large inputs are copies."""

import os
import re
import shutil
from pathlib import Path

from attrs import evolve

from benchmarks import replay
from engine import rulebooks
from engine.kernel.campaign import CampaignOptions
from engine.kernel.rulebook import Options
from saves.games import campaigns, records
from saves.home import CAMPAIGN_FILE, Home
from saves.server.players import Players, Profile
from tui.commands import simulation

SAVES = 500
OLD_SAVES = 5
EVENTS = 5_000
WEAPONS = 190
PLAYERS = 100
"""The usual sizes. Each is also made ten times as large."""
TIMES = (1, 10)


def make(folder: Path, seed: int) -> None:
    battles = _battles(folder / "battles", seed)
    _sundown(folder, seed)
    siege = replay.siege()
    for times in TIMES:
        replay.cut(siege, times * EVENTS, folder)
        _copies(battles, times * SAVES, Home.under(folder / f"saves-{times}"))
        _old_copies(battles, times * OLD_SAVES, Home.under(folder / f"old-{times}"))
        _pack(folder / f"pack_{times}", times * WEAPONS)
        _server(Home.under(folder / f"server-{times}"), times * PLAYERS, battles[1])


def _battles(folder: Path, seed: int) -> list[Path]:
    for rules in rulebooks.IDS:
        against = "tactician" if "against" in rulebooks.load(rules).options else None
        options = Options(seed, against=against)
        simulation.play(simulation.Trial(rules, (), options, "tactician", folder), seed)
    return [
        (folder / f"{rules}-{seed}.toml").rename(folder / f"{rules}.toml")
        for rules in rulebooks.IDS
    ]


def _sundown(folder: Path, seed: int) -> None:
    """A whole run, and a copy of it as it stood at the first decision of each kind."""
    options = CampaignOptions(seed, length="sundown")
    simulation.play(simulation.Trial(rulebooks.DEFAULT, (), options, "tactician", folder), seed)
    whole = (folder / f"{rulebooks.DEFAULT}-{seed}").rename(folder / "run")
    record = records.read(whole / CAMPAIGN_FILE)
    for count in range(1, len(record.steps) + 1):
        so_far = evolve(record, steps=record.steps[:count])
        (game := so_far.game()).begin()
        scene = folder / "scenes" / (type(game.decision).__name__ if game.decision else "Ending")
        if not scene.exists():
            records.write(scene / CAMPAIGN_FILE, so_far)
            due = record.rulebook.campaign().battle_due(game.state)
            for _, battle in campaigns.battles_due(whole / CAMPAIGN_FILE, so_far):
                if battle != campaigns.battle_file(battle, due or 0):
                    shutil.copy(battle, scene)


def _copies(battles: list[Path], count: int, home: Home) -> None:
    """A summary is checked against the whole file every time, so links are no easier to list."""
    home.battles.mkdir(parents=True)
    for number in range(count):
        (home.battles / f"{number}.toml").hardlink_to(battles[number % len(battles)])


def _old_copies(battles: list[Path], count: int, home: Home) -> None:
    """Without summaries, as 1.0 wrote them, and with no two files alike."""
    home.battles.mkdir(parents=True)
    for number in range(count):
        data = battles[number % len(battles)].read_bytes()
        data = re.sub(rb"# summary .*", b"# %d" % number, data)
        (home.battles / f"{number}.toml").write_bytes(data)


def _pack(folder: Path, weapons: int) -> None:
    folder.mkdir()
    manifest = f'id = "{folder.name}"\nname = "Guns"\nversion = "1"\nrules = "frontier"\n'
    (folder / "pack.toml").write_text(manifest)
    entries = (
        f'[weapon.gun_{n}]\nextends = "revolver"\nname = "Gun {n}"\ntags = ["primary"]\n'
        for n in range(weapons)
    )
    (folder / "guns.toml").write_text("\n".join(entries))


def _server(host: Home, count: int, battle: Path) -> None:
    players = Players(host)
    for number in range(count):
        players.store(player := f"{number:016x}", Profile(name=f"Rider {number}"))
        _copies([battle], 1, players.home(player))


def scratch_copy(inputs: Path, to: Path) -> Path:
    """A copy to work in. The thousands of battles are only read, so they are linked."""

    def copy(source: str, target: str) -> object:
        is_battle = Path(source).parent.name == "battles"
        return (os.link if is_battle else shutil.copy)(source, target)

    return Path(shutil.copytree(inputs, to, copy_function=copy))
