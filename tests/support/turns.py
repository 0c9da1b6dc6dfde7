"""Stopping a battle at a turn, to look at it as a user's bot would."""

import pytest

from tui import api


class EnoughError(Exception):
    pass


def first_turn(wanted=lambda turn: True, **options):
    def bot(turn):
        if wanted(turn):
            raise EnoughError(turn)
        return turn.advice()

    with pytest.raises(EnoughError) as stopped:
        api.play(bot, **options)
    return stopped.value.args[0]
