"""What the rules, the screen and the bots all need to know. Nothing here changes a battle.

ground      rooms, woods and structures, and the steps that each gait allows
sight       who can see what, and cover
checks      dice, markers, tasks, Recovery and the Wound roll
moves       how far a figure goes, and by what way
vaults      jumps and climbs
shots       ranges, and the odds of a shot
blasts      guns that are aimed at a cell
watches     what Overwatch could do
fights      who is in a Close Combat, and its odds
threats     where a figure can move and strike next
activation  whose card it is, and what it does for them
uses        when an ability can be used, and on whom
jobs        what can be done to terrain and props, and for other figures
"""
