"""Standing in for a sync tool."""

from contextlib import closing

from saves.games.session import Session


def play_on_elsewhere(path, folder, answers=3):
    """Gives the bytes that arrive, and the state that they hold."""
    copy = folder / "elsewhere.toml"
    copy.write_bytes(path.read_bytes())
    with closing(Session(copy)) as session:
        for _ in range(answers):
            session.answer(0, session.advice("tactician", 0))
    copy.replace(path)
    return path.read_bytes(), session.game.state
