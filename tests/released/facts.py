"""What a save comes to once it is read, in terms that no change to the engine should move."""

from saves.games import records


def facts_of(path):
    record = records.read(path)
    state = record.final_state()
    winners = record.rules.winners(state)
    facts = {
        "name": record.name,
        "events": len(record.events()),
        "winners": winners if winners is None else sorted(winners),
    }
    if record.is_campaign:
        return facts | {"battle_due": record.rules.battle_due(state)}
    board = {each.id: [*each.at, each.health] for each in record.rules.sightings(state, 0)}
    return facts | {"round": state.round, "board": board}
