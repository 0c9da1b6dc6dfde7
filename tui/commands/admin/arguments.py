"""What the admin commands share: finding the server and a player, and checking a line of text."""

import click

from content.files import BadFileError
from engine.kernel.decisions import RefusedError
from engine.kernel.marks import has_control_character
from saves.home import Home
from saves.server.names import Names
from saves.server.players import PlayerId, Players, Profile
from saves.server.privacy import private

player_argument = click.argument("who", metavar="PLAYER")


def the_players() -> Players:
    players = Players(Home.find())
    if not players.folder.is_dir():
        raise BadFileError(f"{players.folder}: no server has run here; is POSSE_HOME the same?")
    click.get_current_context().with_resource(private(players.folder))
    return players


def profile_of(players: Players, player: PlayerId) -> Profile:
    """A player's profile, or a blank one if it is damaged, so that they can still be managed."""
    try:
        return players.profile(player)
    except BadFileError:
        return Profile()


def find(players: Players, who: str) -> PlayerId:
    """Find a player by id, or else by name, since anyone may take another's id for a name."""
    if who in (*players.ids(), *players.marked("banned"), *players.marked("online")):
        return who
    found = Names(players).bearers(who)
    if len(found) > 1:
        raise RefusedError(f'Several players are called "{who}"; give an id: {", ".join(found)}')
    if not found:
        raise RefusedError(f'No player has the id or name "{who}"; see posse admin players.')
    return found[0]


def find_named(players: Players, who: str) -> PlayerId:
    """As `find`, but not a stranger at the door, or someone of whom only a ban is left."""
    if not players.exists(player := find(players, who)):
        raise RefusedError(f"{player} is not a player here; see posse admin players.")
    return player


def called(players: Players, player: PlayerId) -> str:
    name = profile_of(players, player).name
    return f"{name} ({player})" if name else player


def checked_line(text: str, what: str, longest: int) -> str:
    """Raises `RefusedError` unless it is one line that can be shown to players."""
    if len(text := text.strip()) > longest:
        raise RefusedError(f"{what} can have {longest} characters, and this has {len(text)}.")
    if has_control_character(text):
        raise RefusedError(f"{what} must be one line, with no control characters.")
    return text
