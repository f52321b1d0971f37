//! A few boards at a time, each with a piece of its own: their placements lie end to end.
//!
//! One piece's 9, 17 or 34 placements fill about half the lanes that they pay for, and a
//! [`Batch`](super::Batch) needs many boards that wait for the same piece. This fills the lanes from
//! as few as four boards, and gives the low ones lanes of a byte.

use super::Kernel;
use super::lanes::{Floats, Lanes, each};
use super::query::{Fallen, fall, heights_of};
use super::rate::{Placements, rate};
use super::ratings::{Ratings, Register};
use super::table::SLOTS;
use super::view::{Origin, View};
use crate::formula::Formulas;
use crate::games::tetris::features::Weighting;
use crate::games::tetris::piece::MOST_PLACEMENTS;
use crate::games::tetris::{Action, Board, Piece};
use crate::masks::indices;

/// A board's placements start on a word, and so take up to this many lanes.
const MOST_PER_BOARD: usize = MOST_PLACEMENTS.next_multiple_of(4);
/// With room for a whole vector to be stored at the last board's start.
const LANES: usize = Pack::MOST * MOST_PER_BOARD + SLOTS;
/// Each of the three widths of lane starts a new window.
const WINDOWS: usize = LANES / SLOTS + 3;

pub(crate) struct Pack {
    kernel: Kernel,
    /// The first `count` are in use.
    entries: [Entry; Self::MOST],
    count: usize,
    landings: Landings,
    /// For each [`SLOTS`] lanes.
    windows: Vec<Ratings>,
    /// The windows' sums, with no gap between.
    sums: Vec<f32>,
    registers: Vec<Register>,
}

#[derive(Clone, Copy)]
struct Entry {
    board: Board,
    piece: Piece,
    heights: [u32; Board::COLUMNS],
    /// Its first lane, which is beyond all until its width has its turn.
    start: usize,
}

/// The boards and the [`Fallen`] pieces of the entries of one width.
struct Landings {
    before: Box<[Strip; Board::COLUMNS]>,
    cells: Box<[Strip; Board::COLUMNS]>,
    rows: Box<[Strip; 2]>,
}

/// A number for each lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Strip([u32; LANES]);

impl Strip {
    /// They are made on the heap, since an unoptimised build would copy them about on the stack.
    fn zeros<const N: usize>() -> Box<[Self; N]> {
        vec![Self([0; LANES]); N].try_into().ok().expect("there are N")
    }

    #[inline(always)]
    fn load<V: Lanes>(&self, first: usize) -> V {
        V::load(&self.0[first * V::BITS as usize / 32..])
    }

    #[inline(always)]
    fn store<V: Lanes>(&mut self, first: usize, lanes: V) {
        lanes.store(&mut self.0[first * V::BITS as usize / 32..]);
    }
}

impl Pack {
    pub(crate) const MOST: usize = 32;
    /// Fewer are quicker to rate one by one.
    pub(crate) const FEWEST: usize = 3;

    pub(crate) fn new(kernel: Kernel) -> Self {
        let entry = Entry { board: Board::new(), piece: Piece::I, heights: [0; _], start: 0 };
        Self {
            kernel,
            entries: [entry; _],
            count: 0,
            landings: Landings {
                before: Strip::zeros(),
                cells: Strip::zeros(),
                rows: Strip::zeros(),
            },
            windows: vec![Ratings::default(); WINDOWS],
            sums: vec![0.0; (WINDOWS + 1) * SLOTS],
            registers: Vec::new(),
        }
    }

    /// Rates each placement on up to [`Self::MOST`] boards, none of which may be lost.
    #[inline]
    pub(crate) fn rate(&mut self, turns: impl Iterator<Item = (Board, Piece)>) {
        self.count = 0;
        for (entry, turn) in self.entries.iter_mut().zip(turns) {
            (entry.board, entry.piece) = turn;
            self.count += 1;
        }
        // SAFETY: the entry is that of a `VectorPath`, whose instructions the machine has.
        unsafe { (self.kernel.entries.pack)(self) };
    }

    /// The safe placements on one board whose sum reaches `floor`, or without one is the highest.
    #[inline]
    pub(crate) fn chosen(&self, board: usize, floor: Option<f32>) -> u64 {
        let Entry { piece, start, .. } = self.entries[board];
        let (choose, count) = (self.kernel.entries.choose, piece.actions().len());
        // SAFETY: as above.
        let reaching = unsafe { choose(&self.sums[start..], count, floor) };
        reaching & self.mask(board, |window| window.safe)
    }

    /// The placements with the highest sum, on each board. The processor overlaps these choices if
    /// they all come before any child is read.
    #[inline]
    pub(crate) fn choose_all(&self, chosen: &mut [u64; Self::MOST]) {
        for (board, chosen) in chosen[..self.count].iter_mut().enumerate() {
            *chosen = self.chosen(board, None);
        }
    }

    /// The safe placements on one board that clear a row.
    #[inline]
    pub(crate) fn clearing(&self, board: usize) -> u64 {
        self.mask(board, |window| window.clearing)
    }

    /// The ratings that hold one board's placement at `index`, and its lane in them.
    #[inline]
    pub(crate) fn lane(&self, board: usize, index: usize) -> (&Ratings, usize) {
        let lane = self.entries[board].start + index;
        (&self.windows[lane / SLOTS], lane % SLOTS)
    }

    #[inline]
    fn mask(&self, board: usize, of: impl Fn(&Ratings) -> u64) -> u64 {
        let Entry { piece, start, .. } = self.entries[board];
        let [low, high] = [0, 1].map(|next| u128::from(of(&self.windows[start / SLOTS + next])));
        ((high << SLOTS | low) >> (start % SLOTS)) as u64 & ((1 << piece.actions().len()) - 1)
    }

    #[inline(always)]
    pub(super) fn answer<Bytes: Lanes, Narrow: Lanes, Wide: Lanes>(&mut self) {
        self.kernel.provide(&mut self.registers);
        // A bit for each entry whose safe placements all fit in lanes of that width.
        let (mut in_bytes, mut in_narrow) = (0, 0);
        for (place, entry) in self.entries[..self.count].iter_mut().enumerate() {
            entry.start = usize::MAX;
            entry.heights = heights_of(&entry.board);
            let top = entry.board.height() + entry.piece.length();
            let reach = top.min(self.kernel.rules.safe_rows) as u32;
            in_bytes |= u64::from(reach <= Bytes::BITS) << place;
            in_narrow |= u64::from(reach <= Narrow::BITS) << place;
        }
        // A width that is no narrower than the next is left out, which spares compiling it.
        let (mut waiting, mut windows) = ((1 << self.count) - 1, 0);
        if Bytes::BITS < Narrow::BITS {
            windows = self.answer_in::<Bytes>(in_bytes, windows);
            waiting &= !in_bytes;
        }
        if Narrow::BITS < Wide::BITS {
            windows = self.answer_in::<Narrow>(in_narrow & waiting, windows);
            waiting &= !in_narrow;
        }
        self.answer_in::<Wide>(waiting, windows);
    }

    /// Rates the entries at some `places`, in the windows from `first_window` on. Gives the next free
    /// window.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn answer_in<V: Lanes>(&mut self, places: u64, first_window: usize) -> usize {
        let Self { kernel, entries, count, landings, windows, sums, registers } = self;
        let (entries, mut lanes) = (&mut entries[..*count], 0);
        for place in indices(places) {
            let entry = &mut entries[place];
            entry.start = first_window * SLOTS + lanes;
            let (count, mut first) = (entry.piece.actions().len(), 0);
            while first < count {
                let Fallen { cells, rows: [bottom, top] } =
                    fall::<V>(&entry.heights, entry.piece, first);
                let (before, lane) = (entry.board.columns, lanes + first);
                each!(j in 0..10 => landings.before[j].store(lane, V::splat(before[j])));
                each!(j in 0..10 => landings.cells[j].store(lane, cells[j]));
                landings.rows[0].store(lane, bottom);
                landings.rows[1].store(lane, top);
                first += V::COUNT;
            }
            lanes += count.next_multiple_of(32 / V::BITS as usize);
        }
        let end = first_window + lanes.div_ceil(SLOTS);
        for index in first_window..end {
            let offset = (index - first_window) * SLOTS;
            let window = Window {
                kernel,
                entries,
                landings,
                index,
                offset,
                count: (lanes - offset).min(SLOTS),
            };
            rate::<V>(kernel, &window, registers, &mut windows[index]);
            sums[index * SLOTS..][..SLOTS].copy_from_slice(&windows[index].sums);
        }
        end
    }
}

/// Up to [`SLOTS`] lanes, from `offset` on in the landings.
struct Window<'a> {
    kernel: &'a Kernel,
    entries: &'a [Entry],
    landings: &'a Landings,
    index: usize,
    offset: usize,
    count: usize,
}

impl Origin for Window<'_> {
    fn of_lane(&self, lane: usize) -> Option<(Board, Action)> {
        self.entries.iter().find_map(|entry| {
            let placement = (self.index * SLOTS + lane).checked_sub(entry.start)?;
            Some((entry.board, *entry.piece.actions().get(placement)?))
        })
    }
}

impl Placements for Window<'_> {
    #[inline(always)]
    fn weights(&self) -> &impl Weighting {
        &self.kernel.heuristic
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.count.min(SLOTS)
    }

    #[inline(always)]
    fn landed<V: Lanes>(&self, first: usize) -> View<'_, V> {
        let (Landings { before, cells, rows }, lane) = (self.landings, self.offset + first);
        let before = each!(j in 0..10 => before[j].load(lane));
        let cells = each!(j in 0..10 => cells[j].load(lane));
        let rows = [rows[0].load(lane), rows[1].load(lane)];
        View::new(self.kernel.rules, (self, first), Fallen { cells, rows }.on(before))
    }

    #[inline(always)]
    fn run_formulas<F: Floats>(&self, formulas: &Formulas, registers: &mut [Register]) {
        formulas.run::<SLOTS>(registers);
    }
}
