"""The end of a run: what ended it, its figures and build, and what it has opened for the next."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.frontier.campaign import new_campaign
from engine.frontier.campaign.state import Campaign
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.campaign import CampaignOptions
from saves.games.campaigns import battle_file
from saves.games.session import fresh_seed
from saves.player import hall
from tui.campaign.controller import CampaignController
from tui.frontier.campaign import (
    build_sheet,
    chronicle_phrases,
    ending_art,
    epilogue,
    log,
    sentences,
)
from tui.frontier.campaign.results_scene import ResultsScene, beside, folded, inset
from tui.menus.launch import open_replay, start_campaign
from tui.toolkit import keys, text
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Size
from tui.toolkit.text import Line, Span, line

_WIDEST = 112
_PICTURE = 11
"""The rows that a picture needs. A build comes first for room."""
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
        self.newly_unlocked = list(self._news_of_unlocks())

    def _news_of_unlocks(self) -> Iterator[Line]:
        session, content = self.controller.run.session, self.run.content
        entries = hall.load(self.shell.home, session.record.rulebook.id)
        before = [each.fame for each in takewhile(lambda p: p.seal != session.seal, entries)]
        after, had = [*before, self._fame], new_campaign.unlocks(content, before)
        opened: list[text.Part] = []
        for unlock in (
            content.unlock[n] for n in new_campaign.unlocks(content, after) if n not in had
        ):
            gifts = [content.deputy[each].name for each in unlock.deputies]
            gifts += [content.starting_kit[each].name for each in unlock.kits]
            gifts += [content.bargain[each].name for each in unlock.bargains]
            opened.append(line(Span(unlock.name, "strong"), f" ({', '.join(gifts)})"))
        level = new_campaign.highest_level(content, after)
        if level > new_campaign.highest_level(content, before):
            name = [*content.level.values()][level - 1].name
            opened.append(Span(f"Level {level}, {name}", "strong"))
        if opened:
            yield line(Span("Unlocked: ", "good"), text.joined(opened))

    def figures_line(self) -> Line:
        figures = self._fame.figures
        counts = (text.counted(figures[n], *nouns) for n, nouns in _FIGURES.items() if figures[n])
        return text.joined([Span(f"Rep {figures['rep']}", "strong"), *counts])

    def terms_line(self) -> Line:
        run, setup = self.run, self.run.setup
        level = run.content.level[setup.level].name if setup.level else ""
        retries = text.counted(run.retries, "retry", "retries")
        seed = line("Seed ", Span(str(setup.seed), "strong"), ", to share")
        forgiving = f"forgiving, {retries}" if setup.forgiving else ""
        return text.joined([run.trail.name, level, forgiving, "" if setup.daily else seed])

    def daily_line(self) -> Iterator[Line]:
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

    def cause(self) -> list[Line]:
        """What ended a ride through the lands. On other trails, it is more than one fight."""
        return list(epilogue.last_fight(self.run)) if self.run.land else []

    def _build(self, width: int) -> list[Line]:
        run, rows = self.run, list[Line]()
        for seat in run.seats:
            if pieces := folded(build_sheet.in_brief(run, seat), width):
                rows += [(), *folded([epilogue.build_heading(run, seat)], width)]
                if all(text.width_of(p) < width // 2 for p in pieces):
                    half = (len(pieces) + 1) // 2
                    pieces = beside(pieces[:half], width // 2, pieces[half:])
                rows += pieces
        return rows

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

    def body(self, size: Size) -> Sequence[Line]:
        run, won, width = self.run, self._fame.won, min(size.width - 2, _WIDEST)
        assert run.ending is not None
        verdict = Span(log.ENDINGS[run.ending].upper(), f"strong {'good' if won else 'bad'}")
        head = [line(verdict), line(Span(chronicle_phrases.EPITAPHS[run.ending], "dim"))]
        facts = [
            *self.cause(),
            self.figures_line(),
            self.terms_line(),
            *self.daily_line(),
            *self.newly_unlocked,
        ]
        facts = [text.rule("", width) if won else (), *folded(facts, width)]
        facts += (build := self._build(width))
        if path := self.controller.chronicle_file:
            facts += folded([line(Span(f"The chronicle is in {path}", "dim"))], width)
        room = size.height - len(head) - len(facts)
        art = ending_art.homestead if won else ending_art.graves
        picture = art(run, width, room) if room >= _PICTURE or not build else []
        rows = [*(text.centred(each, width) for each in head), *picture, *facts]
        for extra in (epilogue.reckoned(run), epilogue.living(run)):
            if len(rows) + len(more := folded(extra, width)) <= size.height:
                rows += more
        above = text.padded([], 0, max(0, size.height - len(rows)) // 2)
        return inset(self.scrolled([*above, *rows], size.height), (size.width - width) // 2)

    def hints(self) -> Sequence[tuple[str, str]]:
        return [
            ("n", "ride again"),
            ("r", "last fight"),
            ("Enter", "chronicle"),
            *self.scroll_hints(),
            ("q", "leave"),
        ]

    def handle(self, key: str) -> bool:
        if key in ("enter", "v"):
            self.shell.open(Reader(self.shell, "Chronicle", self.controller.chronicle()))
        elif key == "n":
            self._ride_again()
        elif key == "r":
            open_replay(self.shell, battle_file(self.controller.run.session.path, self.run.battles))
        elif key in keys.BACK:
            self.controller.leave()
        else:
            return self.scroll(key)
        return True
