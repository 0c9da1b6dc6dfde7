"""The Homestead campaign. The book only names its parts, so these rules are our own.

- `state`, `events`, `reducer`: a run, and the facts that change it.
- `ledger`, `roster`: pure questions about prices and people, shared by rules, screens and bots.
- `answers`, `decisions`: what is asked of players, and what is legal.
- `maps`, `road_decisions`, `road_tactics`: the same for a trail with lands.
- `draft`, `draft_tactics`: the offers that start a run. `deeds` counts what earns a nickname.
- `build`, `prerequisites`, `arms`: what a Posse holds, and what it could use. `credits` tallies
  what each piece did. `reward_decisions`, `reward_tactics`: a Reward's choice.
- `outlaw`, `outlaw_speech`: the Outlaw's sheet and whereabouts, and what they say.
- `rules`: the generators that play it.
- `battle_setup` makes a battle of a job, and `reports` tells the campaign how it went.
- `new_campaign` sets a run up, `amending` takes in changed packs, and `tactician` is the bot.
- `homestead`: all of it, as the kernel sees it.
"""
