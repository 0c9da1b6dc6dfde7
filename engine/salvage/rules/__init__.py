"""The rules, each a generator. A module calls only those that are listed after it.

turn              setting up, initiative, the phases and the end
commanding        a crew's orders
creatures         what uncontrolled creatures do
powers            activating a power, and using gear
scenario_effects  a scenario's special rules, and the effects that only they need
effects           what powers and gear do
activation        beginning and ending one
moving            moves, and what interrupts them
fighting          melee
shooting          shots, grenades and flame
loot              unlocking, picking up and securing it
shoving           moves that are forced, and what the ground does
harm              damage, conditions and rewards
asking            dice, rerolls and questions
"""
