"""Noughts and crosses as an outside objective: each side plays its best-scoring cell."""

import json
import random
import sys

LINES = [
    (0, 1, 2),
    (3, 4, 5),
    (6, 7, 8),
    (0, 3, 6),
    (1, 4, 7),
    (2, 5, 8),
    (0, 4, 8),
    (2, 4, 6),
]


def value(board: list[int], cell: int, side: int, weights: dict[str, float]) -> float:
    """What `side`, which is 1 or -1, thinks of playing `cell`."""
    sums = [side * sum(board[c] for c in line) for line in LINES if cell in line]
    return (
        weights["win"] * (2 in sums)
        + weights["block"] * (-2 in sums)
        + weights["lines"] * len(sums) / 4
    )


def play(seats: list[dict[str, float]], seed: int) -> float:
    """The first seat's score."""
    luck = random.Random(seed)
    board = [0] * 9
    for turn in range(9):
        side, weights = (1, -1)[turn % 2], seats[turn % 2]
        free = [cell for cell in range(9) if not board[cell]]
        best = max(free, key=lambda c: value(board, c, side, weights) + luck.random())
        board[best] = side
        if any(sum(board[c] for c in line) == 3 * side for line in LINES):
            return (1 + side) / 2
    return 0.5


for request in sys.stdin:
    job = json.loads(request)
    if job["seat"] == 0:
        score = play([job["weights"], job["opponent"]], job["seed"])
    else:
        score = 1 - play([job["opponent"], job["weights"]], job["seed"])
    print(json.dumps({"id": job["id"], "score": score}), flush=True)
