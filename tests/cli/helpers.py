"""Running the real command: through pipes, or in a pseudo-terminal that is read as a screen."""

import json
import os
import subprocess
import sys
import time

import pytest

COMMAND = [sys.executable, "-m", "hacktable"]
PATIENCE = 60
_STYLING = ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "TTY_COMPATIBLE", "PYTHONIOENCODING")


def environment(**extra):
    plain = {name: value for name, value in os.environ.items() if name not in _STYLING}
    return plain | {"TERM": "xterm-256color"} | extra


def run(*words, typed="", **env):
    return subprocess.run(
        [*COMMAND, *map(str, words)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=environment(**env),
        timeout=PATIENCE,
    )


def run_json(*words, **options):
    result = run(*words, "--json", **options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


class Terminal:
    """A command in an 80 by 24 terminal."""

    def __init__(self, *words, **env):
        if sys.platform == "win32":
            pytest.skip("Windows has no pseudo-terminals of this kind.")
        import pexpect
        import pyte

        self.screen = pyte.Screen(80, 24)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self._pexpect = pexpect
        program, *rest = [*COMMAND, *map(str, words)]
        self._child = pexpect.spawn(program, rest, env=environment(**env), dimensions=(24, 80))
        self._child.delaybeforesend = None
        self.ended = False
        self._until(self._wants_a_key)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._child.close(force=True)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    @property
    def status(self):
        return self._child.wait()

    def press(self, keys):
        """Presses each key, and waits until the program has answered it."""
        for key in keys:
            self._send(key, self._wants_a_key)
        return self.text

    def press_for_a_line(self, key):
        return self._send(key, lambda: self.screen.display[self.screen.cursor.y].strip() == ">")

    def type_line(self, line):
        return self._send(f"{line}\r", self._wants_a_key)

    def _send(self, keys, ready):
        seen = len(self.raw)
        self._child.send(keys)
        self._until(lambda: len(self.raw) > seen and ready())
        return self.text

    def _wants_a_key(self):
        return not self._child.getecho()

    def _until(self, ready):
        deadline, was_ready = time.monotonic() + PATIENCE, False
        while time.monotonic() < deadline:
            try:
                data = self._child.read_nonblocking(65536, timeout=0.005)
            except self._pexpect.TIMEOUT:
                # Twice, so that whatever was written before it became ready has been read.
                if was_ready:
                    return
                was_ready = ready()
            except self._pexpect.EOF:
                self.ended = True
                return
            else:
                self.raw, was_ready = self.raw + data, False
                self._stream.feed(data)
        pytest.fail(f"The terminal stayed like this:\n{self.text}")
