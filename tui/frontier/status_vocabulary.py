"""The effects and tests of statuses and counters, and `per`, in plain words."""

from engine.frontier.definitions.content import Content
from engine.frontier.definitions.counters import Count, Counter
from engine.frontier.definitions.scaling import LARGEST, Per
from engine.frontier.definitions.statuses import Clear, Inflict, Status
from tui.toolkit import text


def deed(content: Content, step: Inflict | Clear | Count, whom: str) -> str:
    if isinstance(step, Count):
        name = _counter(content, step.counter)
        name += f" on {whom}" if content.counter[step.counter].on == "figure" else ""
        if step.afresh:
            return f"set {name} to {max(0, step.by)}"
        return f"{'raise' if step.by > 0 else 'lower'} {name} by {abs(step.by)}"
    status = content.status[step.status] if step.status else None
    name = status.name if status else "every status"
    if step.amount and (status is None or status.most > 1):
        name = f"{text.counted(step.amount, 'stack')} of {name}"
    return f"inflict {name} on {whom}" if isinstance(step, Inflict) else f"clear {name} from {whom}"


def scale(content: Content, per: Per | None, target: str) -> str:
    """As in " for each stack of Burning on the target", to follow an effect."""
    if per is None:
        return ""
    whose = " on itself" if per.who == "self" else f" on {target}"
    if per.status:
        one, rest = "stack", f" of {content.status[per.status].name}{whose}"
    elif per.counter:
        whose = whose if content.counter[per.counter].on == "figure" else ""
        one, rest = "point", f" of {_counter(content, per.counter)}{whose}"
    else:
        one, rest = ("Wound", whose) if per.of == "wounds" else ("point", f" of Moxie{whose}")
    each = f"each {one}" if per.every == 1 else f"every {text.counted(per.every, one)}"
    limit = f" (counting {per.most} at most)" if per.most < LARGEST else ""
    return f" for {each}{rest}{limit}"


def state(test: Status | Counter) -> str:
    """What follows "is", as in "burning"."""
    if isinstance(test, Status):
        name = test.status.replace("_", " ") if test.status else "under a status"
        return name + (f" ({test.at_least} stacks or more)" if test.at_least > 1 else "")
    most = f"to {test.at_most}" if test.at_most < Counter(counter="").at_most else "or more"
    return f"at {test.counter.replace('_', ' ')} {test.at_least} {most}"


def _counter(content: Content, name: str) -> str:
    return content.counter[name].name or name.replace("_", " ")
