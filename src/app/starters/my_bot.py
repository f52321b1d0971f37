"""A Snake bot for weightsmith to tune. Keep main(), and put your own game in play()."""

import json
import random
import sys

SIZE = 6
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
CELLS = [(x, y) for x in range(SIZE) for y in range(SIZE)]

Cell = tuple[int, int]


def exits(cell: Cell, blocked: set[Cell]) -> list[Cell]:
    """The free cells beside this one."""
    beside = [(cell[0] + dx, cell[1] + dy) for dx, dy in STEPS]
    return [(x, y) for x, y in beside if 0 <= x < SIZE and 0 <= y < SIZE and (x, y) not in blocked]


def room(start: Cell, blocked: set[Cell]) -> int:
    """How many cells can be reached from here."""
    seen, reached = blocked | {start}, [start]
    for cell in reached:
        found = exits(cell, seen)
        seen.update(found)
        reached += found
    return len(reached)


def value(move: Cell, snake: list[Cell], apple: Cell, weights: dict[str, float]) -> float:
    """The heuristic: a weighted sum of the move's features."""
    body = set(snake[:-1])
    features = {
        "distance": abs(move[0] - apple[0]) + abs(move[1] - apple[1]),
        "room": room(move, body),
        "exits": len(exits(move, body)),
        "straight": move[0] == snake[1][0] or move[1] == snake[1][1],
    }
    return sum(weights[name] * feature for name, feature in features.items())


def play(weights: dict[str, float], seed: int) -> float:
    """The apples eaten before the snake is trapped or starves."""
    luck = random.Random(seed)  # All luck comes from the seed, so candidates meet the same games.
    snake = [(1, 0), (0, 0)]
    while len(snake) < len(CELLS):
        apple = luck.choice([cell for cell in CELLS if cell not in snake])
        for _ in CELLS:
            moves = exits(snake[0], {snake[1], *snake[:-1]})
            if not moves:
                break
            values = [value(move, snake, apple, weights) for move in moves]
            snake.insert(0, moves[values.index(max(values))])
            if snake[0] == apple:
                break
            snake.pop()
        if snake[0] != apple:
            break
    return len(snake) - 2


def main() -> None:
    """Answers each request with one line. Anything else must go to standard error."""
    for line in sys.stdin:
        request = json.loads(line)
        score = play(request["weights"], request["seed"])
        print(json.dumps({"id": request["id"], "score": score}), flush=True)


if __name__ == "__main__":
    main()
