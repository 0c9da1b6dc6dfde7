"""The tactician: a computer player that gives everything a worth, and takes the best.

Each module leans only on those listed above it.

    weights    the numbers that say what it cares about
    errands    what each kind of goal asks for; add a goal here
    mission    who runs which errand, and how hard it pulls
    forecast   the engine's odds, as floats
    appraisal  what Wounds, strikes and Blasts are worth
    boons      what boosts and traits are worth
    effects    what each kind of effect is worth; add an effect here
    auras      the ground near a figure that helps or harms
    dossier    which attacks a Hostile's Orders come to
    danger     what it costs to end an activation on a cell
    gunplay    a Pioneer's attacks
    deeds      those, and everything else that it can do where it stands
    spots      the few cells that are worth a closer look
    walks      the ways to those cells
    plans      its best mix of walk and deeds
    offers     the out-of-turn questions
    camp       deploying, daring and mending
    tactician  the bot itself
"""
