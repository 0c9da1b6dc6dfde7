"""The processor cores that this process may use. Only Linux says which they are."""

import os


def count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def keep_to(number: int) -> None:
    """Keep this thread, and those that it starts, on one of them. They are counted from 0."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [sorted(os.sched_getaffinity(0))[number]])
