"""Whole runs of the Sundown Trail, played by bots, and the measures that the trail is held to.

    python -m benchmarks.sundown FILE [PLAYER ...] [--runs N] [--seed N] [--fights] [--pieces N]

Each run is added to FILE as a line of JSON when it ends, and the report covers the whole file.
So a batch that is cut off still counts, and batches add up. Start a new file when the game changes.

A player is `tactician`, `strategist`, `random` (the tactician, but with rewards and roads taken at
random), `suggested` (only the screen's suggested shot or move), `theme:TAG`, `given:PIECE`
or `gifts`.

`gifts` starts each run with about seven pieces, and drafts Deputies blindly so that all ride. Its
report estimates every piece's effect. Try the strongest few again with `given`, on other seeds.
"""

import argparse
import gc
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, product, zip_longest
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

from benchmarks import gifts
from benchmarks.suggested import SuggestionTaker
from engine.frontier import events as ev
from engine.frontier.campaign.answers import Choose
from engine.frontier.campaign.build import THEMES
from engine.frontier.campaign.draft import Drafting
from engine.frontier.campaign.homestead import HOMESTEAD, build_choices
from engine.frontier.campaign.reward_tactics import USUAL, Taste
from engine.frontier.campaign.state import Campaign
from engine.frontier.campaign.tactician import CampaignTactician
from engine.frontier.rulebook import RULEBOOK
from engine.frontier.state import Battle, Side
from engine.kernel.campaign import CampaignOptions
from engine.kernel.dice import Stream
from engine.kernel.events import Source
from engine.kernel.game import Game
from engine.kernel.game_rules import Bot
from engine.kernel.playout import play_out, seated
from saves.games import campaigns
from saves.games.records import Record
from tui.commands.simulation import Rate, library


class Player(NamedTuple):
    fighter: Callable[[Stream], Bot] = RULEBOOK.bots()["tactician"]
    taste: Taste = USUAL
    pieces: Callable[[int], Sequence[str]] = lambda seed: ()
    """The Keepsakes and Talents that a seed's run is given at the start."""
    drafts_blindly: bool = False


class Fight(NamedTuple):
    adventure: str
    won: bool
    rounds: int
    attacks: int
    """How many the Hostiles made."""
    wounds: int
    """How many the Posse took."""
    falls: int


class Run(NamedTuple):
    """A line of the file."""

    player: str
    seed: int
    won: bool
    marshal: str
    choices: int
    keepsakes: Sequence[str]
    fights: Sequence[Fight]
    given: Sequence[str] = ()
    disciplines: Sequence[str] = ()
    """Those of the drafted Deputies."""


def player_named(name: str) -> Player:
    content = library(RULEBOOK.id, ()).content
    match name.split(":"):
        case ["tactician" | "strategist"]:
            return Player(RULEBOOK.bots()[name])
        case ["random"]:
            return Player(taste=Taste(at_random=True))
        case ["suggested"]:
            return Player(SuggestionTaker)
        case ["theme", theme] if theme in THEMES:
            return Player(taste=Taste(theme=theme))
        case ["given", piece] if piece in content.keepsake or piece in content.talent:
            return Player(pieces=lambda seed: [piece])
        case ["gifts"]:
            return Player(pieces=partial(gifts.dealt, content), drafts_blindly=True)
    raise ValueError(f"there is no player called {name!r}")


def _fight(battle: Game[Battle]) -> Fight:
    end, events = battle.state, battle.history.events
    riders = {f.id for f in end.figures.values() if f.side is Side.PIONEER and not f.is_familiar}
    hostiles = {f.id for f in end.figures.values() if f.side is Side.HOSTILE}
    return Fight(
        end.setup.adventure,
        won=bool(RULEBOOK.winners(end)),
        rounds=sum(isinstance(e, ev.RoundBegun) for e in events),
        attacks=sum(isinstance(e, ev.Attacked) and e.attacker in hostiles for e in events),
        wounds=sum(e.amount for e in events if isinstance(e, ev.Wounded) and e.figure in riders),
        falls=sum(isinstance(e, ev.Nixed) and e.figure in riders for e in events),
    )


def play(name: str, seed: int) -> Run:
    player, loaded = player_named(name), library(RULEBOOK.id, ())
    given = player.pieces(seed)
    loaded = gifts.giving(loaded, given) if given else loaded
    setup = HOMESTEAD.arrange(loaded.content, CampaignOptions(seed, length="sundown"))
    record = Record.new(RULEBOOK, loaded, seed, setup, game="campaign")
    game: Game[Campaign] = record.game()
    bot = CampaignTactician(Stream(record.key, "bot/0"), player.taste)
    fights, drafted = [], []
    game.begin()
    while decision := game.decision:
        if isinstance(decision, Drafting):
            drafted = [each.discipline for each in game.state.deputies(0)]
            if player.drafts_blindly and decision.step == "deputy":
                game.answer(0, Choose(0), Source.BOT)
                continue
        if HOMESTEAD.battle_due(game.state) is None:
            game.answer(0, bot.choose(game.view(0)), Source.BOT)
            continue
        due = campaigns.battle_record(record, game.state)
        battle = due.game()
        list(play_out(battle, seated(player.fighter, due.key)))
        story = due.story(battle.history.events)
        fights.append(_fight(battle))
        game.answer(0, HOMESTEAD.report(game.state, story, battle.state, aided=True), Source.BATTLE)
    end = game.state
    return Run(
        player=name,
        seed=seed,
        won=end.ending == "homestead",
        marshal=end.purses[0].marshal or "",
        choices=build_choices(game.history.events),
        keepsakes=end.purses[0].keepsakes,
        fights=fights,
        given=given,
        disciplines=drafted,
    )


def _rate(count: int, total: int) -> str:
    low, high = Rate(count, total).interval
    return f"{count / total:4.0%} ({low:.0%} to {high:.0%}), {count} of {total}"


def _wins(runs: Sequence[Run]) -> str:
    return _rate(sum(run.won for run in runs), len(runs))


def _mean(values: Sequence[int]) -> str:
    margin = f" +/- {gifts.Z * stdev(values) / sqrt(len(values)):.1f}" if values[1:] else ""
    return f"{fmean(values):.1f}{margin}, from {min(values)} to {max(values)}"


def _won_runs(won: Sequence[Run]) -> Iterator[tuple[str, str]]:
    yield "Rounds in a won run", _mean([sum(each.rounds for each in run.fights) for run in won])
    yield "Build choices in a won run", _mean([run.choices for run in won])
    yield "Keepsakes in a won run", _mean([len(run.keepsakes) for run in won])
    held = [set(run.keepsakes) for run in won if run.keepsakes]
    if shares := [2 * len(a & b) / (len(a) + len(b)) for a, b in combinations(held, 2)]:
        yield "Keepsakes that two share", f"{fmean(shares):4.0%}"


def measures(runs: Sequence[Run]) -> Iterator[tuple[str, str]]:
    """Each player's wins, and then the rest of the measures from the tactician's runs."""
    for player in sorted({run.player for run in runs}):
        yield f"Wins: {player}", _wins([run for run in runs if run.player == player])
    usual = [run for run in runs if run.player == "tactician"]
    if won := [run for run in usual if run.won]:
        yield from _won_runs(won)
    for marshal in sorted({run.marshal for run in usual}):
        yield f"Marshal: {marshal}", _wins([run for run in usual if run.marshal == marshal])
    losses = Counter(run.fights[-1].adventure for run in usual if not run.won)
    for fight, count in losses.most_common():
        yield f"Lost at: {fight}", _rate(count, losses.total())


def by_fight(runs: Sequence[Run]) -> Iterator[str]:
    """A table of the means for each fight, in the order in which runs come to them."""
    met = defaultdict[str, list[tuple[int, Fight]]](list)
    for run in runs:
        for place, fight in enumerate(run.fights):
            met[fight.adventure].append((place, fight))
    yield f"{'':24}{'played':>8}" + "".join(f"{name:>8}" for name in Fight._fields[1:])
    for name, each in sorted(met.items(), key=lambda pair: fmean(place for place, _ in pair[1])):
        columns = zip(*(fight[1:] for _, fight in each), strict=True)
        yield f"{name:24}{len(each):8}" + "".join(f"{fmean(column):8.2f}" for column in columns)


def trials(runs: Sequence[Run]) -> Iterator[gifts.Trial]:
    """The runs with gifts. Each fight's Wounds are set against others as far along the trail."""
    runs = [run for run in runs if run.player == "gifts"]
    places = zip_longest(*(run.fights for run in runs))
    usual = [fmean(fight.wounds for fight in place if fight) for place in places]
    for run in runs:
        extra = fmean(fight.wounds - usual[place] for place, fight in enumerate(run.fights))
        yield gifts.Trial(run.given, run.disciplines, run.won, extra)


def read(path: Path) -> list[Run]:
    """The runs in a file. A seed that a player has played twice counts once."""
    runs = (Run(**json.loads(line)) for line in path.read_text().splitlines())
    whole = (run._replace(fights=[Fight(*each) for each in run.fights]) for run in runs)
    return list({(run.player, run.seed): run for run in whole}.values())


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", type=Path)
    parser.add_argument("players", nargs="*", help="with none, only report")
    parser.add_argument("--runs", type=int, default=100, help="for each player")
    parser.add_argument("--seed", type=int, default=200_000, help="the first; lower ones are used")
    parser.add_argument("--fights", action="store_true", help="add the means for each fight")
    parser.add_argument("--pieces", type=int, default=8, help="how many to list from each end")
    args = parser.parse_args()
    try:
        for name in args.players:
            player_named(name)
        args.file.touch()
    except (ValueError, OSError) as error:
        parser.error(str(error))
    played = {(run.player, run.seed) for run in read(args.file)}
    for seed, name in product(range(args.seed, args.seed + args.runs), args.players):
        if (name, seed) not in played:
            line = json.dumps(play(name, seed)._asdict())
            with args.file.open("a") as file:
                print(line, file=file)
    runs, content = read(args.file), library(RULEBOOK.id, ()).content
    for measure, value in measures(runs):
        print(f"{measure:36}{value}")
    for row in gifts.report(gifts.effects(content, list(trials(runs))), args.pieces):
        print(row)
    if args.fights:
        print(*by_fight(runs), sep="\n")
    return 0


if __name__ == "__main__":
    gc.set_threshold(100_000)
    sys.exit(main())
