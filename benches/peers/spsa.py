"""Plain SPSA, as Fishtest and OpenBench run it, on a config from `weightsmith init uci`.

    python benches/peers/spsa.py glaurung.toml --games 20000 > spsa.json
    weightsmith match glaurung.toml spsa.json start --games 2000

`weightsmith worker` plays the games, so that only the optimizer differs from `weightsmith tune`.
"""

import argparse
import json
import math
import os
import random
import subprocess
import threading
import tomllib
from pathlib import Path
from typing import Any

# The customary constants: the last step as a share of the range, and the last rate.
LAST_STEP = 1 / 20
LAST_RATE = 0.002


class Spsa:
    def __init__(self, parameters: dict[str, Any], pairs: int) -> None:
        self.parameters, self.pairs, self.played = parameters, pairs, 0
        self.luck = random.Random(1)
        # A switch or a choice is tuned by its index, as those tools would have to.
        entries = parameters.values()
        self.bounds = [
            (0, len(own["choices"]) - 1) if "choices" in own else (own["min"], own["max"])
            for own in entries
        ]
        self.centre = [
            own["choices"].index(own["start"]) if "choices" in own else own["start"]
            for own in entries
        ]

    def moved(self, steps: list[float], by: float) -> list[float]:
        places = zip(self.centre, steps, self.bounds, strict=True)
        return [min(max(x + by * step, low), high) for x, step, (low, high) in places]

    def play(self, setup: dict[str, Any]) -> None:
        """Plays pairs until none is left. Several threads share the centre, as workers do."""
        pipe = subprocess.PIPE
        with subprocess.Popen(["weightsmith", "worker"], stdin=pipe, stdout=pipe) as worker:
            assert worker.stdin and worker.stdout
            while self.played < self.pairs:
                self.played += 1
                width = (self.pairs / self.played) ** 0.101
                decay = (1.1 * self.pairs / (0.1 * self.pairs + self.played)) ** 0.602
                signs = (self.luck.choice([-1, 1]) * (high - low) for low, high in self.bounds)
                steps = [LAST_STEP * sign for sign in signs]
                plus, minus = (
                    [math.floor(x + self.luck.random()) for x in self.moved(steps, side * width)]
                    for side in (1, -1)
                )
                job = {"weights": plus, "opponent": minus, "seeds": [self.luck.getrandbits(53)]}
                worker.stdin.write(json.dumps({"setup": setup, "work": [job]}).encode() + b"\n")
                worker.stdin.flush()
                score = json.loads(worker.stdout.readline())["played"]["items"][0]["score"]
                self.centre = self.moved(steps, LAST_RATE * decay / width * 4 * (score - 0.5))

    def answer(self) -> dict[str, Any]:
        tuned = zip(self.parameters.items(), map(round, self.centre), strict=True)
        return {name: own["choices"][x] if "choices" in own else x for (name, own), x in tuned}


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("config", type=Path)
    parser.add_argument("--games", type=int, default=20_000)
    options = parser.parse_args()
    config = tomllib.loads(options.config.read_text())
    folder = options.config.resolve().parent / config["objective"].get("folder", ".")
    settings = config["objective"] | config["chess"] | {"folder": str(folder)}
    game = {"table": "chess", "settings": settings, "parameters": config["parameters"]}
    spsa = Spsa(config["parameters"], options.games // 2)
    threads = [
        threading.Thread(target=spsa.play, args=[{"episodes": game}])
        for _ in range(os.cpu_count() or 1)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    print(json.dumps({"weights": spsa.answer()}, indent=2))


if __name__ == "__main__":
    main()
