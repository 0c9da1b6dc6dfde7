"""The boards, the latest endings, a player's page and a game's. Each row leads to another."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Any, Generic

from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from saves.server.players import PlayerId
from saves.server.runs import public_saves
from saves.server.runs.log import F, GameLog, Listed, Logs, logs_of
from saves.server.runs.run import Finished, Run
from tui.campaign.controller import today
from tui.menus.launch import viewer
from tui.server.boards import standings, words
from tui.server.boards.archive import WITHHELD, Archive
from tui.server.player_shell import PlayerShell
from tui.server.table_menu import GAME_WIDTH, NAMES_WIDTH, TableMenu, column
from tui.toolkit import keys, text
from tui.toolkit.menu import Item, Menu, show_message
from tui.toolkit.reader import Reader
from tui.toolkit.text import Line, Part, Span, line

MOST_ROWS = 100
UNREADABLE = "The record of games cannot be read just now."


def logs(shell: PlayerShell) -> Logs:
    return logs_of(shell.server_state.players)


def open_page(
    shell: PlayerShell, log: GameLog[F], page: Callable[[PlayerShell, Archive[F]], Menu]
) -> None:
    """Each page reads on in the log, and asks afresh what would be a spoiler."""
    try:
        shell.open(page(shell, Archive(log, shell.player)))
    except RefusedError as refusal:
        show_message(shell, "That cannot be shown", str(refusal))
    except BadFileError:
        show_message(shell, "That cannot be shown", UNREADABLE)


def _names(archive: Archive[Any], players: Iterable[PlayerId]) -> str:
    return " and ".join(map(archive.name_of, players))


def _sides(archive: Archive[Any], game: Listed) -> str:
    """Its players or, if they were rivals, who beat whom."""
    losers = [each for each in game.players if each not in game.winners]
    return " beat ".join(_names(archive, each) for each in (game.winners, losers) if each)


def _who(archive: Archive[Any], game: Listed, width: int = NAMES_WIDTH) -> Line:
    return _strong_if(archive.viewer in game.players, column(_sides(archive, game), width))


def _strong_if(is_viewers: bool, names: Line) -> Line:
    return text.under("strong", names) if is_viewers else names


def _place(number: int) -> Span:
    """A listener has just heard the number of the row."""
    return Span(f"{number:>3} ", "", f"Place {number}, ")


def _game_item(shell: PlayerShell, archive: Archive[Any], game: Finished, *label: Part) -> Item:
    opening = partial(open_page, shell, archive.log, partial(GamePage, number=game.number))
    return Item(line(*label), opening, about=words.outline(game))


def _outcome(listed: Listed, game: Finished, won: bool) -> Line:
    result = line(words.result(game, won), "" if listed.unaided else words.AIDED)
    return line(text.fit(result, 7), words.score(game))


def ending_row(shell: PlayerShell, archive: Archive[Any], listed: Listed, game: Finished) -> Item:
    who, ride = _who(archive, listed), column(words.ride(game), GAME_WIDTH)
    return _game_item(shell, archive, game, who, ride, _outcome(listed, game, game.won))


def _player_item(shell: PlayerShell, player: PlayerId, label: Part, *about: Part) -> Item:
    page = partial(PlayerPage, player=player)
    return Item(label, partial(open_page, shell, logs(shell).runs, page), about=about)


def battles_item(shell: PlayerShell, player: PlayerId = "") -> Item:
    """It leads to one player's single battles, or else to everyone's."""
    opening = partial(open_page, shell, logs(shell).battles, partial(Endings, player=player))
    return Item("Single battles", opening, about=["Those that are over, to replay."])


def _placed(players: Sequence[Sequence[PlayerId]], viewer: PlayerId) -> list[int]:
    """The places that a board shows, from 0: the first few, and the viewer's own."""
    return [n for n, each in enumerate(players) if n < MOST_ROWS or viewer in each]


class _Leaves(TableMenu, Generic[F]):
    """A list that has several leaves, which Left and Right turn. Each is made as it is shown."""

    leaf_name = "page"

    def __init__(
        self, shell: PlayerShell, archive: Archive[F], leaves: int, first: int = 0
    ) -> None:
        super().__init__(shell)
        self._shell, self._archive, self._leaves = shell, archive, leaves
        self._intro: Sequence[Part] = ()
        self._turn_to(first)

    @abstractmethod
    def leaf(self, number: int) -> tuple[str, Sequence[Part], Sequence[Item]]:
        """Its title, what is said above its rows, and those."""

    def _turn_to(self, number: int) -> None:
        self.title, self._intro, rows = self.leaf(number)
        self._number, self._items = number, rows or [Item("Back", self.close)]
        self.chooser.go_to(0)

    def items(self) -> Sequence[Item]:
        return self._items

    def intro(self) -> Sequence[Line]:
        return [*map(line, self._intro), ()] if self._intro else ()

    def hints(self) -> Sequence[tuple[str, str]]:
        pick, *rest = super().hints()
        return [pick, *([("←→", self.leaf_name)] if self._leaves > 1 else []), *rest]

    def press(self, key: str) -> None:
        if key in ("pageup", "pagedown"):
            self.chooser.go_to(max(0, self.chooser.place + (10 if key == "pagedown" else -10)))
        elif key not in keys.LEFT + keys.RIGHT:
            super().press(key)
        elif (number := self._number + (1 if key in keys.RIGHT else -1)) in range(self._leaves):
            try:
                self.notice = ""
                self._turn_to(number)
            except BadFileError:
                self.notice = UNREADABLE
        else:
            self.notice = f"There is no other {self.leaf_name} that way."


class DailyBoards(_Leaves[Run]):
    """The ranked rides of today, and of each day before it that anyone rode."""

    leaf_name = "day"

    def __init__(self, shell: PlayerShell, archive: Archive[Run], rules: str) -> None:
        self._rules = rules
        self._days = sorted({today(), *standings.days_ridden(archive.everything, rules)})
        super().__init__(shell, archive, len(self._days), len(self._days) - 1)

    def leaf(self, number: int) -> tuple[str, Sequence[Part], Sequence[Item]]:
        shell, archive, day = self._shell, self._archive, self._days[number]
        rides = standings.of_day(archive.everything, self._rules, day)
        shown = {rides[n]: n + 1 for n in _placed([e.players for e in rides], archive.viewer)}
        rows = [self._row(shown[each], each, run) for each, run in archive.log.in_full(shown)]
        heading = f"The daily ride of {day}: {text.counted(len(rides), 'ranked ride')}"
        opening = partial(open_page, shell, archive.log)
        items = [
            Item("All-time boards", partial(opening, AllTimeBoards), about=[_ALL_TIME]),
            Item("Recent endings", partial(opening, Endings), about=["Every kind of run."]),
            battles_item(shell),
            _player_item(shell, archive.viewer, "Your page", "Your totals, bests and runs."),
            Item(heading),
            *(rows or [Item(Span("Nobody has finished a ranked attempt yet.", "dim"))]),
        ]
        return f"Leaderboard, {day}", (), items

    def _row(self, place: int, listed: Listed, run: Run) -> Item:
        who = _who(self._archive, listed, 40)
        label = line(_place(place), who, _outcome(listed, run, run.won))
        if self._archive.withholds(listed):
            return _player_item(self._shell, listed.players[0], label, WITHHELD)
        return _game_item(self._shell, self._archive, run, label)


_ALL_TIME = "The best run of each player on each trail, and who has won most."
_HELP = "* had help: the bot, a copy, mods, forgiving rules or an unranked daily."


class AllTimeBoards(_Leaves[Run]):
    """A board for each trail that has been ridden, and then one of wins."""

    leaf_name = "board"

    def __init__(self, shell: PlayerShell, archive: Archive[Run]) -> None:
        self._trails = list(standings.by_trail(archive.games).values())
        super().__init__(shell, archive, len(self._trails) + 1)

    def leaf(self, number: int) -> tuple[str, Sequence[Part], Sequence[Item]]:
        if number == len(self._trails):
            return self._wins()
        archive, best = self._archive, standings.best(self._trails[number])
        shown = {best[n]: n + 1 for n in _placed([each.players for each in best], archive.viewer)}
        runs = list(archive.log.in_full(shown))
        trail = words.trail(runs[0][1]) if runs else ""
        intro = [Span(_HELP, "dim")] if not all(each.unaided for each in shown) else []
        return f"All time: {trail}", intro, [self._row(shown[e], e, run) for e, run in runs]

    def _row(self, place: int, listed: Listed, run: Run) -> Item:
        who = _who(self._archive, listed, 30)
        level = text.fit(line(f"level {run.level}" if run.level else ""), 10)
        outcome = _outcome(listed, run, run.won)
        return _game_item(self._shell, self._archive, run, _place(place), who, level, outcome)

    def _wins(self) -> tuple[str, Sequence[Part], Sequence[Item]]:
        archive = self._archive
        ranking = standings.unaided_wins(archive.games).most_common()

        def row(place: int) -> Item:
            player, wins = ranking[place]
            who = _strong_if(player == archive.viewer, column(archive.name_of(player), 40))
            label = line(_place(place + 1), who, text.counted(wins, "win"))
            return _player_item(self._shell, player, label)

        rows = [row(n) for n in _placed([[player] for player, _ in ranking], archive.viewer)]
        intro = "Campaigns won without help." if rows else "Nobody has won without help yet."
        return "All time: most wins", [intro], rows


def _leaves_for(runs: Sequence[Listed]) -> int:
    return max(1, -(-len(runs) // MOST_ROWS))


def _on_leaf(runs: Sequence[Listed], number: int) -> Iterable[Listed]:
    """The latest come first."""
    return islice(reversed(runs), number * MOST_ROWS, (number + 1) * MOST_ROWS)


def _numbered(title: str, number: int) -> str:
    return f"{title}, page {number + 1}" if number else title


class Endings(_Leaves[Any]):
    """The games in either log, or only those of one player."""

    def __init__(self, shell: PlayerShell, archive: Archive[Any], player: PlayerId = "") -> None:
        self._games = archive.games_of(player) if player else archive.games
        self._title = "Recent endings" if archive.log.entry_type is Run else "Single battles"
        self._title += f" of {archive.name_of(player)}" if player else ""
        super().__init__(shell, archive, _leaves_for(self._games))

    def leaf(self, number: int) -> tuple[str, Sequence[Part], Sequence[Item]]:
        log = self._archive.log
        games = log.in_full(_on_leaf(self._games, number))
        rows = [ending_row(self._shell, self._archive, *each) for each in games]
        intro = () if rows else [f"No {log.noun} has ended yet."]
        return _numbered(self._title, number), intro, rows


class PlayerPage(_Leaves[Run]):
    """Their totals leave out whatever would be a spoiler, as their list of runs does."""

    def __init__(self, shell: PlayerShell, archive: Archive[Run], player: PlayerId) -> None:
        self._player = player
        self._runs = archive.games_of(player)
        super().__init__(shell, archive, _leaves_for(self._runs))

    def leaf(self, number: int) -> tuple[str, Sequence[Part], Sequence[Item]]:
        title = _numbered(self._archive.name_of(self._player), number)
        battles = battles_item(self._shell, self._player)
        if not self._runs:
            return title, ["No finished run to show yet."], [battles, Item("Back", self.close)]
        bests = (standings.best(each)[0] for each in standings.by_trail(self._runs).values())
        first = () if number else (Item("Best on each trail"), *self._rows(bests, words.trail))
        latest = self._rows(_on_leaf(self._runs, number), words.ride)
        return title, self._totals(), [battles, *first, Item("Runs, the latest first"), *latest]

    def _totals(self) -> list[Part]:
        runs, player = self._runs, self._player
        wins = sum(player in each.winners for each in runs)
        unaided = standings.unaided_wins(runs)[player]
        winning, days = (
            standings.winning_streak(runs, player),
            standings.daily_streak(runs, today()),
        )
        totals = [
            text.counted(len(runs), "run"),
            f"{wins} won, {unaided} without help",
            text.counted(sum(each.ranked for each in runs), "ranked daily", "ranked dailies"),
        ]
        streaks = [
            f"Wins in a row: {winning.now}, at best {winning.best}",
            f"Days in a row: {days.now}, at best {days.best}",
        ]
        return [text.joined(totals), text.joined(streaks)]

    def _rows(self, runs: Iterable[Listed], name: Callable[[Run], str]) -> list[Item]:
        def row(listed: Listed, run: Run) -> Item:
            outcome = _outcome(listed, run, self._player in listed.winners)
            label = line(f"{run.ended[:10]}  ", column(name(run), 30), outcome)
            return _game_item(self._shell, self._archive, run, label)

        return [row(*each) for each in self._archive.log.in_full(runs)]


class GamePage(_Leaves[Any]):
    """Raises `RefusedError` for a spoiler."""

    def __init__(self, shell: PlayerShell, archive: Archive[Any], number: int) -> None:
        self._listed, self._game = archive.game(number)
        super().__init__(shell, archive, 1)

    def leaf(self, number: int) -> tuple[str, Sequence[Part], Sequence[Item]]:
        shell, archive, game = self._shell, self._archive, self._game
        riders, noun = self._listed.players, archive.log.noun
        fetch = f"To export it, give ssh the command: get {noun}-{game.number} --html"
        has_build = isinstance(game, Run) and game.build
        items = [
            Item("Replay it", self._replay, about=[fetch])
            if public_saves.is_open_to(archive.players, archive.viewer, riders)
            else Item("Replay it", refusal="private", about=[public_saves.PRIVATE]),
            *([Item("The build", self._show_build)] if has_build else []),
            *(
                _player_item(shell, p, line(text.name(archive.name_of(p)), "'s page"))
                for p in riders
            ),
        ]
        facts = list(words.in_full(game, _sides(archive, self._listed)))
        return f"{noun.capitalize()} {game.number}", facts, items

    def _show_build(self) -> None:
        self._shell.open(Reader(self._shell, "The build", list(words.build(self._game))))

    def _replay(self) -> None:
        try:
            afresh = Archive(self._archive.log, self._archive.viewer)
            self._shell.open(viewer(self._shell, afresh.save(self._game.number)))
        except RefusedError as refusal:
            self.notice = str(refusal)
        except BadFileError:
            self.notice = public_saves.DELETED
