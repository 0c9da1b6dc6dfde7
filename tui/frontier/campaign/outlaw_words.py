"""What is known of the Outlaw before a fight."""

from collections.abc import Iterator

from engine.frontier.campaign import ledger, outlaw
from engine.frontier.campaign.state import Campaign, Job
from tui.toolkit import text
from tui.toolkit.text import Line, Span, line


def terms(run: Campaign, job: Job) -> Line:
    """The bounty, and whether they will be met on a job."""
    bounty, chance = f"{ledger.bounty(run)} Coin bounty", outlaw.chance_to_join(run, job)
    if outlaw.is_showdown(run, job):
        return line(f"{bounty}. Waits at this stop, and will not run.")
    if job.finale:
        return line("Will be there, and will not run.")
    if outlaw.is_hunted(run) and not chance:
        return line(f"{bounty}. Win the Showdown, or meet at the Homestead.")
    runs = " Will run if beaten." if chance and outlaw.will_run(run, job) else ""
    return line(f"{bounty}, ", text.chance(chance), f" to invade.{runs}")


def kept(run: Campaign) -> Iterator[Line]:
    """Each Talent or quirk that they still have, and what it does now."""
    for each in outlaw.kept(run):
        yield line(Span(f"Kept {each.name}: ", "warning"), each.text)
