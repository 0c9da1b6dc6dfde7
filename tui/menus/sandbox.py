"""A game for trying out a pack, which one key restarts from the files as they now are."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from attrs import evolve

from content import packs
from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from engine.kernel.events import Source
from engine.kernel.game import RunawayError
from engine.kernel.rulebook import Rulebook
from engine.kernel.trace import Trace
from saves.games import records
from saves.games.records import Record
from saves.games.session import Session
from saves.home import CAMPAIGN_FILE, unused
from saves.mods import content_cache, installed
from tui.menus import registry
from tui.menus.launch import battle_page, campaign_page
from tui.toolkit.reader import Reader
from tui.toolkit.shell import Page, Shell
from tui.toolkit.text import Span, line

Tried = Mapping[str, Sequence[str]]
"""Ids, by their kind of content."""


class Sandbox:
    """Its saves are kept apart from the player's, and go when it is closed.

    With nothing `tried`, it tries what the pack in `folder` adds.
    """

    def __init__(
        self,
        shell: Shell,
        rulebook: Rulebook[Any],
        folder: Path | None,
        tried: Tried,
        seed: int,
        traced: bool = False,
    ) -> None:
        self._traced = traced
        self._traces: list[list[Trace]] = []
        """For each start, those of its battle, or of its campaign's battles."""
        self._shell = shell
        self._rulebook = rulebook
        self._folder = folder
        self._tried = tried
        self._seed = seed
        self._scratch = TemporaryDirectory(prefix="posse-sandbox-")
        self._page: Page | None = None

    def start(self) -> None:
        """Whatever it raises, the battle in hand is left as it was."""
        shell, rulebook = self._shell, self._rulebook
        extra = [*installed.required(shell.home, shell.mods), *shell.mods]
        library, left_out = installed.load(shell.home, rulebook, extra)
        tried = self._tried or self._novelties(library)
        try:
            content, setup, opening, is_campaign = rulebook.sandbox(
                library.content, self._seed, tried
            )
        except RefusedError as refusal:
            # What is missing may belong to an installed pack that no longer loads.
            raise RefusedError("\n".join([str(refusal), *left_out])) from None
        record = Record.new(
            rulebook,
            evolve(library, content=content),
            self._seed,
            setup,
            game="campaign" if is_campaign else "battle",
        )
        # A campaign's battles are saved beside it, so each start has a folder.
        folder = unused(Path(self._scratch.name) / "sandbox")
        path = folder / (CAMPAIGN_FILE if is_campaign else "sandbox.toml")
        records.write(path, record)
        trace = Trace(self._own_entries(library)) if self._traced else None
        session = Session(path, shell.standing, trace=trace)
        with ExitStack() as failing:
            failing.callback(session.close)
            for answer in opening:
                session.answer(0, answer, Source.BOT)
            failing.pop_all()
        shell.use(rulebook, library, left_out)
        if trace:
            self._traces.append([trace])
            shell.seating.new_trace = self._another_trace

        names = [getattr(content, kind)[name].name for kind in tried for name in tried[kind]]
        notices = ["Reloaded."] if self._page else []
        notices += [f"Trying: {', '.join(names) or 'nothing new'}.", *shell.troubles()]
        if self._page:
            shell.close(self._page)
        self._page = (
            campaign_page(shell, session, self._reload)
            if is_campaign
            else battle_page(shell, session, " ".join(notices), self._reload)
        )
        shell.open(self._page)

    def trace(self) -> list[str]:
        """All that was traced, in words, with a line at each reloading."""
        presenter, lines = registry.screens(self._rulebook.id).battle(), list[str]()
        for place, traces in enumerate(self._traces):
            lines += ["Reloaded."] if place else []
            worded = [presenter.traced(note.fact) for trace in traces for note in trace.notes]
            lines += worded or ["None of the pack's triggers came up."]
        return lines

    def close(self) -> None:
        if self._page:
            self._shell.close(self._page)
        self._scratch.cleanup()

    def _another_trace(self) -> Trace:
        traces = self._traces[-1]
        traces.append(Trace(traces[0].entries))
        return traces[-1]

    def _own_entries(self, library: packs.Library) -> set[tuple[str, str]]:
        """The traceable entries that the pack adds or changes."""
        before, after = self._without_and_with(library)
        return {
            (kind, name)
            for kind in self._rulebook.traceable
            for name, entry in getattr(after, kind).items()
            if entry != getattr(before, kind).get(name)
        }

    def _without_and_with(self, library: packs.Library) -> tuple[Any, Any]:
        """The content that the pack builds on, and that with the pack."""
        own = [self._folder] if self._folder else []
        beneath = installed.required(self._shell.home, own, library.mods)

        def content_with(mods: Sequence[Path]) -> Any:
            if tuple(mods) == library.mods:
                return library.content
            if not mods:
                return content_cache.built_in(self._shell.home, self._rulebook).content
            return packs.load(self._rulebook, mods).content

        return content_with(beneath), content_with([*beneath, *own])

    def _reload(self) -> None:
        try:
            self.start()
        except (BadFileError, RefusedError, RunawayError) as error:
            lines = [line(each) for each in str(error).split("\n")]
            advice = Span("The battle is as you left it. Mend this, and reload again.", "dim")
            self._shell.open(Reader(self._shell, "That will not load", [line(advice), (), *lines]))

    def _novelties(self, library: packs.Library) -> Tried:
        """What the pack adds, or if that is nothing, what it changes."""
        if self._folder is None:
            return {}
        before, after = self._without_and_with(library)
        added, changed = {}, {}
        for kind, most in self._rulebook.triable.items():
            old, played = getattr(before, kind), getattr(library.content, kind)
            own = {name: each for name, each in getattr(after, kind).items() if name in played}
            added[kind] = [name for name in own if name not in old][:most]
            changed[kind] = [name for name in own if own[name] != old.get(name)][:most]
        found = added if any(added.values()) else changed
        together = {k: v for k, v in found.items() if v and k not in self._rulebook.tried_apart}
        return together or found
