"""Sets up a checkout in .venv, then runs hacktable or its tests. Needs only Python.

python3 run.py serve --lan     any hacktable command
python3 run.py test            all tests; further arguments go to pytest
"""

import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def install(name, *arguments):
    """Installs once for each state of the files that say what to install."""
    stamp = VENV / f"installed-{name}"
    wanted = b"".join((ROOT / file).read_bytes() for file in ("pyproject.toml", "constraints.txt"))
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up {VENV}. This happens once, and takes about a minute.", flush=True)
    if not any(VENV.glob("installed-*")):
        venv.create(VENV, with_pip=True)
    subprocess.check_call([PYTHON, "-m", "pip", "install", "--quiet", *arguments], cwd=ROOT)
    stamp.write_bytes(wanted)


def find_chromium():
    """The system's, or the one that $CHROMIUM names. None leaves it to Playwright's own."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


def install_chromium():
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.check_call(["apt-get", "update", "-qq"])
        subprocess.check_call(["apt-get", "install", "-y", "-qq", "chromium"])
    else:
        subprocess.check_call([PYTHON, "-m", "playwright", "install", "chromium"])


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is what meets an older Python)
        sys.exit("hacktable needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        install("tests", "--constraint", "constraints.txt", "--editable", ".[dev]")
        if not find_chromium():
            install_chromium()
        os.chdir(ROOT)
        command = ["pytest", "--numprocesses", "auto", *arguments[1:]]
    else:
        install("hacktable", "--editable", ".")
        command = ["hacktable", *(arguments or ["serve"])]
    command = [str(PYTHON), "-m", *command]
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the command to handle
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as error:
        sys.exit(f"Setting up failed at: {' '.join(map(str, error.cmd))}")
