"""A campaign replayed as a whole. Stepping on from a ride goes into its battle."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from content.files import BadFileError
from saves.games import campaigns
from saves.games.follower import Follower
from saves.games.records import Record
from tui.presenting.battle import Presenter
from tui.presenting.campaign import CampaignPresenter
from tui.replay.battle import BattleViewer
from tui.replay.tape import Tape
from tui.replay.viewer import Viewer, load
from tui.toolkit import keys, text
from tui.toolkit.shell import Shell, Size
from tui.toolkit.text import Line, line

_LEAST_LOG = 7


class CampaignViewer(Viewer):
    bindings = keys.CAMPAIGN_REPLAY

    def __init__(
        self,
        shell: Shell,
        path: Path,
        tape: Tape,
        presenter: CampaignPresenter[Any],
        battles: Presenter[Any],
        open_save: Callable[[Path], None],
        follower: Follower | None = None,
    ) -> None:
        super().__init__(shell, path, tape, follower)
        self._rules = tape.record.rulebook.campaign()
        self._presenter = presenter
        self._battles = battles
        self._open_save = open_save

    def _battle_due(self) -> int | None:
        return self._rules.battle_due(self.tape.state_at(self.at))

    def advance(self) -> None:
        if (number := self._battle_due()) is None:
            super().advance()
            return
        path = campaigns.battle_file(self.path, number)
        try:
            tape, follower = load(path, partial(self._battle_presenter, path))
        except BadFileError as error:
            super().advance()
            self.notice = str(error)
            return
        battle = BattleViewer(self.shell, path, tape, self._battles, self._open_save, follower)
        battle.playing, battle.speed, self.playing = self.playing, self.speed, False
        if self.at < self.tape.end:
            battle.beyond = lambda: self._come_back(battle)
        self.shell.open(battle)

    def _battle_presenter(self, path: Path, record: Record) -> Presenter[Any]:
        if record.rules is not self._battles.rulebook:
            raise BadFileError(f"{path}: this is not a battle of this campaign")
        return self._battles

    def _come_back(self, battle: BattleViewer) -> None:
        self.shell.close(battle)
        self.playing, self.speed = battle.playing, battle.speed
        super().advance()

    def hints(self) -> Sequence[tuple[str, str]]:
        riding = [("next", "into the battle"), ("next_activation", "skip it")]
        return [
            *([("previous next", "step")] if self._battle_due() is None else riding),
            ("play", "pause" if self.playing else "play"),
            ("previous_round next_round", "job"),
            ("find", "find"),
            ("log", "log"),
            ("quit", "back"),
        ]

    def body(self, size: Size) -> Sequence[Line]:
        width, height = size.width, size.height - 2
        tableau = self._presenter.tableau(self.tape.state_at(self.at), width, self.shell.styles)
        tableau = tableau[: height - _LEAST_LOG - 1]
        room = height - len(tableau) - 1
        earlier, now = (text.wrap_all(lines, width - 2) for lines in self.log())
        log = [line(" ", row) for row in (*earlier, *now)]
        if len(now) > room:
            more = line(" ", text.Span(keys.key_for("why", self.bindings), "key"), " shows it all")
            log = [more, *log[1 - room :]]
        return text.padded([*tableau, text.rule("Log", width), *log[-room:]], width, height)
