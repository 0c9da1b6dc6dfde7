"""What every rulebook stands on: events, dice, decisions and the runner.

game         the runner, with `history` for its record and `playout` for whole games by bots
rules        what a rule is: a generator of events, throws and decisions
events       the events that every rulebook shares
decisions    what is asked and answered, with `standing` for standing orders
dice         dice from a key, with `luck` to compare them with their odds
game_rules   the interface of anything that the runner plays, and of a bot
rulebook     that interface for a rulebook's battles
campaign     that interface for a campaign, with `amending` for packs that change under it
reducing     a table from an event's class to what it does to the state
effects      a table from an effect's class to its rule
derived      cached properties, and quick copies of state that keep them
marks        tags, ranges and references, which say how data is written down
walking      walks through content, by those marks
spelling     messages for unknown names
forks        private copies of a game, for `strategist` to search and `review` to look back on
logistic     between a chance and the log of its odds
random_bot   the bot that plays any rulebook
"""
