"""Hands weightsmith's tasks to a Dask cluster. It is embedded in the binary.

Arguments: the scheduler's address, and the version that workers must have. It reads tasks, a
line each up to a blank one, and writes the cluster's size and then a reply for each. Anything
that it cannot mend is a line on standard error and its end. The end of its input ends the run's
games on the workers.
"""

import contextlib
import logging
import os
import queue
import subprocess
import sys
import threading
import time
import uuid
from itertools import takewhile
from typing import NoReturn

try:
    from distributed import Client, Future, Worker, get_worker
    from distributed import TimeoutError as ResultIsLate  # Before Python 3.11, not the built-in.
except ImportError:
    sys.exit(f"{sys.executable} has no Dask; run `pip install distributed`")

SECONDS_TO_CONNECT = 10
SECONDS_FOR_FIRST_WORKER = 10
SECONDS_FOR_LOST_WORKERS = 60
SECONDS_BETWEEN_HEARTBEATS = 0.2
TLS_CURE = (
    "name its certificates in DASK_DISTRIBUTED__COMM__TLS__CA_FILE, "
    "DASK_DISTRIBUTED__COMM__TLS__CLIENT__CERT and DASK_DISTRIBUTED__COMM__TLS__CLIENT__KEY"
)


def start_player(version: str, address: str) -> "subprocess.Popen[str]":
    """Runs on a worker."""
    cure = f"install weightsmith {version} there, on the PATH of `dask worker`"
    try:
        found = subprocess.run(["weightsmith", "--version"], capture_output=True, check=False)
    except OSError:
        raise LookupError(f"the worker {address} has no weightsmith; {cure}") from None
    name = found.stdout.decode(errors="replace").strip()
    if name != f"weightsmith {version}":
        raise LookupError(f"the worker {address} has another version, `{name}`; {cure}")
    pipe = subprocess.PIPE
    return subprocess.Popen(["weightsmith", "worker"], stdin=pipe, stdout=pipe, encoding="utf-8")


def play(task: str, version: str, run: str) -> str:
    """Runs on a worker. A run keeps a player for each thread, so a user's program starts once."""
    worker = get_worker()
    runs = vars(worker).setdefault("weightsmith_runs", {})
    players = runs.setdefault(run, {})
    if players is None:
        raise LookupError("the run has ended")
    thread = threading.get_ident()
    if thread not in players or players[thread].poll() is not None:
        players[thread] = start_player(version, worker.address)
    player = players[thread]
    if runs[run] is None:
        player.stdin.close()
    print(task, end="", file=player.stdin, flush=True)
    reply: str = player.stdout.readline()
    if not reply.endswith("\n"):
        raise LookupError(f"weightsmith on the worker {worker.address} ended with {player.wait()}")
    return reply


def release(run: str, dask_worker: Worker) -> None:
    """Runs on a worker. Ends this run's players, with their games and programs."""
    runs = vars(dask_worker).setdefault("weightsmith_runs", {})
    players, runs[run] = runs.get(run) or {}, None
    for player in list(players.values()):
        player.stdin.close()


def count_slots(client: Client, patience: float) -> int:
    """The cluster's threads, once it has any."""
    deadline = time.monotonic() + patience
    while not (slots := sum(client.nthreads().values())):
        if time.monotonic() > deadline:
            sys.exit(f"the cluster has no workers; start one with `dask worker {sys.argv[1]}`")
        time.sleep(0.2)
    return int(slots)


def collect(client: Client, future: "Future[str]") -> str:
    """Dask moves a lost worker's tasks to the others, but would wait for ever with none left."""
    while True:
        try:
            return future.result(timeout=5)
        except ResultIsLate:
            count_slots(client, SECONDS_FOR_LOST_WORKERS)


def connect(address: str) -> Client:
    try:
        return Client(address, timeout=SECONDS_TO_CONNECT)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        if address.startswith("tls:"):
            sys.exit(f"cannot reach a scheduler over TLS; start one, and {TLS_CURE}")
        sys.exit(f"cannot reach a scheduler ({error}); start one with `dask scheduler`")


class Link:
    """The lines to and from weightsmith. Threads keep both going whatever the cluster does."""

    def __init__(self) -> None:
        self.run = uuid.uuid4().hex
        self.client: Client | None = None
        self.lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        self.writing = threading.Lock()
        for duty in (self.listen, self.beat):
            threading.Thread(target=duty, daemon=True).start()

    def say(self, line: str) -> None:
        with self.writing, contextlib.suppress(OSError):
            print(line.rstrip("\n"), flush=True)

    def beat(self) -> None:
        while True:
            time.sleep(SECONDS_BETWEEN_HEARTBEATS)
            self.say(".")

    def listen(self) -> None:
        for line in sys.stdin:
            self.lines.put(line)
        self.leave(0)

    def leave(self, status: int) -> NoReturn:
        with contextlib.suppress(Exception):
            if self.client and self.client.status == "running":
                self.client.run(release, self.run)
        os._exit(status)


def serve(link: Link, address: str, version: str) -> None:
    client = link.client = connect(address)
    count_slots(client, SECONDS_FOR_FIRST_WORKER)
    while True:
        tasks = list(takewhile(str.strip, iter(link.lines.get, None)))
        futures = client.map(play, tasks, version=version, run=link.run, pure=False, retries=1)
        link.say(str(count_slots(client, SECONDS_FOR_LOST_WORKERS)))
        for future in futures:
            link.say(collect(client, future))


def main(address: str, version: str) -> None:
    logging.disable(logging.ERROR)
    link = Link()
    try:
        serve(link, address, version)
    except (Exception, SystemExit) as error:  # noqa: BLE001 (whatever is raised is for the user)
        print(str(error) or repr(error), file=sys.stderr, flush=True)
    link.leave(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
