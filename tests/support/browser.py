"""Headless Chromium, driven over its debugging pipe, so that no port is opened."""

import fcntl
import json
import os
import select
import signal
from contextlib import contextmanager
from itertools import count

_PATIENCE_SECONDS = 60
_FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe"),
)
_READS_FROM, _WRITES_TO = 3, 4
DESKTOP, PHONE = (1280, 800), (390, 760)


@contextmanager
def chromium(program, profile):
    # Chromium refuses to run as root with its sandbox on.
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    (its_input, sending), (receiving, its_output) = os.pipe(), os.pipe()
    # Copies above the two numbers that it expects, so that placing one cannot close the other.
    ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 5) for end in (its_input, its_output)]
    pid = os.posix_spawn(
        program,
        [program, *_FLAGS, *as_root, f"--user-data-dir={profile}"],
        os.environ,
        file_actions=[
            (os.POSIX_SPAWN_DUP2, ends[0], _READS_FROM),
            (os.POSIX_SPAWN_DUP2, ends[1], _WRITES_TO),
            *((os.POSIX_SPAWN_OPEN, each, os.devnull, os.O_WRONLY, 0) for each in (1, 2)),
        ],
        setpgroup=0,
    )
    for end in (its_input, its_output, *ends):
        os.close(end)
    try:
        yield Browser(sending, receiving)
    finally:
        os.killpg(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
        os.close(sending), os.close(receiving)


class Browser:
    def __init__(self, sending, receiving):
        self._sending, self._receiving, self._unread = sending, receiving, b""
        self._ids, self._session, self._events = count(1), {}, []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def call(self, method, **params):
        request = {"id": next(self._ids), "method": method, "params": params, **self._session}
        os.write(self._sending, json.dumps(request).encode() + b"\0")
        while (message := self._receive()).get("id") != request["id"]:
            pass
        assert "error" not in message, message
        return message["result"]

    def _receive(self):
        while b"\0" not in self._unread:
            assert select.select([self._receiving], [], [], _PATIENCE_SECONDS)[0], "no answer"
            more = os.read(self._receiving, 1 << 16)
            assert more, "the browser has gone"
            self._unread += more
        message, _, self._unread = self._unread.partition(b"\0")
        self._events.append(found := json.loads(message))
        return found

    def _heard(self, *methods):
        return [each["params"] for each in self._events if each.get("method") in methods]

    def open(self, url, size=DESKTOP):
        (width, height), touch = size, size != DESKTOP
        screen = {"width": width, "height": height, "deviceScaleFactor": 1 + touch}
        self.call("Emulation.setDeviceMetricsOverride", **screen, mobile=touch)
        self.call("Emulation.setTouchEmulationEnabled", enabled=touch)
        for each in ("about:blank", url):
            self._events.clear()
            self.call("Page.navigate", url=each)
            while not self._heard("Page.loadEventFired"):
                self._receive()
        return self.wait_for("!document.getElementById('page').hidden")

    @property
    def complaints(self):
        """Uncaught errors, and whatever the page's policy blocked."""
        return self._heard("Runtime.exceptionThrown", "Log.entryAdded")

    @property
    def requests(self):
        return [each["request"]["url"] for each in self._heard("Network.requestWillBeSent")]

    def value(self, expression):
        answer = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def wait_for(self, condition):
        self.value(f"new Promise((done) => setInterval(() => ({condition}) && done(), 10))")
        return self

    def rows(self, selector):
        children = f"[...document.querySelector({selector!r}).children]"
        return self.value(f"{children}.map((each) => each.textContent)")

    def text(self, selector):
        return self.value(f"document.querySelector({selector!r}).textContent")

    def press(self, *keys):
        for key in keys:
            for kind in ("keyDown", "keyUp"):
                self.call("Input.dispatchKeyEvent", type=kind, key=key)
        return self

    def touch(self, selector, *across):
        """Tap an element, or drag through some shares of its width."""
        found = f"document.querySelector({selector!r})"
        self.value(f"{found}.scrollIntoView({{block: 'center'}})")
        box = self.value(f"{found}.getBoundingClientRect().toJSON()")
        for number, share in enumerate(across or [0.5]):
            point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
            kind = "touchMove" if number else "touchStart"
            self.call("Input.dispatchTouchEvent", type=kind, touchPoints=[point])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        return self
