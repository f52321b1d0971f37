"""Every feature in Python. `export` takes the blocks that some weights need, and drops this one."""

import math
import re
import struct
import warnings
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

# Each piece's rotations, top row first.
ROTATIONS: dict[str, list[str]] = {}

# The board's height in tuning, and the rows at the top in which a piece loses the game.
TUNED_ROWS = 18
SPARE_ROWS = 0

# The lines that a search through the preview keeps.
WIDTH = 10


class Placed(NamedTuple):
    """A move and what it leaves. Rows count from the bottom, and cells are (row, column)."""

    before: list[list[bool]]
    cells: list[tuple[int, int]]
    cleared: list[int]
    after: list[list[bool]]
    heights: list[int]
    known: dict[str, float]  # The formulas that have been worked out


class Line(NamedTuple):
    """Some moves in a row. `first` is a piece, a rotation and a column."""

    merit: float
    first: tuple[str, int, int] | None
    grid: list[list[bool]]
    spare: str
    rewards: float


def best_move(
    board: Sequence[Sequence[object]], piece: str, preview: Sequence[str] = ""
) -> tuple[int, int] | None:
    """The rotation and the leftmost column at which to drop `piece`, or None if every move loses.

    `board` has all the rows, top first, each of 10 cells. An empty cell is 0, None, "0",
    ".", "_" or " ". A block is any higher number, "#", "X", "G" or a piece's letter.
    `preview` is the pieces that come next.
    """
    move = search(read_board(board), "", read_pieces([piece, *preview]))
    return move[1:] if move else None


def best_move_with_hold(
    board: Sequence[Sequence[object]], piece: str, preview: Sequence[str], hold: str | None
) -> tuple[str, int, int] | None:
    """The piece to drop, its rotation and its column. If that is not `piece`, hold first."""
    pieces = read_pieces([*([hold] if hold else []), piece, *preview])
    if len(pieces) == 1:
        return search(read_board(board), "", pieces)
    return search(read_board(board), pieces[0], pieces[1:])


def search(grid: list[list[bool]], spare: str, queue: list[str]) -> tuple[str, int, int] | None:
    """The first move of the best line, by a beam. A move may place the `spare` piece instead."""
    beam = [Line(0.0, None, grid, spare, 0.0)]
    for piece in queue:
        longer = [child for line in beam for child in children(line, piece)]
        longer.sort(key=lambda line: -line.merit)
        distinct: dict[str, Line] = {}
        for line in longer[:WIDTH]:
            distinct.setdefault(f"{line.grid}{line.spare}", line)
        if not distinct:
            break
        beam = list(distinct.values())
    return beam[0].first


def children(line: Line, piece: str) -> Iterator[Line]:
    swaps = [(line.spare, piece)] if line.spare not in ("", piece) else []
    for dropped, spare in [*swaps, (piece, line.spare)]:
        for rotation, drawing in enumerate(ROTATIONS[dropped]):
            rows = drawing.split("/")[::-1]
            shape = [(r, c) for r, row in enumerate(rows) for c in range(len(row)) if row[c] == "#"]
            for column in range(11 - len(rows[0])):
                if placed := drop(line.grid, [(r, column + c) for r, c in shape]):
                    merit, rewards = (f32(line.rewards + part) for part in weighted_sums(placed))
                    first = line.first or (dropped, rotation, column)
                    yield Line(merit, first, placed.after, spare, rewards)


def read_pieces(pieces: list[str]) -> list[str]:
    for piece in pieces:
        if piece.lower() not in ROTATIONS:
            raise ValueError(f"the piece is {piece!r}, but must be one of i, j, l, o, s, t, z")
    return [piece.lower() for piece in pieces]


def read_board(board: Sequence[Sequence[object]]) -> list[list[bool]]:
    grid = [read_row(row) for row in reversed(board)]
    if len(grid) < TUNED_ROWS and (not grid or any(grid[-1])):
        warnings.warn(
            "the board is short and its top row is in use; give its empty rows too", stacklevel=3
        )
    return grid


def read_row(row: Sequence[object]) -> list[bool]:
    cells = list(row)
    if isinstance(row, str) and len(row) != 10:
        words = re.findall(r"[^\s,;|\[\]]+", row)
        cells = list(words if len(words) >= 7 else "".join(words))
    if len(cells) != 10:
        raise ValueError(f"the row {row!r} has {len(cells)} cells, but needs 10")
    gaps = [is_gap(cell) for cell in cells]
    for cell, gap in zip(cells, gaps, strict=True):
        if gap or is_block(cell):
            continue
        # In a row with no other gap, an unknown mark could be one.
        if not any(gaps):
            raise ValueError(f"{cell!r} is not a cell; use # or 1 for a block and . or 0 for a gap")
        if not re.fullmatch("(?i)[ijlostzg]", str(cell)):
            warnings.warn(f"the cell {cell!r} is taken for a block", stacklevel=1)
    return [not gap for gap in gaps]


def is_gap(cell: object) -> bool:
    return not cell or bool(re.fullmatch(r"[. _·□]|0(\.0+)?", str(cell)))


def is_block(cell: object) -> bool:
    return bool(re.fullmatch(r"[#XxG█■]|True|[1-9]\d*(\.0+)?", str(cell)))


def drop(grid: list[list[bool]], shape: list[tuple[int, int]]) -> Placed | None:
    tops = tops_of(grid)
    lift = max(tops[c] - r for r, c in shape)
    cells = [(r + lift, c) for r, c in shape]
    if max(r for r, _ in cells) >= len(grid) - SPARE_ROWS:
        return None
    landed = [row[:] for row in grid]
    for r, c in cells:
        landed[r][c] = True
    cleared = [r for r, row in enumerate(landed) if all(row)]
    after = [row for row in landed if not all(row)] + [[False] * 10 for _ in cleared]
    return Placed(grid, cells, cleared, after, tops_of(after), {})


def tops_of(grid: list[list[bool]]) -> list[int]:
    return [max((r + 1 for r, row in enumerate(grid) if row[c]), default=0) for c in range(10)]


def weighted_sums(p: Placed) -> tuple[float, float]:
    """That of all features, and that of the move's own, which add up along a line."""
    total = rewards = 0.0
    for feature, weight, is_reward in WEIGHTS:
        share = f32(feature(p) * f32(weight))
        total, rewards = f32(total + share), f32(rewards + share * is_reward)
    return total, rewards


def f32(number: float) -> float:
    """Rounds as weightsmith does, so that near ties go the same way."""
    return float(struct.unpack("f", struct.pack("f", number))[0])


def held(number: float) -> float:
    return f32(max(-1e12, min(number, 1e12)))


def divide(a: float, b: float) -> float:
    return held(a / b) if b else 0


def power(base: float, exponent: int) -> float:
    return base if exponent == 1 else held(power(base, exponent - 1) * base)


def real_power(base: float, exponent: float) -> float:
    if (base < 0 and exponent % 1) or (base == 0 and exponent < 0):
        return 0
    try:
        return held(math.pow(base, exponent))
    except OverflowError:
        return held(-math.inf if base < 0 and exponent % 2 else math.inf)


def root(number: float) -> float:
    return f32(math.sqrt(number)) if number > 0 else 0


def logarithm(number: float) -> float:
    return f32(math.log(number)) if number > 0 else 0


def hole_cells(p: Placed) -> list[tuple[int, int]]:
    return [(r, c) for c in range(10) for r in range(p.heights[c]) if not p.after[r][c]]


def steps(p: Placed) -> list[int]:
    return [right - left for left, right in pairwise(p.heights)]


def well_depths(p: Placed) -> list[int]:
    sides = [999, *p.heights, 999]
    return [min(sides[c], sides[c + 2]) - p.heights[c] for c in range(10)]


def changes(cells: list[bool]) -> int:
    return sum(a != b for a, b in pairwise(cells))


def top_lids(p: Placed) -> list[list[bool]]:
    top = highest_hole(p)
    covered = [c for r, c in hole_cells(p) if r == top - 1]
    return [row for row in p.after[top:] if any(row[c] for c in covered)]


def spots(p: Placed, profile: list[int], rows: int) -> int:
    def fits(column: int) -> bool:
        base = p.heights[column] - profile[0]
        is_level = all(p.heights[column + c] == base + rise for c, rise in enumerate(profile))
        return is_level and base + rows <= len(p.after) - SPARE_ROWS

    return sum(map(fits, range(11 - len(profile))))


def height(p: Placed) -> int:
    return sum((r + 1) * sum(row) for r, row in enumerate(p.after))


def lines(p: Placed) -> int:
    return len(p.cleared)


def holes(p: Placed) -> int:
    return len(hole_cells(p))


def lids(p: Placed) -> int:
    return sum(
        sum(cells[cells.index(False) :]) for cells in zip(*p.after, [False] * 10, strict=True)
    )


def piece_contact(p: Placed) -> int:
    beside = [cell for r, c in p.cells for cell in [(r, c - 1), (r, c + 1), (r - 1, c)]]
    return sum(r >= 0 and 0 <= c < 10 and p.before[r][c] for r, c in beside)


def floor_contact(p: Placed) -> int:
    return sum(r == 0 for r, _ in p.cells)


def wall_contact(p: Placed) -> int:
    return sum(c in (0, 9) for _, c in p.cells)


def landing_height(p: Placed) -> float:
    return (min(p.cells)[0] + max(p.cells)[0]) / 2


def eroded_cells(p: Placed) -> int:
    return len(p.cleared) * sum(r in p.cleared for r, _ in p.cells)


def row_transitions(p: Placed) -> int:
    return sum(changes([True, *row, True]) for row in p.after)


def column_transitions(p: Placed) -> int:
    return sum(changes([True, *cells, False]) for cells in zip(*p.after, strict=True))


def wells(p: Placed) -> int:
    total = 0
    for c in range(10):
        empty_run = 0
        for row in p.after:
            empty_run = 0 if row[c] else empty_run + 1
            if (c == 0 or row[c - 1]) and (c == 9 or row[c + 1]):
                total += empty_run
    return total


def rows_with_holes(p: Placed) -> int:
    return len({r for r, _ in hole_cells(p)})


def diversity(p: Placed) -> int:
    return len({step for step in steps(p) if abs(step) <= 2})


def column_heights(p: Placed) -> int:
    return sum(p.heights)


def bumpiness(p: Placed) -> int:
    return sum(map(abs, steps(p)))


def flat_steps(p: Placed) -> int:
    return steps(p).count(0)


def single_steps(p: Placed) -> int:
    return sum(abs(step) == 1 for step in steps(p))


def double_steps(p: Placed) -> int:
    return sum(abs(step) == 2 for step in steps(p))


def single_wells(p: Placed) -> int:
    return well_depths(p).count(1)


def double_wells(p: Placed) -> int:
    return well_depths(p).count(2)


def deep_wells(p: Placed) -> int:
    return sum(depth >= 3 for depth in well_depths(p))


def peaks(p: Placed) -> int:
    return sum(rise > 0 > fall for rise, fall in pairwise(steps(p)))


def edge_drop(p: Placed) -> int:
    return max(p.heights[1] - p.heights[0], 0) + max(p.heights[8] - p.heights[9], 0)


def max_height(p: Placed) -> int:
    return max(p.heights)


def min_height(p: Placed) -> int:
    return min(p.heights)


def crowding(p: Placed) -> int:
    return sum(max(top + 4 - len(p.after) + SPARE_ROWS, 0) for top in p.heights)


def top_columns(p: Placed) -> int:
    return sum(top + 2 > len(p.after) - SPARE_ROWS for top in p.heights)


def square_spots(p: Placed) -> int:
    return min(spots(p, [0, 0], 2), 2)


def snake_spots(p: Placed) -> int:
    for_s = spots(p, [0, 0, 1], 2) + spots(p, [1, 0], 3)
    for_z = spots(p, [1, 0, 0], 2) + spots(p, [0, 1], 3)
    return min(for_s, 1) + min(for_z, 1)


def parity(p: Placed) -> int:
    return abs(sum(top % 2 * (-1 if c % 2 else 1) for c, top in enumerate(p.heights)))


def highest_hole(p: Placed) -> int:
    return max((r + 1 for r, _ in hole_cells(p)), default=0)


def top_lid_rows(p: Placed) -> int:
    return len(top_lids(p))


def top_lid_gaps(p: Placed) -> int:
    return sum(row.count(False) for row in top_lids(p))


def ready_rows(p: Placed) -> int:
    spoilt = {r for r, _ in hole_cells(p)}
    return sum(sum(row) >= 8 and r not in spoilt for r, row in enumerate(p.after))


def open_transitions(p: Placed) -> int:
    return sum(changes([True, *row, True]) for row in p.after[highest_hole(p) :])


def hole_rows_squared(p: Placed) -> int:
    return rows_with_holes(p) ** 2


def top_holes(p: Placed) -> int:
    top = highest_hole(p)
    return sum(r == top - 1 for r, _ in hole_cells(p))


def deepest_well(p: Placed) -> int:
    return max(well_depths(p))


def slopes(p: Placed) -> int:
    return sum(left * right > 0 for left, right in pairwise(steps(p)))


WEIGHTS: list[tuple[Callable[[Placed], float], float, bool]] = []
