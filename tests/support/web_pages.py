"""Reading the replay out of a web page, with no browser."""

import gzip
import json
import re
from base64 import b64decode


class WebPage:
    def __init__(self, markup):
        (packed,) = re.findall(rb'<script id="replay"[^>]*>([^<]*)<', markup)
        self.data = json.loads(gzip.decompress(b64decode(packed)))
        self.frames, self.game = self.data["frames"], self.data["games"]["0"]

    def rows(self, numbers):
        return ["".join(self.data["lines"][each][1::2]) for each in numbers]

    @property
    def text(self):
        """Every line of every frame."""
        return "\n".join(self.rows(range(len(self.data["lines"]))))

    @property
    def steps(self):
        """The frames that end a step."""
        return [each for each in self.frames if "action" in each["grains"]]
