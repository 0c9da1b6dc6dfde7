"""Playing the game by its keys, with no terminal."""

from content import themes
from engine import rulebooks
from engine.frontier.rulebook import RULEBOOK
from engine.kernel.rulebook import Options
from saves.games.records import Header, Record
from saves.games.session import Session
from saves.home import Home
from saves.player.settings import Settings
from tui.battle.briefing import BriefingPage
from tui.battle.page import BattlePage
from tui.campaign.controller import CampaignController
from tui.menus import launch
from tui.menus.title import Title
from tui.toolkit import text
from tui.toolkit.shell import Shell, Size, Terminal


class Player:
    """Every key is followed by a drawing, which must fill the screen exactly."""

    skips_briefings = True

    def __init__(self, folder, size=(80, 24), mods=(), terminal=None, **settings):
        settings = Settings(**{"speed": "instant", "hints": False} | settings)
        self.shell = Shell(
            Home.under(folder), settings, themes.load(), terminal or Terminal(), mods
        )
        self.size = Size(*size)

    def title(self, rules=RULEBOOK.id):
        self.shell.open(Title(self.shell, rules))
        return self

    def battle(self, seed=1, rules=RULEBOOK.id, **options):
        launch.begin_battle(self.shell, rulebooks.load(rules), Options(seed, **options))
        return self.briefed()

    def briefed(self):
        """Close the briefing, if one is open."""
        for page in self.shell.pages[-1:] * self.skips_briefings:
            if isinstance(page, BriefingPage):
                self.shell.close(page)
        return self

    @property
    def page(self):
        return next(page for page in self.shell.pages if isinstance(page, BattlePage))

    @property
    def controller(self):
        return next(page for page in self.shell.pages if isinstance(page, CampaignController))

    @property
    def state(self):
        return self.page.in_play.game.state

    @property
    def rows(self):
        lines = self.shell.draw(self.size)
        assert len(lines) == self.size.height
        assert {text.width_of(line) for line in lines} == {self.size.width}
        segments = map(self.shell.styles.segments, lines)
        return ["".join(segment.text for segment in row) for row in segments]

    @property
    def screen(self):
        return "\n".join(self.rows)

    def press(self, *keys):
        for key in keys:
            self.briefed().shell.press(key, self.size)
            self.briefed()._await_tip()
            assert self.rows
        return self

    def _await_tip(self):
        for page in self.shell.pages:
            while isinstance(page, BattlePage) and page.tips.is_running:
                self.shell.pages[-1].work()

    def type(self, words):
        return self.press(*words)

    def wait(self):
        """Let animations and the bot run until a key is wanted."""
        while self.shell.pages and self.shell.pages[-1].delay() is not None:
            self.shell.pages[-1].tick()
            assert self.rows
        return self


class _Unsaved:
    """Stands in for a save, so that a scene and its scripted dice can be played by the keys."""

    def __init__(self, scene, folder):
        scene.play()
        self.path = Home.under(folder).battles / "scene.toml"
        self.game = scene.game
        self.unsaved, self.added = [], []
        self.record = Record(
            self.game.rules,
            Header(rules=self.game.rules.id, revision=1, seed=0, key="0" * 32, packs=()),
            None,
            None,
        )

    def answer(self, seat, answer, source):
        self.added.append(self.game.answer(seat, answer, source))
        return self.added[-1]

    def undo(self, seat):
        self.added.append(self.game.undo(seat))
        return self.added[-1]

    advice, start_thinking, _bot_dice = Session.advice, Session.start_thinking, Session._bot_dice
    is_thinking = is_searching = False

    def note_tip(self):
        pass

    def close(self):
        pass


def at_scene(folder, scene, *dice, size=(80, 24), **settings):
    """A player in front of a scene, with the dice that are to come."""
    player = Player(folder, size, **settings)
    session = _Unsaved(scene, folder)
    scene._script.extend(dice)
    player.shell.open(launch.battle_page(player.shell, session))
    return player.briefed()
