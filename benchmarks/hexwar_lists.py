"""A round robin of hexwar's ready lists, between tacticians, over all the missions.

In each pass, every list meets every other from both seats, and each game has a seed of its own. The
missions go round, so that six passes give each pairing each of them. The totals so far are printed
after every pass: wins, and the score, in which a draw is half.

    python -m benchmarks.hexwar_lists --passes 6 --seed 500000
"""

from collections import defaultdict
from itertools import count, permutations

import click

from benchmarks.skirmishes import play, record, result
from engine.hexwar.rulebook import RULEBOOK
from engine.kernel.rulebook import Options
from tui.commands import simulation


@click.command()
@click.option("--passes", default=6)
@click.option("--size", default=RULEBOOK.sizes[0], help="The token limit.")
@click.option("--seed", default=1, help="The first seed.")
@click.option("--only", help="Play only the games of this list.")
def main(passes: int, size: int, seed: int, only: str | None) -> None:
    content = simulation.library(RULEBOOK.id, ()).content
    ready, missions, seeds = RULEBOOK.ready(content, size), list(content.scenario), count(seed)
    results = defaultdict[str, list[float]](list)
    pairs = [pair for pair in permutations(ready, 2) if only in (None, *pair)]
    for number in range(passes):
        for place, pair in enumerate(pairs, start=number):
            mission = missions[place % len(missions)]
            options = Options(next(seeds), scenario=mission, size=size, forces=pair)
            winners, _ = play(RULEBOOK, "tactician", options)
            factions = [ready[name].faction for name in pair]
            results["the first seat"].append(result(winners, 0))
            for seat, name in enumerate(pair):
                results[f"list {name}"].append(result(winners, seat))
                if len(set(factions)) > 1:
                    results[f"mission {mission}, {factions[seat]}"].append(result(winners, seat))
        print(f"After pass {number + 1}")
        for name, games in sorted(results.items()):
            print(f"  {name}: {record(games)}", flush=True)


if __name__ == "__main__":
    main()
