"""`posse simulate`: bots play, and the win rates are reported."""

import json
from pathlib import Path
from time import perf_counter
from typing import Any

import click

from engine import rulebooks
from engine.kernel.campaign import CampaignOptions
from engine.kernel.game_rules import FILE_BOT
from engine.kernel.rulebook import Options
from tui.bots import files
from tui.commands import simulation
from tui.commands.simulation import Rate, Tally, Trial
from tui.toolkit import command_line, cores, progress_bar

_BETWEEN_FORCES = ("sides", "size", "forces", "against", "optional")
"""The options of a battle that hold for a whole campaign, where forces fight each other."""


@click.command(
    "simulate",
    epilog=command_line.examples(
        "posse simulate --games 200",
        "posse simulate --bot random --out games",
        "posse simulate --bot my_bot.py",
        "posse simulate --campaign --games 20",
        "posse simulate --rules RULES --against tactician",
    ),
)
@command_line.rules_option
@click.option("--games", type=click.IntRange(min=1), default=100, metavar="N", show_default=True)
@click.option(
    "--seed",
    type=command_line.SEED,
    default=1,
    metavar="N",
    help="The first game's. Each one after adds 1.",
)
@click.option(
    "--bot",
    default="tactician",
    metavar="BOT",
    show_default=True,
    help="strategist, tactician, random, or your own FILE.py.",
)
@command_line.battle_options
@click.option("--campaign", is_flag=True, help="Play whole campaigns, with everything unlocked.")
@click.option("--trail", metavar="ID", help="A campaign's length. By default, the longest.")
@click.option("--level", default=0, metavar="N", help="A campaign's harder level.")
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Processes. By default, one for each core.",
)
@click.option(
    "--out", type=command_line.FILE, metavar="DIR", help="Keep each game there as a save."
)
@command_line.mod_option
@command_line.json_option
@click.pass_context
def command(
    context: click.Context,
    /,
    campaign: bool,
    trail: str | None,
    level: int,
    rules: str,
    games: int,
    seed: int,
    bot: str,
    jobs: int | None,
    out: Path | None,
    mods: tuple[Path, ...],
    as_json: bool,
    **battle: Any,
) -> None:
    """Have a bot play many battles or campaigns."""
    progress_bar.announce("Loading")
    rulebook = rulebooks.load(rules)
    own, against = files.named(rulebook, bot), None
    if battle["against"] and isinstance(rival := files.named(rulebook, battle["against"]), Path):
        battle["against"], against = FILE_BOT, rival
    mods = command_line.with_installed(rules, mods)
    library = simulation.library(rules, mods)
    command_line.warn(library.warnings)
    options: Options | CampaignOptions
    if campaign:
        rivals = "against" in rulebook.options
        shared = {key: battle[key] for key in ("players", *_BETWEEN_FORCES * rivals)}
        command_line.refuse_given(context, battle.keys() - shared.keys(), "is for single battles.")
        if rivals:
            shared["against"] = shared["against"] or "random"
        trail = trail or next(reversed(rulebook.campaign().lengths(library.content)), None)
        options = CampaignOptions(seed, length=trail, level=level, earlier=None, **shared)
        rulebook.campaign().arrange(library.content, options)
    else:
        command_line.refuse_given(context, ("trail", "level"), "goes with --campaign.")
        if "against" in rulebook.options:
            battle["against"] = battle["against"] or "random"
        options = Options(seed, **battle)
        rulebook.arrange(library.content, options)

    trial, tally, started = Trial(rules, mods, options, own, out, against), Tally(), perf_counter()
    seeds = range(seed, seed + games)
    results = simulation.play_all(trial, seeds, min(jobs or cores.count(), games))
    tally.add_all(progress_bar.counting("Playing", results, games))
    (_print_json if as_json else _print_table)(tally, perf_counter() - started)


def _print_json(tally: Tally, seconds: float) -> None:
    def rate(each: Rate) -> dict[str, Any]:
        return {
            "games": each.games,
            "wins": each.wins,
            "interval": [round(end, 4) for end in each.interval],
        }

    by = {
        heading: {name: rate(each) for name, each in rates.items()}
        for heading, rates in tally.breakdown().items()
    }
    totals = {"decisions": tally.decisions, "events": tally.events, "seconds": round(seconds, 3)}
    spreads = {
        outcome: {name: each._asdict() for name, each in figures.items()}
        for outcome, figures in tally.spreads().items()
    }
    details = {"by": by, **({"runs": spreads} if spreads else {})}
    click.echo(json.dumps(rate(Rate(tally.wins, tally.games)) | totals | details, indent=2))


def _print_table(tally: Tally, seconds: float) -> None:
    def row(name: str, rate: Rate) -> None:
        low, high = rate.interval
        command_line.say(
            f"{name:30}{rate.games:6}{rate.wins / rate.games:8.1%}   {low:.1%} to {high:.1%}"
        )

    command_line.say(f"{'':30} games    wins   95% interval")
    row("All", Rate(tally.wins, tally.games))
    for heading, rates in tally.breakdown().items():
        if rates:
            command_line.say(f"By {heading}")
        for name, rate in rates.items():
            row(f"  {name}", rate)
    for outcome, figures in tally.spreads().items():
        command_line.say(f"{f'Runs {outcome}':30} least  median    mean    most")
        for name, (least, median, mean, most) in figures.items():
            command_line.say(
                f"  {name.replace('_', ' '):28}{least:6}{median:8.1f}{mean:8.1f}{most:8}"
            )
    command_line.say(f"{tally.decisions} decisions and {tally.events} events in {seconds:.1f} s")
