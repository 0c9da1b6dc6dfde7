"""Letting one module take this system for another. What that system would do is up to the test."""

import sys


class _Sys:
    def __init__(self, platform):
        self.platform = platform

    def __getattr__(self, name):
        return getattr(sys, name)


def pretend(monkeypatch, module, platform):
    """The real `sys` is left alone, or libraries would reach for calls that are not here."""
    monkeypatch.setattr(f"{module}.sys", _Sys(platform))
