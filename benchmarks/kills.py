"""Kills the server at random moments under load, and counts the moves lost or applied twice.

python -m benchmarks.kills [--kills 200] [--seed 1]
"""

import argparse
import json
import re
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from websockets.exceptions import WebSocketException

from tests.live import Server

TABLES = 8


@dataclass
class Tally:
    acknowledged: int = 0
    lost: int = 0
    doubled: int = 0


class Mover:
    """Sends numbered rulings, which no prompt guards, and retries the one cut off by a kill."""

    def __init__(self, gm):
        self.gm, self.acknowledged = gm, 0

    def move_until_killed(self):
        with suppress(OSError, WebSocketException), self.gm.socket() as socket:
            while True:
                id = f"move-{self.acknowledged}"
                move = {"id": id, "do": "rule", "actor": "", "key": "stakes", "stakes/stakes": id}
                socket.send(json.dumps(move))
                while (reply := json.loads(socket.recv())).get("ack") != id:
                    pass
                assert "error" not in reply, reply
                self.acknowledged += 1


def run(server, kills, rng):
    movers = [Mover(server.table("free")) for _ in range(TABLES)]
    with ThreadPoolExecutor(TABLES) as pool:
        for _ in range(kills):
            moving = [pool.submit(mover.move_until_killed) for mover in movers]
            time.sleep(rng.uniform(0.1, 0.6))
            server.kill()
            for each in moving:
                each.result()
            server.start()
    tally = Tally()
    for mover in movers:
        logged = Counter(re.findall(r"move-(\d+)", " ".join(mover.gm.log())))
        tally.acknowledged += mover.acknowledged
        tally.lost += sum(str(n) not in logged for n in range(mover.acknowledged))
        tally.doubled += sum(times > 1 for times in logged.values())
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        server = Server(Path(data))
        try:
            print(f"{options.kills} kills: {run(server, options.kills, Random(options.seed))}")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
