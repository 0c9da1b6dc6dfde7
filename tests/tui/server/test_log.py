import logging

from tui.server.log import NoRepeats


def test_a_warning_is_repeated_only_after_a_minute():
    log = NoRepeats()

    def passes(message, at, level=logging.WARNING):
        return log.filter(logging.makeLogRecord({"msg": message, "created": at, "levelno": level}))

    assert [passes("full", at) for at in (0, 1, 59, 60, 61)] == [True, False, False, True, False]
    assert passes("another", 61)
    assert [passes("Ada left", 61, logging.INFO) for _ in range(2)] == [True, True]
