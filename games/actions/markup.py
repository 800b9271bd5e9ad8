"""Markdown to safe HTML, within a time limit.

Some short inputs stall Python-Markdown for seconds, and counting characters does not find them.
So a child process renders, and is killed if it is too slow; the post is then shown as plain text.
"""

import json
import logging
import selectors
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from pathlib import Path

from django.utils.html import linebreaks

log = logging.getLogger(__name__)

SECONDS_PER_MESSAGE = 1.0
SECONDS_TO_START = 20.0
CHILD = Path(__file__).with_name("markdown_child.py")


class Renderer:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None

    def render(self, texts: Iterable[str]) -> dict[str, str]:
        rendered = {}
        left = SECONDS_PER_MESSAGE
        for text in set(texts):
            html = None
            with self._lock:
                if left > 0 and self._start():
                    started = time.monotonic()
                    html = self._ask(text, left)
                    left -= time.monotonic() - started
            rendered[text] = html or linebreaks(text, autoescape=True)
        return rendered

    def stop(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            child.communicate()

    def _start(self) -> bool:
        if self._child and self._child.poll() is None:
            return True
        self.stop()
        # -P keeps this folder off its path, and a session of its own keeps Ctrl-C away.
        self._child = subprocess.Popen(
            [sys.executable, "-P", CHILD],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        return self._ask(None, SECONDS_TO_START) is not None

    def _ask(self, text: str | None, seconds: float) -> str | None:
        child = self._child
        assert child and child.stdin and child.stdout  # noqa: PT018
        try:
            if text is not None:
                child.stdin.write(json.dumps(text).encode() + b"\n")
                child.stdin.flush()
            with selectors.DefaultSelector() as selector:
                selector.register(child.stdout, selectors.EVENT_READ)
                is_ready = selector.select(seconds)
            if is_ready:
                answer: str | None = json.loads(child.stdout.readline())
                return answer
        except (OSError, ValueError):
            pass
        log.warning("Markdown gave no answer in time, so a post is shown as plain text.")
        self.stop()
        return None


render = Renderer().render
