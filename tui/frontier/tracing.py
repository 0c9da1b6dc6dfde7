"""The words for what came of each trigger, in `posse mod try --trace`."""

from collections.abc import Mapping

from engine.frontier.rules.tracing import CameUp, Failed, Outcome, Unpaid
from tui.frontier import vocabulary, words

_OUTCOMES: Mapping[Outcome, str] = {
    "fired": "fired.",
    "declined": "did not fire, as its player declined.",
    "stunned": "did not fire, as a Stunned figure cannot choose to use it.",
    "too_deep": "did not fire, as too many effects have set each other off.",
    "in_reply": "did not fire, as nothing done in a reply sets off another.",
    "no_reroll": "did not fire, as there are no dice that it may throw again.",
    "no_face": "did not fire, as no die shows one of its faces.",
    "no_rise": "did not fire, as a figure rises only once, and never from a void.",
    "unready": "did not fire, as it was not ready.",
}


def worded(fact: object) -> str:
    assert isinstance(fact, CameUp)
    battle, ability = fact.battle, fact.battle.content.ability[fact.ability]
    cast = (("self", fact.me), ("target", fact.target))
    who = "".join(f", {part} {words.name(battle, each).text}" for part, each in cast if each)
    return f"{ability.name or fact.ability} ({ability.when}{who}) {_outcome(fact.outcome)}"


def _outcome(outcome: Outcome | Unpaid | Failed) -> str:
    match outcome:
        case Unpaid():
            return f"did not fire: {outcome.reason}"
        case Failed():
            where = 'came to an "if", where' if outcome.inner else "did not fire:"
            wanted = vocabulary.condition(outcome.condition)
            return f"{where} condition {outcome.place + 1} failed, which is that {wanted}."
    return _OUTCOMES[outcome]
