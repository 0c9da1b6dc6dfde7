"""The tactician: a computer player that gives everything a worth, and takes the best.

Each module imports only those listed above it.

    weights        the numbers that say what it cares about
    styles         how much it weighs before it answers
    assignments    what each kind of goal asks for; add a goal here
    mission        who has which assignment, and how hard it pulls
    expected_harm  the engine's odds, as floats
    prices         what Wounds, strikes and Blasts are worth
    boons          what boosts and traits are worth
    effects        what each kind of effect is worth; add an effect here
    forking        what an ability is worth, tried on forks if its effects do not say
    shoving        pushes, swaps and abilities aimed at a cell, and where to push from
    auras          the ground near a figure that helps or harms
    threats        which attacks a Hostile's Orders come to
    danger         what it costs to end an activation on a cell
    gunplay        a Pioneer's attacks
    appraisal      one given attack, for the screen's suggestions
    deeds          its attacks, and everything else that it can do where it stands
    spots          the few cells that are worth a closer look
    walks          the ways to those cells
    plans          its best mix of walk and deeds
    offers         the out-of-turn questions
    camp           deploying and mending
    daring         whether to dare
    bot            the bot itself
"""
