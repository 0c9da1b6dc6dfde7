"""The forecast on the battle page: what is wanted of it, and what is ready to show.

Keys and drawing only read what is ready. The rest is worked out a piece at a time, while idle.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from engine.board.cells import Cell
from engine.kernel.decisions import Answer
from tui.battle.controls import Controls
from tui.battlefield.info import Info
from tui.presenting.battle import Choice, Layer
from tui.presenting.forecast import Drawing, Forecaster, PanelMaker
from tui.toolkit import text
from tui.toolkit.styles import Styles
from tui.toolkit.text import Line, Span, line

_REST = 0.08
"""The seconds for which the cursor must be still. A held key repeats faster than this."""
_PENDING = line(Span("…", "dim"))
_ALL = ""
_Journey = tuple[str, str, Cell, int]
"""A figure, a command, a cell and a boost. It stands for a plan that need not be made yet."""


class Forecasting:
    def __init__(self, controls: Controls) -> None:
        self.forecaster: Forecaster[Any] | None = None
        """That of the decision in hand."""
        self.panels: PanelMaker[Any] | None = None
        """The last decision's stand until these are ready, so that they do not blink."""
        self.shows_all = False
        """Whether every enemy's intentions are drawn."""
        self.shades = False
        """Whether the ground is shaded by danger."""
        self._controls = controls
        self._has_panels = False
        self._allies = Drawing()
        self._after: dict[tuple[Answer, ...], Sequence[Line]] = {}
        self._dangers: dict[_Journey, Line] = {}
        self._risks: dict[_Journey, Line] = {}
        self._last_sequel: Line = ()
        self._intentions: dict[str, Drawing] = {}
        self._shadings: dict[str, Drawing] = {}
        self._shaders: dict[str, Iterator[Drawing] | None] = {}
        """For each figure, the shading that is under way, or None once it is done."""

    def face(self, forecaster: Forecaster[Any] | None) -> None:
        if self.forecaster and not forecaster:
            self.panels = self.forecaster.blank_panels()
        elif forecaster and not self.forecaster:
            self.panels = forecaster.blank_panels()
        self.forecaster, self._has_panels, self._allies = forecaster, False, Drawing()
        self._after, self._intentions, self._shadings, self._shaders = {}, {}, {}, {}
        self._dangers, self._risks = {}, {}

    def expect_delays(self, is_busy: bool) -> None:
        """On a busy server the letters wait their turn too, and chances are rough but never old."""
        self._controls.is_sparing = is_busy
        if is_busy and self.forecaster and not self._has_panels:
            self.panels = self.forecaster.blank_panels()

    def toggle_all(self) -> str:
        """Gives a notice, since the board may show no change."""
        if not self.forecaster:
            return "There is no forecast to draw."
        self.shows_all = not self.shows_all
        return f"Every enemy's path and target is {'shown' if self.shows_all else 'hidden'}."

    # Working it out

    def rest(self) -> float | None:
        """The seconds to wait before `work`, or None if there is none to do."""
        if (job := self._next_job()) is None:
            return None
        return job[0]

    def work(self) -> None:
        if job := self._next_job():
            job[1]()

    def _next_job(self) -> tuple[float, Callable[[], None]] | None:
        if self._controls.letters_wait:
            return 0, self._letter
        if (forecaster := self.forecaster) is None:
            return None
        if not self._has_panels:
            return 0, partial(self._prepare, forecaster)
        if (answers := self._planned()) and answers not in self._after:
            return _REST, partial(self._follow, forecaster, answers)
        if missing := [each for each in self._enemies() if each not in self._intentions]:
            return _REST, partial(self._draw, forecaster, missing[0])
        figure = self._controls.figure
        if self.shades and self._shaders.setdefault(figure, forecaster.shading(figure)):
            return 0, partial(self._shade, figure)
        for choice in self._places().values():
            if self._journey(choice) not in self._dangers:
                return _REST, partial(self._weigh, forecaster, choice)
        for choice in () if self._controls.is_sparing else self._controls.lettered().values():
            if choice.ventures and self._journey(choice) not in self._risks:
                return _REST, partial(self._weigh_risk, forecaster, choice)
        return None

    def _letter(self) -> None:
        controls = self._controls
        controls.bring_letters()
        self.outcomes()
        if controls.prompt:
            controls.prompt.hints(controls.figure)

    def _prepare(self, forecaster: Forecaster[Any]) -> None:
        if self._controls.is_sparing:
            forecaster.roughen()
        self.panels, self._has_panels = forecaster.panels(), True
        self._allies = forecaster.allies()

    def _follow(self, forecaster: Forecaster[Any], answers: tuple[Answer, ...]) -> None:
        self._after[answers] = forecaster.after(answers)

    def _weigh(self, forecaster: Forecaster[Any], choice: Choice) -> None:
        plan = choice.plan(self._controls.boost)
        danger = forecaster.danger_after(plan.answers) if plan.answers else plan.outcome
        self._dangers[self._journey(choice)] = danger

    def _weigh_risk(self, forecaster: Forecaster[Any], choice: Choice) -> None:
        answers = choice.plan(self._controls.boost).answers
        self._risks[self._journey(choice)] = forecaster.risk_after(answers) if answers else ()

    def _places(self) -> dict[str, Choice]:
        """By letter, the choices whose outcome is the danger where they end."""
        lists = self._controls.lists() if self.forecaster else ()
        return {k: each for listed, own in lists if listed.is_of_places for k, each in own.items()}

    def _journey(self, choice: Choice) -> _Journey:
        """With nothing aimed, the boost is for an attack, and must not make the places blink."""
        controls = self._controls
        boost = controls.boost if controls.command else 0
        return controls.figure, choice.command, choice.cell, boost

    def _draw(self, forecaster: Forecaster[Any], enemy: str) -> None:
        self._intentions[enemy] = forecaster.intentions(enemy)

    def _shade(self, figure: str) -> None:
        if (shader := self._shaders[figure]) and (drawing := next(shader, None)):
            self._shadings[figure] = drawing
        else:
            self._shaders[figure] = None

    def _planned(self) -> tuple[Answer, ...]:
        answers = self._controls.plan().answers
        return tuple(answers) if self.forecaster and self.forecaster.covers(answers) else ()

    def _pointed_at(self) -> str:
        """The enemy under the cursor. While a command is aimed, its own marks must stand alone."""
        controls = self._controls
        if not self.forecaster or controls.command:
            return ""
        return self.forecaster.enemy_at(controls.cursor)

    def _enemies(self) -> list[str]:
        enemy = self._pointed_at()
        return [*([_ALL] if self.shows_all else []), *([enemy] if enemy else [])]

    # What is ready

    def layers(self) -> Sequence[Layer]:
        """The allies' marks, and every enemy's if wanted. They last while the cursor moves."""
        enemies = self._intentions.get(_ALL, Drawing()).layers if self.shows_all else ()
        return *self._allies.layers, *enemies

    def marks(self) -> Sequence[Layer]:
        """Those of the enemy under the cursor, and the tints that must go over figures."""
        enemy = self._pointed_at()
        own = self._intentions.get(enemy, Drawing()).layers if enemy else ()
        return [*(layer for layer in self.layers() if not layer.glyph), *own]

    @property
    def shading(self) -> Drawing | None:
        """None if the ground is not shaded, or the forecast has no shading for this figure."""
        figure = self._controls.figure
        if not (self.shades and self.forecaster):
            return None
        is_done = figure in self._shaders and self._shaders[figure] is None
        return self._shadings.get(figure, None if is_done else Drawing())

    def outcomes(self) -> dict[str, Line]:
        """What each lettered choice comes to."""
        boost, places = self._controls.boost, self._places()

        def outcome(key: str, choice: Choice) -> Line:
            journey = self._journey(choice)
            if key in places:
                return self._dangers.get(journey, _PENDING)
            risk = self._risks.get(journey, ()) if choice.ventures else ()
            return text.joined([choice.plan(boost).outcome, risk], " ")

        return {key: outcome(key, choice) for key, choice in self._controls.lettered().items()}

    def sequel(self, width: int) -> Info:
        """The line on what follows the plan, if the forecast covers it.

        Until it is ready it has the room of the last one, or the rows below would jump twice.
        """
        if not (answers := self._planned()):
            return Info()
        if answers not in self._after:
            pending = line(_PENDING)
            return Info([pending], awaited=(pending, self._last_sequel))
        self._last_sequel = _as_many_as_fit(self._after[answers], width)
        return Info([self._last_sequel])

    def lines(self, lines: Sequence[Line], sequel: Sequence[Line], styles: Styles) -> list[Line]:
        """A plan's lines with the forecast's. A plan's row is kept for it while it is pending."""
        enemy = self._pointed_at()
        notes = self._intentions.get(enemy, Drawing((), [_PENDING])).lines if enemy else ()
        legend = with_key(self.shading, styles) if self.shading else ()
        if sequel:
            return [*lines[:2], *sequel, *lines[2:], *notes, *legend]
        return [*lines[:1], *notes, *lines[1:], *self._allies.lines, *legend]


def with_key(drawing: Drawing, styles: Styles) -> Sequence[Line]:
    """The lines of a drawing, and after the last, what its marks mean."""
    if not drawing.meanings:
        return drawing.lines
    key = (
        line(Span(styles.theme.glyphs[layer.glyph].strip(), layer.role), " ", meaning)
        for layer, meaning in zip(drawing.layers, drawing.meanings, strict=True)
    )
    return [*drawing.lines[:-1], text.joined([drawing.lines[-1], *key], "  ")]


def _as_many_as_fit(phrases: Sequence[Line], width: int) -> Line:
    """The first two are shown even if they must wrap."""
    rows = (text.joined(phrases[:count]) for count in range(len(phrases), 2, -1))
    return next((row for row in rows if text.width_of(row) <= width), text.joined(phrases[:2]))
