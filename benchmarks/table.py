"""The table under load.

python -m benchmarks.table peer [--modules DIR]   beside boardgame.io, 50 tables of 4 clients
python -m benchmarks.table crowd                  500 tables of 5 clients, a move every 5 s
python -m benchmarks.table long                   one table after 10,000 moves

DIR is where `npm install boardgame.io@0.50.2 node-persist` was run. Without it, ours runs alone.
Exits 1 if a target is missed.
"""

import argparse
import asyncio
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import uvloop

from benchmarks import load
from benchmarks.forecast import missed, report
from tests.live import Server

WARM_UP, SECONDS = 1, 8
PEER = Path(__file__).with_name("boardgame_peer.cjs")


@contextmanager
def serving():
    with tempfile.TemporaryDirectory() as data:
        server = Server(Path(data))
        try:
            yield server, server.shelve(load.scenario())
        finally:
            server.stop()


def spread(latencies):
    cuts = statistics.quantiles(latencies, n=100)
    return f"median {1000 * cuts[49]:.1f} ms, p99 {1000 * cuts[98]:.1f} ms"


async def play(tables, seconds, every=0.0):
    """Each table keeps one move in flight or, given `every`, makes one that often."""
    start, latencies = time.perf_counter() + WARM_UP, []

    async def keep_moving(table):
        due = time.perf_counter() + random.uniform(0, every)
        while (now := time.perf_counter()) < start + seconds:
            if every:
                await asyncio.sleep(due - now)
                due += every
            latency = await table.move()
            if start < time.perf_counter() <= start + seconds:
                latencies.append(latency)

    await asyncio.gather(*map(keep_moving, tables))
    return latencies


async def opened(tables):
    for table in tables:
        await table.open()
    return tables


def boardgame(store, modules):
    environment = os.environ | {
        "NODE_PATH": str(modules / "node_modules"),
        "NODE_ENV": "production",
    }
    with tempfile.TemporaryDirectory() as data:
        server = subprocess.Popen(
            ["node", PEER, "serve", store, data], env=environment, stdout=subprocess.PIPE, text=True
        )
        try:
            port = server.stdout.readline().strip()
            return json.loads(
                subprocess.check_output(["node", PEER, "load", port], env=environment)
            )
        finally:
            server.kill()
            server.wait()


def peer(options):
    with serving() as (server, source):
        tables = [load.Table(server, source) for _ in range(50)]

        process = psutil.Process(server.process.pid)

        async def run():
            playing = asyncio.create_task(play(await opened(tables), SECONDS))
            await asyncio.sleep(WARM_UP)
            before = sum(process.cpu_times()[:2])
            return await playing, sum(process.cpu_times()[:2]) - before

        ours, cpu = uvloop.run(run())
    cost = f"{1000 * cpu / len(ours):.2f} ms of CPU a move"
    print(f"hacktable, synced: {len(ours) / SECONDS:.0f} moves/s, {spread(ours)}, {cost}")
    for store in ("flatfile", "memory") if options.modules else ():
        theirs = boardgame(store, options.modules)
        rate, ratio = len(theirs) / SECONDS, len(ours) / len(theirs)
        figure = f"{rate:.0f} moves/s, {spread(theirs)}; ours is {ratio:.2f} times"
        target = ("2 times", ratio >= 2) if store == "flatfile" else ()
        report(f"boardgame.io, {store}", figure, *target)


def crowd(options):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))
    with serving() as (server, source):
        tables = [load.Table(server, source, screen=True) for _ in range(options.tables)]
        process, waits = psutil.Process(server.process.pid), {"chances": [], "rulings?quick": []}

        async def run():
            asking = [
                asyncio.create_task(table.pages[3].keep_asking(table.gm.link + path, waits[path]))
                for table in await opened(tables)
                for path in waits
            ]
            latencies = await play(tables, options.seconds, every=options.every)
            for task in asking:
                assert task.cancel(), task.exception()
            return latencies, sum(p.memory_info().rss for p in (process, *process.children()))

        latencies, rss = uvloop.run(run())
    print(f"{len(latencies) / options.seconds:.0f} moves/s, {spread(latencies)}, {rss >> 20} MB")
    for path, times in waits.items():
        print(f"The GMs' {path}: {len(times)} answers, {spread(times)}")


def long(options):
    async def moves(table, number):
        await table.open()
        latencies = [await table.move() for _ in range(number)]
        await table.close()
        return latencies

    def opening(table):
        """Nothing holds the table between requests, so each one loads it from the disk."""
        start = time.perf_counter()
        table.gm.get()
        return time.perf_counter() - start

    with serving() as (server, source):
        new, old = load.Table(server, source), load.Table(server, source)
        uvloop.run(moves(old, 10_000))
        server.restart()
        for name, table in (("new", new), ("10,000 moves", old)):
            moved = uvloop.run(moves(table, 200))
            server.restart()  # or the closed sockets keep the table in memory until a collection
            opened = [opening(table) for _ in range(100)]
            print(f"{name}: opens in {spread(opened)}; moves in {spread(moved)}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("benchmark", choices=["peer", "crowd", "long"])
    parser.add_argument("--modules", type=Path)
    parser.add_argument("--tables", type=int, default=500, help="how many are in the crowd")
    parser.add_argument("--seconds", type=int, default=60, help="how long the crowd plays")
    parser.add_argument("--every", type=float, default=5, help="seconds between a table's moves")
    options = parser.parse_args()
    {"peer": peer, "crowd": crowd, "long": long}[options.benchmark](options)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
