"""Whether the forecast's chances come true, and what it costs.

The tactician plays battles at Reps 0, 40 and 80. At every few decisions a forecast is made, for the
answer that the bot then gives or for none, and the rest of the Round is played on dice that the
forecast never saw. The baseline for time is one such fork, and for skill the base rate.
"""

import argparse
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator

from content import packs
from engine.frontier import events as ev
from engine.frontier.forecast.dangers import Danger
from engine.frontier.forecast.sampling import Forks, forecast
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Battle
from engine.kernel.decisions import Answer
from engine.kernel.dice import Stream, key_from_seed, key_within
from engine.kernel.game import Game, keyed_dice
from engine.kernel.game_rules import View
from engine.kernel.rulebook import Options

_EVERY = 7
_BANDS = 5


def positions(first_seed: int) -> Iterator[tuple[View[Battle], list[Answer]]]:
    content = packs.load(RULEBOOK, []).content
    for seed in range(first_seed, first_seed + 10_000):
        key, setup = (
            key_from_seed(seed),
            RULEBOOK.arrange(content, Options(seed, rep=seed % 3 * 40)),
        )
        game = Game(RULEBOOK, RULEBOOK.start(content, setup), keyed_dice(key))
        game.begin()
        bot = RULEBOOK.bots()["tactician"](Stream(key, "bot"))
        while game.decision:
            answer = bot.choose(view := game.view(0))
            if view.serial % _EVERY == 0 and game.state.round:
                yield view, [answer] if view.serial % 2 else []
            game.answer(0, answer)


def report(name: str, pairs: list[tuple[float, bool]]) -> None:
    base = statistics.fmean(came for _, came in pairs)
    brier = statistics.fmean((said - came) ** 2 for said, came in pairs)
    print(f"{name}: base rate {base:.1%}, Brier skill {1 - brier / (base * (1 - base)):.2f}")
    bands = defaultdict[int, list[tuple[float, bool]]](list)
    for said, came in pairs:
        bands[min(int(said * _BANDS), _BANDS - 1)].append((said, came))
    for _, band in sorted(bands.items()):
        forecast_, outcome = (statistics.fmean(each) for each in zip(*band, strict=True))
        print(f"  said {forecast_:6.1%}  came {outcome:6.1%}  of {len(band)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--forecasts", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0, help="the first battle's")
    parser.add_argument("--outcomes", type=int, default=3, help="Rounds played for each forecast")
    args = parser.parse_args()
    pairs = {name: list[tuple[float, bool]]() for name in Danger._fields}
    costs, forks, samples, broken = list[float](), list[float](), list[int](), 0
    for count, (view, answers) in zip(range(args.forecasts), positions(args.seed), strict=False):
        began = time.process_time()
        made = forecast(RULEBOOK, view, answers)
        said, sure = made.dangers, [each for each in made.threats if each.is_certain]
        costs.append(time.process_time() - began)
        samples.append(len(made.samples))
        for outcome in range(args.outcomes):
            dice = keyed_dice(key_within(key_from_seed(args.seed), f"{count}/{outcome}"))
            began = time.process_time()
            events = Forks(RULEBOOK, view, answers).play(dice)
            forks.append(time.process_time() - began)
            attacks = {(e.attacker, e.target) for e in events if isinstance(e, ev.Attacked)}
            broken += sum((each.attacker, each.target) not in attacks for each in sure)
            nixed = {event.figure for event in events if isinstance(event, ev.Nixed)}
            wounded = nixed | {event.figure for event in events if isinstance(event, ev.Wounded)}
            came = ({target for _, target in attacks}, wounded, nixed)
            for pioneer in view.state.pioneers:
                for name, chance, who in zip(Danger._fields, said[pioneer.id], came, strict=True):
                    pairs[name].append((chance, pioneer.id in who))
    for name, each in pairs.items():
        report(name, each)
    print(f"certain attacks that were not made: {broken}")
    print(f"forks in a forecast: median {statistics.median(samples):g}")
    for name, times in (("a forecast", costs), ("one fork", forks)):
        median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{name}: median {median * 1e3:.1f} ms of CPU, 95th percentile {high * 1e3:.1f}")


if __name__ == "__main__":
    main()
