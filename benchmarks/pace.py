"""How many keys, questions and scrolls a battle takes, and how soon the shooting starts.

    python -m benchmarks.pace [--games N] [--seed N] [--sundown | --runs N]

A scripted player makes the tactician's choices through the real keys, on the default standing
orders, and each adventure is played in turn. Every key counts, those of deployment and of warnings
too. Animations are off, so none is spent on skipping one.

With `--sundown` it rides that trail instead, until it has played so many ordinary fights. The
tactician makes the choices between fights, which are not counted. With `--runs` it rides until so
many runs are won, and counts every key from the draft to the ending.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from attrs import Factory, define

from benchmarks import menu_typist
from benchmarks.typist import Typist
from content import themes
from engine.frontier import answers as an
from engine.frontier import events as ev
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.campaign import CampaignOptions
from engine.kernel.decisions import Answer, Question
from engine.kernel.dice import Stream
from engine.kernel.events import Answered, Event, Roll, Source
from engine.kernel.game import Game, keyed_dice
from engine.kernel.rulebook import Options
from saves.home import Home
from saves.player.settings import Settings
from tui.battle.page import BattlePage
from tui.campaign.controller import CampaignController
from tui.menus import launch
from tui.toolkit.keys import CURSOR
from tui.toolkit.shell import Shell, Size, Terminal

SIZE = Size(80, 24)


@define
class Tally:
    keys: Counter[str] = Factory(Counter)
    """By the kind of answer that they gave."""
    attacks: list[int] = Factory(list)
    """The keys for each attack on one target with no Moxie, picking the attacker included."""
    contacts: list[int] = Factory(list)
    """The Round of each battle's first attack, by either side."""
    rounds: int = 0
    questions: int = 0
    arrows: int = 0
    jumps: int = 0
    """The keys after which the window showed another part of the board."""


@define
class Ride:
    """One run of the Sundown Trail."""

    counts_menus: bool = False
    fights: list[Tally] = Factory(list)
    menu_keys: int = 0
    is_won: bool = False

    @property
    def keys(self) -> int:
        return self.menu_keys + sum(fight.keys.total() for fight in self.fights)

    @property
    def rounds(self) -> int:
        return sum(fight.rounds for fight in self.fights)


def in_mind(page: BattlePage) -> list[Answer]:
    """The tactician's choice, and the Moves and the action that it has in mind after a Move."""
    game, bot = page.in_play.game, RULEBOOK.bots()["tactician"](Stream(b"", "bot"))
    answers = [first := bot.choose(page.in_play.view())]
    if isinstance(first, an.Move) and getattr(game.decision, "may_pass", False):
        # It thinks ahead on other dice, and only as far as the first roll.
        daydream = Game(RULEBOOK, game.state, keyed_dice(b"other"))
        daydream.begin()
        while not any(isinstance(e, Roll) for e in daydream.answer(0, answers[-1]).events):
            then = daydream.decision and daydream.state.activation and bot.choose(daydream.view(0))
            if (
                not isinstance(then, an.Move | an.Attack | an.Interact)
                or then.figure != first.figure
            ):
                break
            answers.append(then)
            if not isinstance(then, an.Move):
                break
    return answers


def battle_page(shell: Shell) -> BattlePage | None:
    return next((each for each in shell.pages if isinstance(each, BattlePage)), None)


def play(shell: Shell, options: Options, tally: Tally) -> None:
    launch.begin_battle(shell, RULEBOOK, options)
    page = battle_page(shell)
    assert page is not None
    _fight(shell, page, options.seed, tally)
    shell.close(page)


def ride(shell: Shell, seed: int, ridden: Ride) -> Iterator[Tally]:
    """Play one run of the Sundown Trail into `ridden`, and give a tally for each ordinary fight."""
    launch.begin_campaign(shell, RULEBOOK, CampaignOptions(seed, length="sundown"))
    run = next(each for each in shell.pages if isinstance(each, CampaignController))
    bot = RULEBOOK.campaign().bots()["tactician"](Stream(b"", "bot"))
    while run.decision:
        if page := battle_page(shell):
            adventure, tally = page.in_play.game.state.adventure, Tally()
            _fight(shell, page, seed, tally)
            ridden.fights.append(tally)
            # The summary of the fight takes a key.
            ridden.menu_keys += _press(shell, ["enter"])
            if "sundown_fight" in adventure.tags:
                print(f"{adventure.name:30}{tally.rounds:2} Rounds {tally.keys.total():4} keys")
                yield tally
            continue
        answer, played = bot.choose(run.run.game.view(run.decision.seat)), len(run.events)
        if ridden.counts_menus:
            ridden.menu_keys += _press(shell, menu_typist.cheapest(run, answer, SIZE))
        else:
            run.answer(answer)
        if _first_answer(run.events[played:]) != answer:
            raise RuntimeError(f"seed {seed}: {answer} was not given")
    ridden.is_won = run.state.ending == "homestead"
    run.leave()


def _press(shell: Shell, keys: Sequence[str]) -> int:
    for key in keys:
        shell.press(key, SIZE)
        shell.draw(SIZE)
    return len(keys)


def _first_answer(events: Sequence[Event]) -> Answer | None:
    answered = (each for each in events if isinstance(each, Answered))
    return next((each.answer for each in answered if each.source is Source.PERSON), None)


def won_runs(shell: Shell, first_seed: int, fights: list[Tally]) -> Iterator[Ride]:
    """The ordinary fights of every run, won or lost, are added to `fights`."""
    for seed in count(first_seed):
        fights += ride(shell, seed, ridden := Ride(counts_menus=True))
        print(
            f"seed {seed}: {'won' if ridden.is_won else 'lost'} in {len(ridden.fights)} fights,",
            f"{ridden.rounds} Rounds and {ridden.keys} keys, {ridden.menu_keys} of them in menus",
        )
        if ridden.is_won:
            yield ridden


def _fight(shell: Shell, page: BattlePage, seed: int, tally: Tally) -> None:
    game = page.in_play.game
    shell.draw(SIZE)
    while game.decision:
        tally.questions += isinstance(game.decision, Question)
        keys, meant = Typist(shell, page).cheapest(in_mind(page))
        played = len(game.history.events)
        for key in keys:
            in_view = page.in_view
            _press(shell, [key])
            tally.jumps += page.in_view != in_view
        if _first_answer(game.history.events[played:]) != meant:
            raise RuntimeError(f"seed {seed}: the keys {keys} did not give {meant}")
        tally.keys[meant.tag] += len(keys)
        tally.arrows += sum(key in CURSOR for key in keys)
        if isinstance(meant, an.Attack) and not (meant.moxie or meant.second):
            tally.attacks.append(len(keys))
    rounds, contact = 0, 0
    for event in game.history.events:
        rounds += isinstance(event, ev.RoundBegun)
        if isinstance(event, ev.Attacked | ev.Launched):
            contact = contact or max(rounds, 1)
    tally.rounds += rounds
    tally.contacts.append(contact or rounds + 1)


def _meets(figures: dict[str, tuple[float, int]]) -> bool:
    """Print each figure beside its target. Return whether all are met."""
    for name, (figure, target) in figures.items():
        print(
            f"{name:38}{figure:6.1f}   {target} or less: {'met' if figure <= target else 'missed'}"
        )
    return all(figure <= target for figure, target in figures.values())


def report_sundown(fights: list[Tally]) -> bool:
    """Whether both targets are met."""
    keys = sum((fight.keys for fight in fights), Counter[str]())
    shares = (f"{kind} {total / len(fights):.1f}" for kind, total in keys.most_common())
    print("keys a fight, by answer:", ", ".join(shares))
    return _meets(
        {
            "Rounds in a fight, median": (median(fight.rounds for fight in fights), 4),
            "keys in a fight, median": (median(fight.keys.total() for fight in fights), 100),
        }
    )


def report_runs(runs: list[Ride]) -> bool:
    """Whether both targets are met."""
    return _meets(
        {
            "Rounds in a won run, mean": (mean(run.rounds for run in runs), 50),
            "keys in a won run, mean": (mean(run.keys for run in runs), 1600),
        }
    )


def report(tally: Tally) -> bool:
    """Whether every target is met."""
    figures = {
        "keys for an ordinary attack, mean": (mean(tally.attacks), 3),
        "keys a Round, mean": (tally.keys.total() / tally.rounds, 60),
        "out-of-turn questions a Round, mean": (tally.questions / tally.rounds, 3),
        "Round of first contact, latest": (max(tally.contacts), 2),
    }
    print(f"{len(tally.contacts)} battles, {tally.rounds} Rounds, {len(tally.attacks)} attacks")
    met = _meets(figures)
    print(f"attacks in 3 keys or fewer: {mean(keys <= 3 for keys in tally.attacks):.0%}")
    print(f"keys that move the cursor: {tally.arrows / tally.keys.total():.0%}")
    print(f"jumps of the window: {tally.jumps} in {tally.keys.total()} keys")
    print("Round of first contact:", *tally.contacts)
    shares = (f"{kind} {keys / tally.rounds:.1f}" for kind, keys in tally.keys.most_common())
    print("keys a Round, by answer:", ", ".join(shares))
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--seed", type=int, default=1, help="the first game's")
    trail = parser.add_mutually_exclusive_group()
    trail.add_argument("--sundown", action="store_true", help="count its ordinary fights")
    trail.add_argument("--runs", type=int, help="count so many won runs of it, menus included")
    arguments, tally = parser.parse_args(), Tally()
    if arguments.games < 1 or (arguments.runs is not None and arguments.runs < 1):
        parser.error("--games and --runs must be 1 or more")
    with TemporaryDirectory() as home:
        shell = Shell(Home.under(Path(home)), Settings(speed="instant"), themes.load(), Terminal())
        if arguments.runs:
            ordinary: list[Tally] = []
            runs = list(islice(won_runs(shell, arguments.seed, ordinary), arguments.runs))
            return int(not all([report_sundown(ordinary), report_runs(runs)]))
        if arguments.sundown:
            fights = (each for seed in count(arguments.seed) for each in ride(shell, seed, Ride()))
            return int(not report_sundown(list(islice(fights, arguments.games))))
        adventures = cycle(shell.library(RULEBOOK).content.adventure)
        for seed in range(arguments.seed, arguments.seed + arguments.games):
            play(shell, Options(seed, adventure=next(adventures)), tally)
    return int(not report(tally))


if __name__ == "__main__":
    sys.exit(main())
