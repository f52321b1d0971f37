//! One group's table, from a breadth-first search over sets of orders.

use std::sync::Arc;

use super::layout::{Layout, pause};
use super::{Arrangement, Size};
use crate::masks::indices;
use crate::search::{Meter, Stop};

/// The fewest moves of a group's own tiles that bring them home, for each arrangement.
pub(crate) struct PatternDatabase {
    pub(crate) homes: Vec<u8>,
    pub(super) layout: Arc<Layout>,
    /// The region and the order of the goal.
    goal: (usize, usize),
    /// By region and order. A large table does without them.
    moves: Option<Vec<u8>>,
    /// Bit 1 of each entry. It tells a rise by one from a fall by one, in an eighth of the cache.
    twos: Vec<u64>,
    words_per_region: usize,
}

/// An [`Arrangement`] that follows moves one at a time.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    mask: u32,
    set: u32,
    order: u16,
    pub(crate) moves: i16,
}

impl PatternDatabase {
    /// The bytes of a table, with its share of the room that building takes.
    pub(super) fn bytes(layout: &Layout, size: Size) -> usize {
        let entries = if size == Size::Small { layout.orders } else { 0 };
        layout.exits.len() * (entries + layout.orders.div_ceil(64) * 20)
    }

    /// Searches outward from the goal. Each region holds a bit for each order, so a move that
    /// keeps the order, as every sideways one does, carries 64 arrangements at a time.
    /// `filled` is told how many entries each depth adds.
    pub(super) fn build(
        layout: &Arc<Layout>,
        homes: &[u8],
        blank_home: usize,
        size: Size,
        filled: impl Fn(usize),
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (regions, words) = (layout.exits.len(), layout.orders.div_ceil(64));
        let mut moves = (size == Size::Small).then(|| vec![0; regions * layout.orders]);
        let [mut twos, mut seen, mut frontier, mut next] =
            [(); 4].map(|()| vec![0; regions * words]);
        let (set, order) = layout.number(homes);
        let goal = (layout.region(set, blank_home), order);
        set_bit(&mut frontier[goal.0 * words..], order);
        let mut orders = Vec::new();
        for depth in 0..=u8::MAX {
            let mut added = 0;
            for (region, bits) in frontier.chunks_exact_mut(words).enumerate() {
                pause(region, meter)?;
                orders.clear();
                for (word, bits) in bits.iter_mut().enumerate() {
                    let at = region * words + word;
                    *bits &= !seen[at];
                    seen[at] |= *bits;
                    twos[at] |= if depth & 2 == 0 { 0 } else { *bits };
                    for bit in indices(*bits) {
                        orders.push(word * 64 + bit);
                    }
                }
                if orders.is_empty() {
                    continue;
                }
                added += orders.len();
                if let Some(moves) = &mut moves {
                    orders.iter().for_each(|order| moves[region * layout.orders + order] = depth);
                }
                for exit in &layout.exits[region] {
                    let target = &mut next[exit.region as usize * words..][..words];
                    if exit.from == exit.to {
                        target.iter_mut().zip(&*bits).for_each(|(target, bits)| *target |= bits);
                    } else {
                        let reorder = layout.reorder(exit.from.into(), exit.to.into());
                        orders.iter().for_each(|&order| set_bit(target, reorder[order].into()));
                    }
                }
            }
            if added == 0 {
                break;
            }
            filled(added);
            // What is left in the old frontier is all seen, so it needs no clearing.
            std::mem::swap(&mut frontier, &mut next);
        }
        let (homes, layout) = (homes.to_vec(), layout.clone());
        Ok(Self { homes, layout, goal, moves, twos, words_per_region: words })
    }

    #[inline]
    pub(super) fn moves(&self, region: usize, order: usize) -> u8 {
        match &self.moves {
            Some(moves) => moves[region * self.layout.orders + order],
            None => [0, 1]
                .into_iter()
                .find_map(|parity| self.steps_down(region, order, parity))
                .expect("every entry has a way down to the goal"),
        }
    }

    /// Bit 1 of an entry, in its place.
    #[inline(always)]
    fn two(&self, region: usize, order: usize) -> u8 {
        (self.twos[region * self.words_per_region + order / 64] >> (order % 64) << 1) as u8 & 2
    }

    /// Finds an entry of this `parity` by always moving to a lower one. With the wrong parity, the
    /// walk goes up and gets stuck.
    #[cold]
    fn steps_down(&self, region: usize, order: usize, parity: u8) -> Option<u8> {
        let (mut place, mut steps) = ((region, order), 0);
        let low_bits = self.two(region, order) | parity;
        while place != self.goal {
            steps += 1;
            let (region, order) = place;
            let mut neighbours = self.layout.exits[region].iter().map(|exit| {
                let order = self.layout.reorder(exit.from.into(), exit.to.into())[order];
                (exit.region as usize, usize::from(order))
            });
            let wanted = low_bits.wrapping_sub(steps) & 2;
            place = neighbours.find(|&(region, order)| self.two(region, order) == wanted)?;
        }
        Some(steps)
    }

    /// The cursor after the group's tile at `from` slides to `to`.
    #[inline(always)]
    pub(crate) fn slide(&self, cursor: Cursor, from: usize, to: usize) -> Cursor {
        let (layout, mask) = (&*self.layout, cursor.mask ^ (1 << from | 1 << to));
        let set = layout.set_of(mask);
        let ranks = (layout.rank_of(cursor.set as usize, from), layout.rank_of(set, to));
        let order = layout.reorder(ranks.0, ranks.1)[usize::from(cursor.order)];
        let two = i16::from(self.two(layout.region(set, from), order.into()));
        let risen = cursor.moves + 1;
        Cursor { mask, set: set as u32, order, moves: risen - ((risen ^ two) & 2) }
    }
}

impl Cursor {
    /// The cursor at an `arrangement` that covers the cells in `mask`.
    pub(crate) fn new(arrangement: Arrangement, mask: u32) -> Self {
        let Arrangement { set, order, moves } = arrangement;
        Self { mask, set: set as u32, order: order as u16, moves: moves.into() }
    }
}

#[inline]
fn set_bit(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Budget;

    #[test]
    fn a_large_table_finds_each_entry_that_a_small_one_holds() {
        let mut meter = Meter::start(&Budget::default());
        let layout = Arc::new(Layout::new("3x4".parse().unwrap(), 4, &mut meter).unwrap());
        let [small, large] = [Size::Small, Size::Large].map(|size| {
            PatternDatabase::build(&layout, &[1, 4, 5, 11], 0, size, |_| (), &mut meter).unwrap()
        });
        for region in 0..layout.exits.len() {
            for order in 0..layout.orders {
                assert_eq!(large.moves(region, order), small.moves(region, order));
            }
        }
    }
}
