"""The server's log."""

import atexit
import logging
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue

_SECONDS_BETWEEN_REPEATS = 60


class NoRepeats(logging.Filter):
    """Passes each warning once a minute, since what fails is often tried again every second."""

    def __init__(self) -> None:
        super().__init__()
        self._due: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING:
            return True
        now, message = record.created, record.getMessage()
        self._due = {each: due for each, due in self._due.items() if due > now}
        if message in self._due:
            return False
        self._due[message] = now + _SECONDS_BETWEEN_REPEATS
        return True


def start() -> None:
    """Log to standard error, from a thread of its own, since that may be a slow disk."""
    entries, stream = SimpleQueue[logging.LogRecord](), logging.StreamHandler()
    stream.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    stream.addFilter(NoRepeats())
    writer = QueueListener(entries, stream)
    logging.getLogger().addHandler(QueueHandler(entries))
    logging.getLogger("posse").setLevel(logging.INFO)
    writer.start()
    atexit.register(writer.stop)
