"""The web page's file: its markup, style and script, and the replay as packed data."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files
from string import Template

from content.files import as_told
from saves.games import records
from saves.home import Home
from tui.presenting.battle import Presenter
from tui.presenting.campaign import CampaignPresenter
from tui.replay.clips import Part
from tui.replay.review.review import Review
from tui.replay.web.frames import BattleFrames, CampaignFrames, Data, Frames
from tui.replay.web.lines import LineTable
from tui.toolkit.shell import Shell
from tui.toolkit.styles import Styles


def write(shell: Shell, parts: Iterable[Part], opening: int, ascii_only: bool = False) -> bytes:
    """A page that opens at a step, unless its address names another."""
    theme = shell.themes.get(shell.settings.theme)
    # The other themes leave their colours to a terminal, and the page has none.
    theme = theme if theme and theme.colour and not theme.basic else shell.themes["dark"]
    replay = _replay(shell.home, parts, LineTable(Styles(theme, ascii_only))) | {"opening": opening}
    packed = gzip.compress(json.dumps(replay, separators=(",", ":")).encode(), 6, mtime=0)
    markup, style, script = (
        files(__package__).joinpath(f"page.{kind}").read_text("utf-8")
        for kind in ("html", "css", "js")
    )
    # All that comes from a save is in base64, so no name can be taken for markup.
    filled = Template(markup).substitute(
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        replay=b64encode(packed).decode(),
    )
    return filled.encode()


def _hash(source: str) -> str:
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"


def _replay(home: Home, parts: Iterable[Part], table: LineTable) -> Data:
    """Games are keyed by their number in a campaign. The save that was asked for is 0."""
    makers: dict[int, Frames] = {}
    games: dict[int, Data] = {}
    frames: list[Data] = []
    for part in parts:
        with records.blaming(part.path):
            if part.battle not in makers:
                makers[part.battle] = _maker(home, part, table)
            frames += makers[part.battle].of(part.steps)
            games[part.battle] = makers[part.battle].about()
    return {"games": games, "frames": frames, **table.data()}


def _maker(home: Home, part: Part, table: LineTable) -> Frames:
    presenter = part.tape.presenter
    if isinstance(presenter, CampaignPresenter):
        return CampaignFrames(part.tape, table, presenter)
    assert isinstance(presenter, Presenter)
    review = Review(home, part.path, part.tape, presenter)
    while review.is_working:
        review.work()
    # The page is for other people, who have no business with this machine's folders.
    review.refusal = review.refusal.replace(as_told(part.path), part.path.name)
    return BattleFrames(review, table, presenter, part.battle)
