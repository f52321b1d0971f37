//! Every schedule that might beat a score, to be tried from the highest score down.

use std::cmp::Reverse;

use super::schedule::{Schedule, gaps_in};
use super::trial::{Refuted, Trial};
use super::{BATCH, PROVABLE, search_each};
use crate::games::tetris::kernel::indices;
use crate::games::tetris::plan::instance::Instance;
use crate::games::tetris::plan::partial::PartialPlan;
use crate::games::tetris::plan::score::Score;
use crate::games::tetris::{Piece, Rules, points_for};
use crate::search::{Budget, Meter, Stats, Stop};

/// Rows are numbered as on the first board, so those that sink into it count too.
const ROWS: usize = Rules::MOST_ROWS + 20;
/// The most schedules that are looked at, whole or not. A deep well gives millions.
const MOST_SCHEDULES: u64 = 200_000;

struct Item {
    schedule: Schedule,
    points: u32,
    /// What a trial that ran out of budget had found.
    refuted: Refuted,
}

/// Highest score last.
pub(in super::super) struct Agenda(Vec<Item>);

/// Why there is no agenda.
#[derive(Debug)]
pub(in super::super) enum Unlisted {
    /// The schedules cannot all be listed, until there is a higher score to beat.
    TooMany,
    Stopped(Stop),
}

impl Agenda {
    pub(in super::super) fn draw_up(
        instance: &Instance<'_>,
        to_beat: Score,
        meter: &mut Meter,
    ) -> Result<Self, Unlisted> {
        let board = &instance.start.board;
        if board.full_rows() != 0 {
            return Err(Unlisted::TooMany);
        }
        let gaps: [u16; ROWS] = std::array::from_fn(|row| gaps_in(board, row));
        let lids = std::array::from_fn(|row| {
            (row..ROWS).map(|above| u64::from(gaps[row] & !gaps[above] != 0) << above).sum()
        });
        let mut cheapest: Vec<_> =
            (0..ROWS).map(|row| (gaps[row].count_ones() as usize, row)).collect();
        cheapest.sort_unstable();
        let most_points = most_points(instance.pieces);
        let mut lister = Lister {
            instance,
            to_beat,
            meter,
            gaps,
            lids,
            cheapest,
            most_points,
            items: Vec::new(),
        };
        lister.extend(&Schedule::default(), 0, 0)?;
        // Among equals, low rows are the likeliest to clear.
        lister.items.sort_by_key(|item| (item.points, Reverse(item.schedule.rows())));
        Ok(Self(lister.items))
    }

    pub(in super::super) fn bound(&self) -> Score {
        self.0.last().map_or(Score::NoPlan, |item| Score::Points(item.points))
    }

    /// Tries the next few schedules, and improves `best` if one can be kept.
    pub(in super::super) fn advance(
        &mut self,
        instance: &Instance<'_>,
        best: &mut Option<PartialPlan>,
        budget: &Budget,
    ) -> Vec<Stats> {
        // Lower scores wait, as a plan with this one would rule them out.
        let equals = self
            .0
            .iter()
            .rev()
            .take(BATCH)
            .take_while(|item| Score::Points(item.points) == self.bound());
        let mut batch = self.0.split_off(self.0.len() - equals.count());
        let spent = search_each(&mut batch, best, budget, |item, meter| {
            Trial::run(instance, &item.schedule, &mut item.refuted, meter)
        });
        self.0.append(&mut batch);
        spent
    }
}

/// For each number of moves made and of lines, the most that the other pieces score with those.
fn most_points(pieces: &[Piece]) -> Vec<[u32; 4 * PROVABLE + 1]> {
    let mut table = vec![[0; _]; pieces.len() + 1];
    for (moves, piece) in pieces.iter().enumerate().rev() {
        table[moves] = std::array::from_fn(|lines| {
            let clears = 0..=piece.most_lines().min(lines);
            clears.map(|own| points_for(own) + table[moves + 1][lines - own]).fold(0, u32::max)
        });
    }
    table
}

struct Lister<'a> {
    instance: &'a Instance<'a>,
    to_beat: Score,
    meter: &'a mut Meter,
    gaps: [u16; ROWS],
    /// For each row, the rows with a block above one of its gaps.
    lids: [u64; ROWS],
    /// Each row after its number of gaps, fewest first.
    cheapest: Vec<(usize, usize)>,
    most_points: Vec<[u32; 4 * PROVABLE + 1]>,
    items: Vec<Item>,
}

impl Lister<'_> {
    /// Lists a `schedule` that scores `points` and takes `moves` at least, and all that begin so.
    fn extend(&mut self, schedule: &Schedule, points: u32, moves: usize) -> Result<(), Unlisted> {
        let (pieces, gone) = (self.instance.pieces, schedule.rows());
        let cells = 4 * pieces.len() - schedule.gaps();
        if Score::Points(points + self.most_points[moves][self.most_lines(gone, cells)])
            <= self.to_beat
        {
            return Ok(());
        }
        if self.meter.stats.expanded == MOST_SCHEDULES {
            return Err(Unlisted::TooMany);
        }
        self.meter.expand().map_err(Unlisted::Stopped)?;
        if Score::Points(points) > self.to_beat {
            let bytes = 2 * self.items.len() * size_of::<Item>();
            self.meter.hold(self.items.len(), bytes).map_err(|_| Unlisted::TooMany)?;
            self.items.push(Item { schedule: *schedule, points, refuted: Refuted::default() });
        }
        let height = self.instance.start.board.height();
        for (rows, span) in self.clears(gone, cells) {
            let lines = rows.count_ones() as usize;
            let is_able = |piece: &Piece| piece.most_lines() >= lines && piece.length() >= span;
            let movers =
                pieces.iter().rev().fold(0, |all, piece| all << 1 | u16::from(is_able(piece)));
            if movers >> moves == 0 {
                continue;
            }
            let longer = schedule.then(rows, &self.gaps, movers).ok_or(Unlisted::TooMany)?;
            if let Some(moves) = longer.earliest_end(pieces, 0, height) {
                self.extend(&longer, points + points_for(lines), moves)?;
            }
        }
        Ok(())
    }

    /// The most rows that `cells` could fill, besides those that are `gone`.
    fn most_lines(&self, gone: u64, mut cells: usize) -> usize {
        let left = self.cheapest.iter().filter(|&(_, row)| gone >> row & 1 == 0);
        left.map_while(|(gaps, _)| cells.checked_sub(*gaps).map(|rest| cells = rest)).count()
    }

    /// The sets of open rows that one piece could span and `cells` could fill, each with its span.
    fn clears(&self, gone: u64, cells: usize) -> Vec<(u64, usize)> {
        let left: Vec<usize> = indices(!gone).take(self.instance.rules.safe_rows).collect();
        let is_open = |row: usize| self.lids[row] & !gone == 0;
        let cost = |row: usize| self.gaps[row].count_ones() as usize;
        let mut clears: Vec<(u64, usize)> = Vec::new();
        for (place, &lowest) in
            left.iter().enumerate().filter(|&(_, &row)| is_open(row) && cost(row) <= cells)
        {
            let first = clears.len();
            clears.push((1 << lowest, 1));
            for (&row, span) in
                left[place + 1..].iter().zip(2..=4).filter(|&(&row, _)| is_open(row))
            {
                for index in first..clears.len() {
                    let rows = clears[index].0 | 1 << row;
                    if indices(rows).map(cost).sum::<usize>() <= cells {
                        clears.push((rows, span));
                    }
                }
            }
        }
        clears
    }
}
