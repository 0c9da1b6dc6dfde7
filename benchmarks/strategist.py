"""The strategist beside the tactician, on the same seeds and on one core.

On the frontier each bot plays the same Adventures. Elsewhere each meets the tactician, with the
same force on both sides, from each seat in turn. Totals are printed as the games end, so a run that
is cut short still counts. The targets are 78% on the frontier at Rep 80 and 70% elsewhere, with at
most 1 s of processor time for a decision and 20 s for a battle.

    python -m benchmarks.strategist frontier --games 200 --seed 1000
"""

from statistics import fmean
from time import process_time
from typing import Any

import click
from attrs import define, field

from benchmarks.skirmishes import shown
from engine import rulebooks
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.game import Game, keyed_dice
from engine.kernel.rulebook import Options, Rulebook
from engine.skirmish.rulebook import Skirmish
from tui.commands import simulation


@define
class Totals:
    """One bot's results, and the seconds that it thought in each battle and at the longest."""

    bot: str
    wins: int = 0
    draws: int = 0
    battles: list[float] = field(factory=list)
    longest: float = 0

    def play(self, rulebook: Rulebook[Any], content: Any, options: Options, seat: int) -> None:
        key, setup = key_from_seed(options.seed), rulebook.arrange(content, options)
        game = Game(rulebook, rulebook.start(content, setup), keyed_dice(key))
        ours = rulebook.bots()[self.bot](Stream(key, "ours"))
        theirs = rulebook.bots()["tactician"](Stream(key, "theirs"))
        thoughts = [0.0]
        game.begin()
        while decision := game.decision:
            started = process_time()
            answer = (ours if decision.seat == seat else theirs).choose(game.view(decision.seat))
            if decision.seat == seat:
                thoughts.append(process_time() - started)
            game.answer(decision.seat, answer)
        winners = rulebook.winners(game.state) or frozenset()
        self.wins += winners == {seat}
        self.draws += isinstance(rulebook, Skirmish) and len(winners) != 1
        self.battles.append(sum(thoughts))
        self.longest = max(self.longest, *thoughts)

    def __str__(self) -> str:
        return (
            f"{self.bot:10} {shown(self.wins, len(self.battles))}, {self.draws} drawn; "
            f"a battle {fmean(self.battles):.1f} s, at worst {max(self.battles):.1f} s; "
            f"a decision at worst {self.longest:.2f} s"
        )


def fixture(rulebook: Rulebook[Any], content: Any, seed: int, rep: int) -> tuple[Options, int]:
    """The battle for a seed, and the seat of the bot that is being measured."""
    if not isinstance(rulebook, Skirmish):
        return Options(seed, rep=rep), 0
    ready = list(rulebook.ready(content, rulebook.sizes[0]))
    return Options(seed, sides=2, forces=(ready[seed // 2 % len(ready)],) * 2), seed % 2


@click.command()
@click.argument("rules", nargs=-1, type=click.Choice(rulebooks.IDS))
@click.option("--games", default=100, help="Games for each bot, in each rulebook.")
@click.option("--seed", default=1000, help="The first seed.")
@click.option("--rep", default=80, help="The Posse's Rep, on the frontier.")
@click.option("--alone", is_flag=True, help="Leave out the tactician's own games.")
def main(rules: tuple[str, ...], games: int, seed: int, rep: int, alone: bool) -> None:
    for rulebook in map(rulebooks.load, rules or rulebooks.IDS):
        content = simulation.library(rulebook.id, ()).content
        bots = [Totals("strategist"), *([] if alone else [Totals("tactician")])]
        for number in range(seed, seed + games):
            for totals in bots:
                totals.play(rulebook, content, *fixture(rulebook, content, number, rep))
                print(f"{rulebook.id} to seed {number}: {totals}", flush=True)


if __name__ == "__main__":
    main()
