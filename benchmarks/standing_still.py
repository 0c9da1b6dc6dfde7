"""How a force that never moves, but attacks whatever it can, does against the tactician.

None should win over 35%. Each force meets every ready one, and takes each seat in turn.

    python -m benchmarks.standing_still hexwar landing_party --games 40
    python -m benchmarks.standing_still weirdos --mod benchmarks/gun_lines --scenario kill_em_all
"""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from benchmarks.skirmishes import shown
from engine import rulebooks
from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream, key_from_seed
from engine.kernel.game import Game, keyed_dice
from engine.kernel.game_rules import View
from engine.kernel.playout import play_out
from engine.kernel.rulebook import Options
from engine.skirmish.decisions import CellOffer, Orders, TargetOffer
from engine.skirmish.rulebook import Skirmish
from tui.commands import simulation

_RESTING = ("Done", "Hold", "Pass", "End", "Finish", "Wait")
"""How the names of the orders that do nothing begin."""


class StandingStill:
    """Makes its likeliest attack, or else rests. It deploys and reacts as the tactician does."""

    def __init__(self, rulebook: Skirmish[Any], stream: Stream) -> None:
        self._rulebook, self._tactician = rulebook, rulebook.tactician(stream)

    def choose(self, view: View[Any]) -> Answer:
        orders = view.decision
        if not isinstance(orders, Orders) or orders.out_of_turn or not orders.battle.round:
            return self._tactician.choose(view)
        offers = [each for figure in (*orders.figures(), "") for each in orders.offers(figure)]
        enemies = {each.id for each in orders.battle.enemies(view.seat)}
        attacks = {
            offer.on(target): chances.get("hurt", chances["success"])
            for offer in offers
            if isinstance(offer, TargetOffer)
            for target in offer.targets
            if target in enemies
            and (chances := self._rulebook.chances(orders.battle, offer.on(target)))
        }
        if any(attacks.values()):
            return max(attacks, key=attacks.__getitem__)
        rests = (
            each.answer
            for each in offers
            if not (each.barred or isinstance(each, CellOffer | TargetOffer))
            and type(each.answer).__name__.startswith(_RESTING)
        )
        return next(rests, None) or self._tactician.choose(view)


def play(rulebook: Skirmish[Any], content: Any, options: Options, still: int) -> frozenset[int]:
    """Who won, when the seat `still` stood still."""
    key = key_from_seed(options.seed)
    setup = rulebook.arrange(content, options)
    game = Game(rulebook, rulebook.start(content, setup), keyed_dice(key))
    bots = {seat: rulebook.tactician(Stream(key, f"bot/{seat}")) for seat in (0, 1)}
    bots[still] = StandingStill(rulebook, Stream(key, f"bot/{still}"))
    for _ in play_out(game, bots.__getitem__):
        pass
    return rulebook.winners(game.state) or frozenset()


@click.command()
@click.argument("rules")
@click.argument("forces", nargs=-1)
@click.option("--mod", "mods", multiple=True, type=Path, help="A pack with more forces.")
@click.option("--scenario", help="The one scenario to play.")
@click.option("--games", default=40, help="Games for each force that stands still.")
@click.option("--seed", default=1, help="The first seed.")
def main(
    rules: str,
    forces: tuple[str, ...],
    mods: tuple[Path, ...],
    scenario: str | None,
    games: int,
    seed: int,
) -> None:
    rulebook = rulebooks.load(rules)
    if not isinstance(rulebook, Skirmish):
        raise click.UsageError(f"{rules} is not a game of force against force.")
    content, size = simulation.library(rules, mods).content, rulebook.sizes[0]
    rivals = list(rulebook.ready(simulation.library(rules, ()).content, size))
    for force in forces or rulebook.ready(content, size):
        won, draws = Counter[str](), 0
        for number in range(games):
            seat, rival = number % 2, rivals[number // 2 % len(rivals)]
            pair = (rival, force) if seat else (force, rival)
            options = Options(seed + number, scenario=scenario, sides=2, forces=pair)
            winners = play(rulebook, content, options, seat)
            won[rival] += winners == {seat}
            draws += len(winners) != 1
        beaten = ", ".join(f"{rival} {wins}" for rival, wins in won.items())
        print(f"{force} wins {shown(won.total(), games)}, with {draws} drawn. Against {beaten}")


if __name__ == "__main__":
    main()
