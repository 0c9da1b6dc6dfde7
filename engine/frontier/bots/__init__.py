"""The tactician: a computer player that gives everything a worth, and takes the best.

Each module leans only on those listed above it.

    weights    every number that says what it cares about
    errands    what each kind of goal asks for, and who goes where
    appraisal  what Wounds, strikes and each kind of effect are worth
    dossier    which attacks a Hostile's Orders come to
    danger     what it costs to end an activation on a cell
    deeds      what a Pioneer can do from where it stands
    spots      the few cells worth a closer look
    plans      a Pioneer's best mix of moves and deeds
    offers     the out-of-turn questions
    camp       deploying, daring and mending
    tactician  the bot itself
"""
