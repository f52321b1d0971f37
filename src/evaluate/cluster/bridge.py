"""Hands weightsmith's tasks to a Dask cluster. It is embedded in the binary.

Arguments: the scheduler's address, and the version that workers must have. It reads tasks, a
line each up to a blank one, and writes the cluster's size and then a reply for each. Anything
that it cannot mend is a line on standard error and its end.
"""

import logging
import subprocess
import sys
import threading
import time
import uuid
from itertools import takewhile

try:
    from distributed import Client, Future, Worker, get_worker
except ImportError:
    sys.exit(f"{sys.executable} has no Dask; run `pip install distributed`")

SECONDS_TO_CONNECT = 10
SECONDS_FOR_FIRST_WORKER = 10
SECONDS_FOR_LOST_WORKERS = 60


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
    """Runs on a worker. Each of its threads keeps a player, so a user's program starts once."""
    worker = get_worker()
    players = vars(worker).setdefault("weightsmith_players", {})
    thread = threading.get_ident()
    owner, player = players.get(thread, (None, None))
    if owner != run or player.poll() is not None:
        if player:
            player.stdin.close()
        player = start_player(version, worker.address)
        players[thread] = run, player
    print(task, end="", file=player.stdin, flush=True)
    reply: str = player.stdout.readline()
    if not reply.endswith("\n"):
        raise LookupError(f"weightsmith on the worker {worker.address} ended with {player.wait()}")
    return reply


def release(run: str, dask_worker: Worker) -> None:
    """Runs on a worker. Ends this run's players, and the programs that they started."""
    for owner, player in list(vars(dask_worker).get("weightsmith_players", {}).values()):
        if owner == run:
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
        except TimeoutError:
            count_slots(client, SECONDS_FOR_LOST_WORKERS)


def main(address: str, version: str) -> None:
    logging.disable(logging.ERROR)
    try:
        client = Client(address, timeout=SECONDS_TO_CONNECT)
    except (OSError, ValueError) as error:
        sys.exit(f"cannot reach a scheduler ({error}); start one with `dask scheduler`")
    name = uuid.uuid4().hex
    count_slots(client, SECONDS_FOR_FIRST_WORKER)
    while first := sys.stdin.readline():
        tasks = [first, *takewhile(str.strip, sys.stdin)] if first.strip() else []
        futures = client.map(play, tasks, version=version, run=name, pure=False, retries=1)
        print(count_slots(client, SECONDS_FOR_LOST_WORKERS), flush=True)
        try:
            for future in futures:
                print(collect(client, future), end="", flush=True)
        except Exception as error:  # noqa: BLE001 (whatever a worker raises is for the user)
            sys.exit(str(error) or repr(error))
    client.run(release, name)


if __name__ == "__main__":
    main(*sys.argv[1:])
