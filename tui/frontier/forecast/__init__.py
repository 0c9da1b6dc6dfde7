"""The forecast, as a player sees and hears it.

- `forecaster`: what the battle page asks, answered from the engine's forecasts.
- `chances`: chances in words, with estimates marked.
- `consequences`: what follows a plan, and how it changes the danger.
- `dazed`: what a Hostile will still do without its Order.
- `paths`: Hostiles' paths, targets and templates on the board.
- `shading`: the ground, by its danger to one Pioneer.
"""
