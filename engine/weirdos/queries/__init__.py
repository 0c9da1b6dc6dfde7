"""What the rules, the screen and the bots all need to know. Nothing here changes a battle.

ground   terrain, contact, sight and cover
moves    where a figure can go, or be sent
dice     pairs of dice that change type, and their chances
tables   Under Fire, Under Attack, and how conditions pile up
attacks  the dice and odds of shots, blows and blasts
uses     whom a power, an item or a trait can be used on, and at what odds
threats  where a figure can move and strike next
scoring  how each side stands in the scenario
"""
