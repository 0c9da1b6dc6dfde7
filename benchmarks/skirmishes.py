"""How the bots do in the rulebooks where forces fight each other, on one core.

`random` plays itself, to show that every game ends. Then `tactician` plays `random`, every side
with the same force, and takes each seat in turn. Last it plays itself, timed against the target of
3 s a game. With `--forces`, each ready force meets each other, from both seats, on the same seeds.
A few seeds are only a few scenarios and maps, so `--apart` gives each game a seed of its own.
A force's wins count a draw as nothing, and its score counts one as half, so that 50% is even.

    python -m benchmarks.skirmishes hexwar --forces 50
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, permutations, product
from statistics import fmean
from time import process_time
from typing import Any

import click

from engine import rulebooks
from engine.kernel.dice import key_from_seed
from engine.kernel.game import Game, keyed_dice
from engine.kernel.playout import play_out, seated
from engine.kernel.rulebook import Options
from engine.skirmish.rulebook import Skirmish
from tui.commands import simulation
from tui.commands.simulation import Rate

WIN, DRAW, LOSS = 1.0, 0.5, 0.0


def play(rulebook: Skirmish[Any], first: str, options: Options) -> tuple[frozenset[int], float]:
    """Who won, and the seconds of processor time that it took."""
    content, key = simulation.library(rulebook.id, ()).content, key_from_seed(options.seed)
    started = process_time()
    setup = rulebook.arrange(content, options)
    game = Game(rulebook, rulebook.start(content, setup), keyed_dice(key))
    for _ in play_out(game, seated(rulebook.bots()[first], key, game)):
        pass
    return rulebook.winners(game.state) or frozenset(), process_time() - started


def shown(wins: int, games: int) -> str:
    low, high = Rate(wins, games).interval
    return f"{wins / games:.1%} of {games} ({low:.1%} to {high:.1%})"


def result(winners: frozenset[int], seat: int) -> float:
    return WIN if seat in winners else LOSS if winners else DRAW


def record(results: Sequence[float]) -> str:
    return f"wins {shown(results.count(WIN), len(results))}, scores {fmean(results):.1%}"


def against_random(rulebook: Skirmish[Any], ready: list[str], games: int) -> int:
    wins = 0
    for seed in range(games):
        seat, forces = seed % 2, (ready[seed // 2 % len(ready)],) * 2
        first, second = ("random", "tactician") if seat else ("tactician", "random")
        options = Options(seed, sides=2, forces=forces, against=second)
        wins += play(rulebook, first, options)[0] == {seat}
    return wins


def round_robin(
    rulebook: Skirmish[Any], ready: list[str], size: int, seeds: range, apart: bool, only: str
) -> None:
    results, draws = defaultdict[tuple[str, str], list[float]](list), 0
    games = product(seeds, (pair for pair in permutations(ready, 2) if only in ("", *pair)))
    for own, (shared, pair) in enumerate(games, start=seeds.start):
        options = Options(own if apart else shared, sides=2, size=size, forces=pair)
        winners, _ = play(rulebook, "tactician", options)
        for seat, force in enumerate(pair):
            results[force, pair[1 - seat]].append(result(winners, seat))
        draws += not winners
    for force in [only] if only else ready:
        met = {rival: results[force, rival] for rival in ready if rival != force}
        detail = ", ".join(f"{rival} {fmean(each):.0%}" for rival, each in met.items())
        print(f"  {force}: {record([*chain(*met.values())])}; scores against {detail}")
    print(f"  drawn: {draws}")


@click.command()
@click.argument("rules", nargs=-1)
@click.option("--random", "random_games", default=1000, help="Games of random against itself.")
@click.option("--games", default=100, help="Games of tactician against random.")
@click.option("--timed", default=20, help="Games of tactician against itself.")
@click.option("--forces", default=0, help="Games for each pair of ready forces, from each seat.")
@click.option("--size", type=int, help="The size of battle for --forces.")
@click.option("--seed", default=1, help="The first seed for --forces.")
@click.option("--apart", is_flag=True, help="Give each game of --forces a seed of its own.")
@click.option("--only", default="", help="Play only the games of this force.")
def main(
    rules: tuple[str, ...],
    random_games: int,
    games: int,
    timed: int,
    forces: int,
    size: int | None,
    seed: int,
    apart: bool,
    only: str,
) -> None:
    for rulebook in map(rulebooks.load, rules or rulebooks.IDS):
        if not isinstance(rulebook, Skirmish):
            continue
        print(rulebook.id)
        content = simulation.library(rulebook.id, ()).content
        if random_games:
            runs = [
                play(rulebook, "random", Options(n, against="random")) for n in range(random_games)
            ]
            print(f"  random: {len(runs)} games ended, in {fmean(t for _, t in runs):.2f} s each")
        if games:
            wins = against_random(rulebook, list(rulebook.ready(content, rulebook.sizes[0])), games)
            print(f"  tactician beats random: {shown(wins, games)}")
        if times := [play(rulebook, "tactician", Options(n))[1] for n in range(timed)]:
            print(f"  tactician against itself: {fmean(times):.2f} s, at worst {max(times):.2f} s")
        if forces:
            limit = size or rulebook.sizes[0]
            ready = list(rulebook.ready(content, limit))
            round_robin(rulebook, ready, limit, range(seed, seed + forces), apart, only)


if __name__ == "__main__":
    main()
