"""A battle by typed words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from attrs import evolve

from engine.kernel.decisions import RefusedError
from engine.kernel.events import Source
from tui.battle.briefing import BriefingPage
from tui.battle.page import BattlePage
from tui.battle.thinking import COMPUTER_THINKS
from tui.battle.tips import Tip
from tui.menus import registry
from tui.pages.settings import SettingsPage
from tui.plain import listing
from tui.plain.lesson import LessonVoice
from tui.plain.listing import Option
from tui.plain.looking import Field
from tui.plain.typed_orders import Ordering
from tui.presenting.battle import Plan, Query
from tui.presenting.bearings import number_of
from tui.presenting.speech import mentions
from tui.presenting.voice import Speaker, Voice, Word
from tui.toolkit import keys, text
from tui.toolkit.shell import SMALLEST, Shell
from tui.toolkit.text import Line, Part, line
from tui.tutorial.tutor import Tutor

_LOG_LINES = 8


class BattleVoice(Voice):
    def __init__(self, speaker: Speaker, shell: Shell, page: BattlePage) -> None:
        super().__init__(speaker)
        self._shell, self._page, self._in_play = shell, page, page.in_play
        self._presenter = registry.screens(page.in_play.session.record.rulebook.id).battle()
        self._plain = plain = registry.screens(self._presenter.rulebook.id).plain()
        self._viewer = page.in_play.viewer
        self._field = Field(page, self._presenter, plain)
        self._ordering: Ordering | None = None
        self._lesson: LessonVoice | None = None
        if isinstance(page.coach, Tutor):
            self._lesson = LessonVoice(speaker, page.coach, self._field)
        self._notice, self._turn = page.notice, ""
        self._show_odds = shell.settings.show_odds
        self._log = plain.log(dice=False)
        self._state, self._told = self._in_play.game.start, 0
        self._heard: list[str] = []
        """Each line of the log, as far as it had grown when it was said."""
        self._notes_told = 0
        self._greeted = False
        self._said_thinking = False
        self._hint_said: object = None

    # Telling

    def news(self) -> None:
        if isinstance(self._shell.pages[-1], BriefingPage):
            return
        if not self._greeted:
            self._greet()
        if self._viewer != self._in_play.viewer:
            self._viewer, self._turn = self._in_play.viewer, ""
            self._start_over()
        self.speaker.say_all(map(text.name, self._fresh_lines()))
        notes = self._in_play.traced(self._notes_told)
        self._notes_told += len(notes)
        self.speaker.say_all(text.name(f"Trace: {note}") for note in notes)
        recap, self._page.recap = self._page.recap, ()
        self.speaker.say_all(recap)
        self.speaker.say(self._notice)
        self._notice = ""
        if self._lesson and self._shell.pages[-1] is not self._page:
            # A step may be about the question that is being put.
            self._lesson.news()

    def obeyed(self, word: str) -> None:
        if self._lesson:
            self._lesson.obeyed(word)

    def wait_for_computer(self) -> bool:
        """Let the computer make one decision, if it has one to think over. Gives whether it had."""
        in_play, steps = self._in_play, len(self._in_play.session.added)
        if not in_play.is_thinking:
            self._said_thinking = False
            return False
        self._page.notice = ""
        while in_play.is_thinking and len(in_play.session.added) == steps:
            self._shell.run_piece(self._page.work)
            if in_play.session.thinking and not self._said_thinking:
                self._said_thinking = True
                self.speaker.say(COMPUTER_THINKS)
        self._notice = self._page.notice
        return True

    def _greet(self) -> None:
        """A battle that is under way is summed up, and not told from its start."""
        self._greeted = True
        if self._in_play.earlier_answers():
            self._fresh_lines()
            self.speaker.say_all(self._plain.status(self._field.state, self._in_play.seat))

    def _start_over(self) -> None:
        """The story has changed, or its listener has. None of it is told again."""
        self._log = self._plain.log(dice=False)
        self._state, self._told, self._heard = self._in_play.game.start, 0, []
        self._notes_told = len(self._in_play.traced())
        self._fresh_lines()

    def _fresh_lines(self) -> list[str]:
        """The last line may have grown since a question cut it short."""
        events = self._in_play.saved_events()
        for event in events[self._told :]:
            self._log.tell(self._state, event)
            self._state = self._presenter.rulebook.apply(self._state, event)
        self._log.pause()
        self._told, start = len(events), max(0, len(self._heard) - 1)
        lines = self.speaker.wordings(self._log.lines[start:])
        before, self._heard[start:] = self._heard[start:], lines
        return [lines[0].removeprefix(before[0]).lstrip(", "), *lines[1:]] if before else lines

    def cue(self, returning: bool) -> None:
        if self._show_odds != self._shell.settings.show_odds:
            # The page takes up the change when it is next drawn.
            self._show_odds = self._shell.settings.show_odds
            self._page.draw(SMALLEST, ())
        [turn] = self.speaker.wordings([self._whose_turn()])
        if returning or turn != self._turn:
            self.speaker.say(text.name(turn))
        self._turn = turn
        self._say_hint()
        if self._lesson:
            self._lesson.news()
        if self._page.controls.resumed:
            self._page.controls.resumed = False
            self._orders().resume()

    def _say_hint(self) -> None:
        """A key is said as its word. A hint that names a key with no word is for the screen."""
        aside = self._page.coach.aside
        if aside is self._hint_said:
            return
        self._hint_said, commands = aside, reversed(self._page.controls.commands())
        verbs = {keys.key_for(each.action): f'"{each.verb}"' for each in commands}
        for hint in aside:
            if all(span.text in verbs for span in hint if span.role == "key"):
                self.speaker.say(*(verbs[s.text] if s.role == "key" else s for s in hint))

    def _whose_turn(self) -> Part:
        if prompt := self._page.controls.prompt:
            field = self._field
            return self._plain.turn(field.state, self._in_play.seat, prompt, field.figure)
        return "Enter goes on." if self._shell.pages[-1] is self._page else ""

    # Words

    def shared_words(self) -> Mapping[str, Word]:
        say, read, field, plain = self.speaker.say_all, self.speaker.read, self._field, self._plain

        def look(in_full: bool, typed: str) -> None:
            read(list(field.look(typed, in_full)), field.origin)

        def hostiles(_: str) -> None:
            if forecaster := self._page.forecaster():
                read(forecaster.spoken_enemies(field.figure, field.origin))
            else:
                read(plain.hostiles(field.state, field.figure, field.origin))

        def danger(_: str) -> None:
            if not (forecaster := self._page.forecaster()):
                raise RefusedError("There is no forecast just now.")
            read(forecaster.spoken_dangers())

        def threats(typed: str) -> None:
            read(list(plain.threats(field.state, self._in_play.seat, field.place(typed))))

        def status(_: str) -> None:
            say([*plain.status(field.state, self._in_play.seat), self._whose_turn()])

        def reading(name: str, _: str) -> None:
            read(plain.readings(field.state, self._in_play.seat)[name])

        def briefing() -> Sequence[Line]:
            return self._presenter.briefing(field.state, self._in_play.seat)

        others = plain.readings(field.state, self._in_play.seat)
        return {
            **{name: Word(partial(reading, name), f"hear the {name}") for name in others},
            "status": Word(status, "the goal, the Round and whose turn it is"),
            **(
                {"briefing": Word(lambda _: say(briefing()), "your part, the goal and the score")}
                if briefing()
                else {}
            ),
            plain.ours: Word(self._posse, "your figures, by number"),
            plain.theirs: Word(hostiles, "the nearest first, and what is known of them"),
            **(
                {"danger": Word(danger, "who may be hurt if the turn ends now, and by whom")}
                if plain.has_forecast
                else {}
            ),
            **(
                {"danger": Word(threats, "who can reach and strike this figure, or a place")}
                if plain.tells_threats
                else {}
            ),
            "objectives": Word(self._objectives, "where the goal lies; a number heads for one"),
            "look": Word(partial(look, False), "here, or at someone, a direction or a place"),
            "examine": Word(partial(look, True), "as look, with every weapon and ability"),
            "log": Word(self._read_log, "what has just happened, with the dice; or log 30"),
            "undo": Word(self._undo, "take back the last order, as far as the last roll"),
            "tip": Word(partial(self._ask_for_help, self._tip), "what the bot would do, and why"),
            "bot": Word(
                partial(self._ask_for_help, self._autoplay), "let the bot finish the Round"
            ),
            **(
                {"build": Word(lambda _: read(self._page.build), "your Keepsakes and Talents")}
                if self._page.build
                else {}
            ),
            **(
                {"concede": Word(self._concede, "give this battle up, on anyone's turn")}
                if self._presenter.rivals
                else {}
            ),
            "orders": Word(self._open_orders, "standing orders and settings"),
            **self._restarting_words(),
        }

    def _restarting_words(self) -> Mapping[str, Word]:
        if lesson := self._lesson:
            return {
                "lesson": Word(lambda _: lesson.say_step(), "this step of the lesson again"),
                "restart": Word(self._restart, "begin this lesson afresh"),
            }
        restart = Word(self._restart, "read the packs again, and restart")
        return {"restart": restart} if self._page.reload else {}

    def words(self) -> Mapping[str, Word]:
        def give(verb: str, typed: str) -> None:
            self._orders().give(verb, typed)

        boost = self._presenter.boost
        spend = Word(
            lambda typed: self._orders().spend(typed),
            f"and a number, spend {boost} on the order that is waiting",
        )
        return {
            "pick": Word(self._pick, "and a number or a name, take that figure in hand"),
            "actions": Word(
                lambda typed: self._orders().actions(typed),
                "all that this figure can do; actions all says why the rest is barred",
            ),
            "targets": Word(partial(give, "fire"), "whom it can attack, the best first"),
            **{verb: Word(partial(give, verb), says) for verb, says in self._plain.verbs.items()},
            "again": Word(self._again, "attack the last target again"),
            **({boost.casefold(): spend} if boost else {}),
            "why": Word(lambda _: self._orders().explain(), "the waiting order's every modifier"),
            "cancel": Word(lambda _: self._orders().cancel(), "drop the order that is waiting"),
        }

    def names(self) -> Iterable[str]:
        ours = (each for each in self._field.named_places() if each.id in self._field.roster)
        return [word for each in ours for word in each.name.casefold().split()]

    def hear(self, typed: str) -> bool:
        if self._page.controls.prompt is None:
            self._page.opened()
            return True
        orders = self._orders()
        if not typed:
            orders.confirm()
        elif orders.listed and (option := listing.find(self.speaker, orders.listed, typed)):
            listing.choose(option)
        elif self._named(typed):
            self._pick(typed)
        elif verb := orders.verb_for(typed):
            orders.give(verb, " ".join(typed.casefold().split()))
        else:
            return False
        return True

    def _orders(self) -> Ordering:
        if (prompt := self._page.controls.prompt) is None:
            raise RefusedError("No order can be given just now.")
        own = self._ordering
        if own is None or own.prompt is not prompt or own.figure != self._field.figure:
            own = self._ordering = Ordering(self.speaker, self._field, prompt, self._answer)
        return own

    def _named(self, typed: str) -> str | None:
        roster = self._field.roster
        if (number := number_of(typed)) is not None:
            return roster[number - 1] if 0 < number <= len(roster) else None
        ours = (each for each in self._field.named_places() if each.id in roster)
        return next((each.id for each in ours if mentions(typed, each.name)), None)

    def _pick(self, typed: str) -> None:
        if not (figure := self._named(typed)) or not self._page.controls.pick(figure):
            raise RefusedError(
                f"No such figure is on the board. {self._plain.ours.title()} lists them."
            )
        self._ordering, self._turn = None, ""

    def _posse(self, _: str) -> None:
        field = self._field
        self.speaker.say_all(self._plain.posse(field.state, self._in_play.seat, field.origin))
        if self._ordering:
            self._ordering.listed = ()

    def _objectives(self, _: str) -> None:
        field = self._field
        places = self._plain.objectives(field.state, field.origin)
        found = list(dict.fromkeys((each.name, each.at) for each in places))
        labels = field.labels([(at, partial(line, name, ", ")) for name, at in found])
        if found and self._shell.pages[-1] is self._page and self._page.controls.prompt:
            orders = self._orders()
            rows = zip(labels, found, strict=True)
            orders.offer([Option(label, partial(orders.approach, at)) for label, (_, at) in rows])
        else:
            self.speaker.say_all(labels or ["The goal has no place on the board. Status gives it."])

    def _restart(self, typed: str) -> None:
        if self._page.reload:
            self._page.reload()

    def _read_log(self, typed: str) -> None:
        log, state = self._plain.log(dice=True), self._in_play.game.start
        for event in self._in_play.saved_events():
            log.tell(state, event)
            state = self._presenter.rulebook.apply(state, event)
        self.speaker.read(log.lines[-(number_of(typed) or _LOG_LINES) :])

    def _open_orders(self, _: str) -> None:
        self._shell.open(SettingsPage(self._shell, self._presenter))

    # Answering

    def _answer(self, plan: Plan, source: Source) -> None:
        notice = self._in_play.answer(plan.answers, source)
        self._page.controls.interrupted |= bool(notice)
        self._notice, self._turn = notice or plan.sequel, ""
        self._catch_up()

    def _catch_up(self) -> None:
        """Have the page put the next decision, in place of whatever is open over it."""
        for page in self._shell.pages[self._shell.pages.index(self._page) + 1 :][:1]:
            self._shell.close(page)
        self._in_play.playback.skip()
        self._page.opened()

    def _need_decision(self) -> None:
        if self._in_play.game.decision is None or self._in_play.trouble or self._in_play.waiting:
            raise RefusedError("There is nothing to decide.")

    def _again(self, _: str) -> None:
        orders, earlier = self._orders(), self._in_play.earlier_answers()
        orders.propose(partial(orders.prompt.again, orders.figure, earlier))

    def _undo(self, _: str) -> None:
        if refusal := self._in_play.game.undo_refusal(self._in_play.seat):
            raise RefusedError(refusal)
        controls, undone = self._page.controls, self._in_play.earlier_answers()[-1:]
        notice, self._turn = self._in_play.undo(), ""
        if not self._in_play.trouble:
            self.speaker.say(notice)
            controls.figure = undone[0].figure or controls.figure
            self._start_over()
        self._catch_up()

    def _concede(self, _: str) -> None:
        if refusal := self._page.offer_concession():
            raise RefusedError(refusal)

    def _ask_for_help(self, act: Callable[[], None], _: str) -> None:
        self._need_decision()
        self._page.with_help(act)

    def _tip(self) -> None:
        tips = self._page.tips
        if not tips.ask(self._say_tip):
            self._catch_up()
        tips.work()
        if tips.is_running:
            self.speaker.say("Thinking.")
        while tips.is_running:
            self._shell.run_piece(tips.work)

    def _say_tip(self, tip: Tip) -> None:
        why = tip.why(self._show_odds)
        asked = self._presenter.prompt(self._in_play.view(), self._show_odds)
        if isinstance(asked, Query):
            number = [choice for _, choice in asked.choices].index(tip.answer) + 1
            self.speaker.say_all([f"The bot would take {number}.", why])
        else:
            figure, _cell, plan = asked.explain(tip.answer)
            if figure != self._field.figure and self._page.controls.pick(figure):
                self.cue(returning=False)
            plan = evolve(plan, gist=[*(plan.gist or plan.lines), why])
            self._orders().propose(lambda _: plan, Source.BOT)

    def _autoplay(self) -> None:
        self._turn = ""
        self._catch_up()
        self._page.start_autoplay()
