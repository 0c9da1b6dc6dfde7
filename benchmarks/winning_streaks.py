"""How often the winner of a game in a campaign wins the next one too. The target is 65%.

Tacticians play both sides of the longest campaign, with ready forces that the seed picks. Draws are
left out.

    python -m benchmarks.winning_streaks --runs 80 --seed 90000
"""

from collections import Counter

import click

from benchmarks.skirmishes import shown
from engine.kernel.campaign import CampaignOptions
from tui.commands import simulation


@click.command()
@click.option("--rules", default="heroes", help="A rulebook in which forces fight each other.")
@click.option("--runs", default=80, help="Campaigns to play.")
@click.option("--seed", default=1, help="The first campaign's.")
def main(rules: str, runs: int, seed: int) -> None:
    trial = simulation.Trial(rules, (), CampaignOptions(seed, against="tactician"), "tactician")
    totals = Counter[str]()
    for result in simulation.play_all(trial, range(seed, seed + runs), jobs=1):
        totals.update(result.figures or {})
    print(f"the last winner wins again: {shown(totals['won_again'], totals['after_a_win'])}")


if __name__ == "__main__":
    main()
