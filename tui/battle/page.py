"""The battle page: what each key does, and what is on screen while it waits."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from engine.board.cells import Area
from engine.kernel.decisions import Answer, Seat
from engine.kernel.events import Source
from saves.games.session import Session
from tui.battle import aiming, footer
from tui.battle.briefing import Briefer
from tui.battle.coach import Coach
from tui.battle.controls import Controls
from tui.battle.dialogs import HandOver, Question, action_menu, concession
from tui.battle.display import Display
from tui.battle.in_play import CUT_SHORT, BattleInPlay
from tui.battle.side_pages import SidePages
from tui.battle.thinking import COMPUTER_THINKS, NO_TIP, TipSearch, progress_line
from tui.battle.tips import Tip
from tui.battlefield.info import Info
from tui.pages import unranking
from tui.pages.settings import SettingsPage
from tui.presenting.battle import Command, Frame, Plan, Presenter, Query
from tui.presenting.forecast import Forecaster
from tui.toolkit import keys
from tui.toolkit.menu import Dialog, Item, cycled
from tui.toolkit.seating import Seating
from tui.toolkit.shell import Page, Shell, Size
from tui.toolkit.text import Line, Span, line

_NEED_A_DECISION = ("next", "previous", "more", "less", "repeat", "menu", "tip", "autoplay")
_COMPUTERS_TURN = "It is the computer's turn."
_SECONDS_A_BEAT = {"slow": 0.5, "normal": 0.28, "fast": 0.12}


class BattlePage(Page):
    has_cursor = True

    def __init__(
        self,
        shell: Shell,
        session: Session,
        presenter: Presenter[Any],
        coach: Coach,
        open_save: Callable[[Path], None],
        notice: str = "",
        reload: Callable[[], None] | None = None,
    ) -> None:
        """Only a sandbox or a lesson has `reload`. A lesson is never shared with other players."""
        self.session = session
        self.in_play = BattleInPlay(
            session, presenter, Seating() if coach.is_lesson else shell.seating
        )
        self.coach = coach
        # A lesson's dice are scripted, so a search on other dice would mislead.
        self.tips = TipSearch(self.in_play, searches=not coach.is_lesson)
        self._briefer = None if reload else Briefer(shell, self.in_play, presenter)
        self._band_rows = 0
        self._was_waiting = False
        self.controls = Controls()
        self._orders_foreseen = shell.settings.orders
        self._shell = shell
        self._presenter = presenter
        self._display = Display(
            presenter, self.in_play, self.controls, shell.settings.hints and not reload
        )
        self._screen, self._forecasting = self._display.screen, self._display.forecasting
        self.notice = notice
        self.recap: Sequence[Line] = ()
        """What mattered in the computer's turn. It stays until the next key."""
        self.build: Sequence[Line] = ()
        """The page of the campaign's build, as it stood when this battle began."""
        self.reload = reload
        self._dialog: Dialog | None = None
        self._wanted_again: Command | None = None
        """The command whose key has just been taken for a habit."""
        self._autoplay: object = None
        """The round that the bot is finishing, if it is."""
        self._odds_shown = shell.settings.show_odds
        self._open_save = open_save

    # These two refer to the page. If it kept them, only the garbage collector could free a battle.

    @property
    def _side_pages(self) -> SidePages:
        key, leave = keys.SANDBOX["reload"].keys[0], partial(self._shell.close, self)
        restarts = [Item("Reload and restart", self.reload, key=key)] if self.reload else []
        return SidePages(
            self._shell, self.in_play, self._presenter, self._open_save, leave, restarts
        )

    @property
    def _actions(self) -> dict[str, Callable[[], str | None]]:
        """What each key does. Some give a notice."""
        shell, presenter, reload = self._shell, self._presenter, self.reload
        controls = self.controls
        return {
            "confirm": lambda: self._carry_out(self.controls.plan()),
            "next": lambda: aiming.step(controls, 1),
            "previous": lambda: aiming.step(controls, -1),
            "back": self._back,
            "more": lambda: aiming.spend(controls, presenter.boost, 1),
            "less": lambda: aiming.spend(controls, presenter.boost, -1),
            "repeat": self._repeat,
            "menu": self._open_menu,
            "undo": self._undo,
            "examine": lambda: self._side_pages.examine(self.controls),
            "peril": self._display.toggle_peril,
            "intentions": self._forecasting.toggle_all,
            "overview": self._display.toggle_overview,
            "log": self._side_pages.look_back,
            "build": lambda: self._side_pages.build(self.build),
            "orders": lambda: shell.open(SettingsPage(shell, presenter)),
            "tip": lambda: self.with_help(self._give_tip),
            "autoplay": lambda: self.with_help(self.start_autoplay),
            "help": lambda: self._side_pages.help(self._is_sandbox),
            "reload": reload or (lambda: None),
            "concede": self.offer_concession,
            "quit": lambda: shell.close(self),
        }

    # Taking turns with the game

    def opened(self) -> None:
        self._settle()

    def closed(self) -> None:
        self._dialog = None
        self.tips.cancel()
        self.in_play.session.close()

    def uncovered(self) -> None:
        if self._briefer and self._briefer.was_just_read():
            self._settle()

    def nudged(self) -> None:
        if self.in_play.is_behind():
            self.in_play.retry()
            self._settle()
        elif self._was_waiting != self.in_play.waiting:
            self._settle()

    def _answer(self, *answers: Answer, source: Source = Source.PERSON) -> None:
        self.notice, self.recap = self.in_play.answer(answers, source), ()
        self.controls.interrupted |= bool(self.notice)
        self._settle()

    def _settle(self) -> None:
        """Once everything has been shown, put the next decision."""
        in_play, self._wanted_again = self.in_play, None
        self.tips.cancel()
        if notice := in_play.finish_order():
            self.notice, self.controls.interrupted = notice, True
        if self._shell.settings.speed == "instant":
            in_play.playback.skip()
        if self._shell.is_busy:
            in_play.playback.flourish.clear()
        if self._dialog:
            self._shell.close(self._dialog)
            self._dialog = None
        state = in_play.playback.state
        if self._autoplay != in_play.stint or not in_play.game.decision:
            self._autoplay = None
        if in_play.playback.frame or (self._briefer and self._briefer.holds_play()):
            return
        self.coach.follow(in_play)
        if self._bot_is_playing and not in_play.trouble and not self.coach.is_finished:
            return
        self._display.refresh_peril()
        prompt = None
        if in_play.trouble:
            self._autoplay = None
            self._open(self._side_pages.trouble(self._retry))
        elif self.coach.is_finished:
            self._autoplay = None
            self._open(self.coach.verdict())
        elif in_play.game.decision is None:
            self._open(self._side_pages.summary())
        elif (seat := in_play.next_viewer) is not None and not in_play.is_thinking:
            name = self._presenter.side_name(state, seat)
            self._open(HandOver(self._shell, name, self._hand_over, self._actions["quit"]))
        elif in_play.waiting:
            pass
        elif isinstance(asked := self._presenter.prompt(in_play.view(), self._odds_shown), Query):
            latest = in_play.playback.latest(with_recap=asked.opens_turn)
            self._open(Question(self._shell, asked, self._answer, self._act, latest, self.tips))
            self.controls.cursor = asked.focus or self.controls.cursor
        else:
            prompt = asked
            if not asked.out_of_turn:
                self.recap = in_play.playback.take_recap() or self.recap
            self.questions_put += asked.out_of_turn or self._was_waiting
        self.controls.face(prompt, self._screen.picture(state))
        self._foresee()
        if prompt:
            self.coach.prompted(self.controls)
            self.questions_put += bool(self.controls.habits) or self.controls.resumed
        if self.controls.resumed:
            # The key that skipped the show has cleared the notice.
            self.notice = self.notice or CUT_SHORT
        self._was_waiting = in_play.waiting
        if in_play.waiting and not self.controls.figure:
            any(map(self.controls.pick, self._presenter.roster(state, in_play.seat)))

    def forecaster(self) -> Forecaster[Any] | None:
        """A new one, for the decision in hand and the settings as they are."""
        in_play, shell = self.in_play, self._shell
        if in_play.trouble or in_play.waiting:
            return None
        standing = shell.standing(self._presenter.rulebook)
        return self._presenter.forecaster(in_play.view(), standing, shell.settings.show_odds)

    def _foresee(self) -> None:
        self._orders_foreseen = self._shell.settings.orders
        self._forecasting.face(self.forecaster() if self.controls.prompt else None)

    def _retry(self) -> None:
        self.in_play.retry()
        self._settle()

    def _hand_over(self) -> None:
        self.in_play.hand_over()
        self._settle()

    @property
    def _bot_is_playing(self) -> bool:
        return bool(self._autoplay) and not self.in_play.waiting

    def _open(self, dialog: Dialog) -> None:
        self.in_play.playback.flourish.clear()
        self._dialog = dialog
        self._shell.open(dialog)

    @property
    def _on_show(self) -> Frame | None:
        return self.in_play.playback.frame or next(iter(self.in_play.playback.flourish), None)

    def delay(self) -> float | None:
        if frame := self._on_show:
            return frame.beats * _SECONDS_A_BEAT.get(self._shell.settings.speed, 0)
        return (
            _SECONDS_A_BEAT.get(self._shell.settings.speed, 0) / 2 if self._bot_is_playing else None
        )

    def tick(self) -> None:
        if self.in_play.playback.frame:
            self.in_play.playback.advance()
            self._settle()
        elif self.in_play.playback.flourish:
            self.in_play.playback.advance()
        elif self._bot_is_playing:
            self._answer(*self.in_play.autoplay(), source=Source.BOT)

    @property
    def is_searching(self) -> bool:
        return self.in_play.session.is_searching or self.tips.is_running

    def rest(self) -> float | None:
        return 0 if self.in_play.is_thinking or self.tips.is_running else self._forecasting.rest()

    def work(self) -> None:
        if self.tips.is_running:
            self.tips.work()
        elif not self.in_play.is_thinking:
            self._forecasting.work()
        elif self.in_play.think():
            self.notice = "" if self.notice == _COMPUTERS_TURN else self.notice
            self._settle()

    # Keys

    def press(self, key: str) -> None:
        if keys.action_of(key) not in ("confirm", "overview"):
            self._display.end_opening()
        self.notice, self.recap, self._wanted_again = "", (), None
        self.in_play.playback.flourish.clear()
        if self.in_play.is_thinking and self.in_play.playback.frame:
            # Shows come and go through the computer's turn, and must not swallow keys at random.
            self.in_play.playback.skip()
            self._settle()
        if self.tips.cancel(keys.action_of(key)):
            self.notice = NO_TIP
        elif self.reload and keys.action_of(key, keys.SANDBOX):
            self.reload()
        elif self.in_play.playback.frame or self._autoplay:
            self._autoplay = None
            self.in_play.playback.skip()
            self._settle()
        elif key in keys.CURSOR:
            self.controls.nudge(*keys.CURSOR[key])
        elif len(key) == 1 and key in keys.FIGURES:
            roster = self._presenter.roster(self.in_play.playback.state, self.in_play.seat)
            self.notice = aiming.pick(self.controls, roster, keys.FIGURES.index(key))
        elif key in keys.letters() and self.controls.choose_letter(key):
            self._act("confirm")
        elif action := keys.action_of(key):
            self._act(action)

    def click(self, x: int, y: int) -> None:
        """One click moves the cursor, and a second on the same cell is Enter."""
        cell = self._screen.cell_at(x, y - self._band_rows)
        self.in_play.playback.flourish.clear()
        if self.in_play.playback.frame or cell == self.controls.cursor:
            self.press("enter")
        elif cell:
            self.tips.cancel()
            self.controls.put_cursor(cell)

    def _act(self, action: str) -> str:
        """Gives whatever notice comes of it."""
        self.notice = ""
        if action in _NEED_A_DECISION and (why := self._why_idle()):
            self.notice = why
        elif act := self._actions.get(action):
            self.notice = act() or self.notice
        else:
            self._command_by_key(action)
        self.coach.pressed(action)
        return self.notice

    def _why_idle(self) -> str:
        """Why this player has nothing to decide, if that is so."""
        if self.in_play.trouble:
            return "The battle cannot go on until it is saved or left."
        if self.in_play.game.decision is None or self.coach.is_finished:
            return "The battle is over."
        if self.in_play.is_thinking:
            return _COMPUTERS_TURN
        return "It is not your decision: another player is to act." if self.in_play.waiting else ""

    def _back(self) -> None:
        if self._screen.wants_overview and self._screen.is_cropped and not self.controls.command:
            self.notice = self._display.toggle_overview()
        elif not self.controls.back():
            self._command_by_key("back")

    def _command_by_key(self, action: str) -> None:
        """A key that has several commands goes round them."""
        if usable := self.controls.usable(action):
            current = self.controls.command
            if usable == [current]:
                self.notice = "That is chosen already, and there is no other to go round to."
            command = cycled(usable, current, 1) if current else usable[0]
            if self.controls.hesitates(command):
                self.notice = "Play has moved on since your last order, so nothing was ended."
                self._wanted_again = command
                self.questions_put += 1
            else:
                self._command(command)
                if command.is_certain:
                    self._carry_out(self.controls.plan())
        elif commands := self.controls.commands_for(action):
            self.notice = commands[0].refusal or ""
        elif action != "back":
            prompt, figure = self.controls.prompt, self.controls.figure
            self.notice = prompt.why_not(figure, action) if prompt else self._why_idle()

    def _command(self, command: Command) -> None:
        if command.stops:
            self.controls.aim(command)
        else:
            self._carry_out(command.plan(self.controls.cursor, self.controls.boost), command)

    def _carry_out(self, plan: Plan, command: Command | None = None) -> None:
        controls = self.controls
        if plan.refusal:
            self.notice = plan.refusal
        elif plan.warning:
            controls.doubt(plan)
            self.questions_put += 1
        elif plan.answers:
            controls.note(plan, command, controls.cursor, controls.boost)
            self._answer(*plan.answers, source=Source.BOT if controls.tip else Source.PERSON)
            self.notice = self.notice or plan.sequel
        elif plan.picks:
            controls.pick(plan.picks)
        elif plan.then:
            controls.aim(plan.then, further=True)
        elif controls.prompt:
            self._open_menu()
        else:
            self._settle()

    def _repeat(self) -> None:
        if prompt := self.controls.prompt:
            earlier = self.in_play.earlier_answers()
            self._carry_out(prompt.again(self.controls.figure, earlier, self.controls.boost))

    def _undo(self) -> None:
        undone = self.in_play.earlier_answers()[-1:]
        before = self.in_play.playback
        self.notice = self.in_play.undo()
        if self.in_play.playback is not before or self.in_play.trouble:
            self.controls.figure = undone[0].figure or self.controls.figure
            self._settle()

    def offer_concession(self) -> str:
        """Ask whether to concede, or give the reason that nobody here can."""
        in_play = self.in_play
        if not (seats := in_play.may_concede()):
            return in_play.game.concession_refusal(in_play.seat) or ""
        sides = {seat: self._presenter.side_name(in_play.game.state, seat) for seat in seats}
        self._shell.open(concession(self._shell, sides, self._concede))
        return ""

    def _concede(self, seat: Seat) -> None:
        self.notice = self.in_play.concede(seat)
        self._settle()

    def with_help(self, act: Callable[[], object]) -> None:
        """Call `act`, which uses the bot. In a ranked run the player must agree first."""
        unranking.ask_first(self._shell, self.in_play.session.path, "The bot's help", act)

    def _give_tip(self) -> None:
        if not self.tips.ask(self._show_tip):
            self._settle()

    def _show_tip(self, tip: Tip) -> None:
        why = tip.why(self._odds_shown)
        if isinstance(self._dialog, Question):
            self._dialog.suggest(tip.answer, why)
            self.notice = "Tip: the bot would take the one that is now picked."
            self._dialog.notice = self.notice
        elif prompt := self.controls.prompt:
            aiming.at_tip(self.controls, prompt, tip.answer, why)

    def start_autoplay(self) -> None:
        self._autoplay = self.in_play.stint
        self._settle()

    def _open_menu(self) -> None:
        if commands := self.controls.commands():
            # Like a question, it must not outlast its decision.
            key = keys.BATTLE["concede"].keys[0]
            concede = partial(self._act, "concede")
            more = [Item("Concede", concede, key=key)] * self._presenter.rivals
            self._open(action_menu(self._shell, commands, self._command, *more))

    # Drawing

    def draw(self, size: Size, below: Sequence[Line]) -> list[Line]:
        if self._odds_shown != self._shell.settings.show_odds:
            self._odds_shown = self._shell.settings.show_odds
            if self.controls.prompt:
                self._settle()
        if self._orders_foreseen != self._shell.settings.orders:
            self._foresee()
        self._forecasting.expect_delays(self._shell.is_busy)
        controls, playback = self.controls, self.in_play.playback
        frame, waiting = self._on_show, not (playback.frame or self._bot_is_playing)
        plan = controls.plan() if waiting else Plan()
        band = self.coach.band(size.width)
        self._band_rows = len(band)
        marks = [*self.coach.marks, *self._display.marks(plan, self._shell.seating.pointed_at())]
        rows = self._screen.draw(
            Size(size.width, size.height - len(band)),
            self._shell.styles,
            frame.state if frame else playback.state,
            seat=self.in_play.seat,
            picked=controls.figure if waiting and controls.prompt else "",
            subject=self._display.subject(frame, plan),
            layers=(playback.remains, *(self._display.layers() if waiting else ())),
            marks=frame.layers if frame else marks,
            info=self._info(plan, size.width - 2) if waiting else Info(),
            log=playback.log,
            goal=self._presenter.goal(playback.state, self.in_play.seat),
            make_panels=self._forecasting.panels,
            make_list=self._display.choices if waiting else lambda _: None,
            hints=self._hints()
            if waiting
            else [("Any key", "stops the bot" if self._autoplay else "skips")],
        )
        return [*band, *rows]

    @property
    def in_view(self) -> Area:
        """The cells that were in the window when it was last drawn."""
        return self._screen.in_view

    def _info(self, plan: Plan, width: int) -> Info:
        notice = [line(Span(self.notice, "warning"))] if self.notice else []
        if self.in_play.is_thinking:
            return Info([progress_line(COMPUTER_THINKS, self.in_play.session.thinking), *notice])
        if self.tips.is_running and not self._dialog:
            return Info(self.tips.lines())
        refusal = plan.refusal if plan.refusal != self.notice else ""
        # A hint gives way to whatever is more pressing.
        aside = () if notice or self._on_show or self.controls.doubted else self.coach.aside
        own = self._display.lines(plan, width, self._shell.styles)
        refused = [line(Span(refusal, "dim"))] if refusal else []
        return own._replace(
            lines=[*notice, *self.recap, *aside, *refused, *own.lines],
            spare=aside if plan.answers else (),
        )

    def _hints(self) -> list[tuple[str, str]]:
        if self._wanted_again:
            return footer.again(self._wanted_again)
        if self.in_play.is_thinking:
            return footer.while_thinking()
        barred = ["undo"] if self.in_play.game.undo_refusal(self.in_play.seat) else []
        barred += [] if self.build else ["build"]
        return footer.hints(self.controls, self._presenter.boost, barred, self._is_sandbox)

    @property
    def _is_sandbox(self) -> bool:
        return bool(self.reload) and not self._band_rows
