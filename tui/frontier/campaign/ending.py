"""The end of a run: what ended it, its figures and build, and what it has opened for the next."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.frontier.campaign import new_campaign
from engine.frontier.campaign.state import Campaign
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.campaign import CampaignOptions
from saves.games.session import fresh_seed
from saves.player import hall
from tui.campaign.controller import CampaignController
from tui.frontier.campaign import (
    chronicle_phrases,
    ending_art,
    ending_build,
    epilogue,
    log,
    sentences,
)
from tui.frontier.campaign.results_scene import ResultsScene, folded, inset
from tui.menus.launch import open_review, start_campaign
from tui.toolkit import keys, text
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_WIDEST = 112
_BUILD_ROWS = 6
"""What the build is given before the picture grows past its least."""
_FULL_PICTURE = 15
_DETAILS = "d"
_FIGURES = {
    "jobs": ("job", "jobs"),
    "rounds": ("Round", "Rounds"),
    "nixes": ("Nix", "Nixes"),
    "fallen": ("fallen", "fallen"),
    "outlaws": ("Outlaw Nixed", "Outlaws Nixed"),
    "improvements": ("improvement", "improvements"),
}


class Ending(ResultsScene):
    title = "Trail's end"

    def __init__(self, controller: CampaignController[Campaign]) -> None:
        super().__init__(controller)
        self._fame = controller.run.fame()
        self._unlocks = list(self._new_unlocks())

    def _new_unlocks(self) -> Iterator[tuple[str, list[str]]]:
        """The name of each thing that this run has opened, and what it gives."""
        session, content = self.controller.run.session, self.run.content
        entries = hall.load(self.shell.home, session.record.rulebook.id)
        before = [each.fame for each in takewhile(lambda p: p.seal != session.seal, entries)]
        after, had = [*before, self._fame], new_campaign.unlocks(content, before)
        for name in new_campaign.unlocks(content, after):
            if name not in had:
                yield content.unlock[name].name, sentences.opened_by(content, content.unlock[name])
        level = new_campaign.highest_level(content, after)
        if level > new_campaign.highest_level(content, before):
            yield f"Level {level}, {[*content.level.values()][level - 1].name}", []

    def _unlocked_line(self, brief: bool) -> Iterator[Line]:
        opened = [
            line(Span(name, "strong"), f" ({', '.join(gifts)})" if gifts and not brief else "")
            for name, gifts in self._unlocks
        ]
        if opened:
            yield line(Span("Unlocked: ", "good"), text.joined(opened))

    def _figures_line(self) -> Line:
        figures = self._fame.figures
        counts = (text.counted(figures[n], *nouns) for n, nouns in _FIGURES.items() if figures[n])
        return text.joined([Span(f"Rep {figures['rep']}", "strong"), *counts])

    def _terms_line(self) -> Line:
        run, setup = self.run, self.run.setup
        level = run.level.name if run.level else ""
        retries = text.counted(run.retries, "retry", "retries")
        seed = line("Seed ", Span(str(setup.seed), "strong"), ", to share")
        forgiving = f"forgiving, {retries}" if setup.forgiving else ""
        return text.joined([run.trail.name, level, forgiving, "" if setup.daily else seed])

    def _daily_line(self) -> Iterator[Line]:
        run, daily = self.run, f"The daily for {self._fame.daily}: "
        if self._fame.ranked:
            yield line(daily, Span("ranked.", "good"))
        elif self._fame.daily:
            noted = self.controller.run.session.unranked
            reasons = {
                "it was not the day's first attempt": run.setup.practice,
                "the bot played or gave a tip": run.aided,
                "a job was retried": run.retries,
                "it was helped, copied or set back": noted and not run.aided,
            }
            why = sentences.listed(reason for reason, holds in reasons.items() if holds)
            yield line(daily, Span("not ranked", "warning"), ", because ", why, ".")

    def facts(self, brief: bool = False) -> list[Line]:
        # Only on a trail with lands is it one fight that ends a run.
        cause = epilogue.last_fight(self.run, brief) if self.run.land else ()
        return [
            *cause,
            self._figures_line(),
            self._terms_line(),
            *self._daily_line(),
            *self._unlocked_line(brief),
        ]

    def _chronicle_lines(self) -> list[Line]:
        path = self.controller.chronicle_file
        return [line(Span(f"The chronicle is in {path}", "dim"))] if path else []

    def _open_details(self) -> None:
        lines = [*self.facts(), *self._chronicle_lines(), *epilogue.details(self.run)]
        self.shell.open(Reader(self.shell, "The run in detail", lines))

    def _ride_again(self) -> None:
        """Start a run on the same trail and terms, with a new seed."""
        setup, shell = self.run.setup, self.shell
        options = CampaignOptions(
            fresh_seed(),
            players=len(self.run.seats),
            length=setup.trail,
            level=self._fame.level,
            forgiving=setup.forgiving,
            forces=() if self.run.trail.draft else setup.foundings,
        )
        self.controller.leave()
        start_campaign(shell, RULEBOOK, options)

    def _picture_and_record(self, size: Size) -> list[Line]:
        """The facts come first for room, then a small picture, the build, and a larger picture."""
        run, won, (width, height) = self.run, self._fame.won, size
        least_build = len(ending_build.panels(run, width, _BUILD_ROWS))
        facts = folded([*self.facts(), *([] if least_build else self._chronicle_lines())], width)
        if least_build and ending_art.LEAST_ROWS + 1 + len(facts) + least_build > height:
            facts = folded(self.facts(brief=True), width)
        facts.insert(0, text.rule("", width) if won else ())
        room = height - len(facts)
        for_build = max(room - _FULL_PICTURE, min(_BUILD_ROWS, room - ending_art.LEAST_ROWS))
        build = ending_build.panels(run, width, for_build)
        if won and not build:
            # The camp is then all that the run has built, and is worth scrolling for.
            room = max(room, ending_art.CAMP_ROWS)
        art = ending_art.homestead if won else ending_art.graves
        return [*art(run, width, room - len(build)), *facts, *build]

    def body(self, size: Size) -> Sequence[Line]:
        run, won, width = self.run, self._fame.won, min(size.width - 2, _WIDEST)
        assert run.ending is not None
        verdict = Span(log.ENDINGS[run.ending].upper(), f"strong {'good' if won else 'bad'}")
        head = [line(verdict), line(Span(chronicle_phrases.EPITAPHS[run.ending], "dim"))]
        rows = [text.centred(each, width) for each in head]
        rows += self._picture_and_record(Size(width, size.height - len(head)))
        for extra in (epilogue.reckoned(run), epilogue.living(run)):
            if len(rows) + len(more := folded(extra, width)) <= size.height:
                rows += more
        above = text.padded([], 0, max(0, size.height - len(rows)) // 2)
        return inset(self.scrolled([*above, *rows], size.height), (size.width - width) // 2)

    def hints(self) -> Sequence[tuple[str, str]]:
        return [
            ("n", "ride again"),
            ("r", "review"),
            (_DETAILS, "details"),
            ("Enter", "chronicle"),
            *self.scroll_hints(),
            ("q", "leave"),
        ]

    def handle(self, key: str) -> bool:
        if key in ("enter", "v"):
            self.shell.open(Reader(self.shell, "Chronicle", self.controller.chronicle()))
        elif key == _DETAILS:
            self._open_details()
        elif key == "n":
            self._ride_again()
        elif key == "r":
            open_review(self.shell, self.controller.run.session.path)
        elif key in keys.BACK:
            self.controller.leave()
        else:
            return self.scroll(key)
        return True
