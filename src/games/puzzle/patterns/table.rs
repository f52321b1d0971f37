//! One group's table, from a breadth-first search over sets of orders.

use std::sync::Arc;

use super::Arrangement;
use super::layout::{Layout, pause};
use crate::search::{Meter, Stop};

/// The fewest moves of a group's own tiles that bring them home, for each arrangement.
pub(crate) struct PatternDatabase {
    pub(crate) homes: Vec<u8>,
    pub(super) layout: Arc<Layout>,
    /// By region and order.
    moves: Vec<u8>,
    /// Bit 1 of each entry. It tells a rise by one from a fall by one, in an eighth of the cache.
    twos: Vec<u64>,
    words_per_region: usize,
}

/// An [`Arrangement`] that follows moves one at a time, on a board of up to 16 cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    mask: u16,
    set: u16,
    order: u16,
    pub(crate) moves: i16,
}

impl PatternDatabase {
    /// The bytes of a table, with its share of the room that building takes.
    pub(super) fn bytes(layout: &Layout) -> usize {
        layout.exits.len() * (layout.orders + layout.orders.div_ceil(64) * 20)
    }

    /// Searches outward from the goal. Each region holds a bit for each order, so a move that
    /// keeps the order, as every sideways one does, carries 64 arrangements at a time.
    pub(super) fn build(
        layout: &Arc<Layout>,
        homes: &[u8],
        blank_home: usize,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (regions, words) = (layout.exits.len(), layout.orders.div_ceil(64));
        let mut moves = vec![0; regions * layout.orders];
        let [mut twos, mut seen, mut frontier, mut next] =
            [(); 4].map(|()| vec![0; regions * words]);
        let (set, order) = layout.number(homes);
        set_bit(&mut frontier[layout.region(set, blank_home) * words..], order);
        let mut orders = Vec::new();
        for depth in 0..=u8::MAX {
            let mut is_done = true;
            for (region, bits) in frontier.chunks_exact_mut(words).enumerate() {
                pause(region, meter)?;
                orders.clear();
                for (word, bits) in bits.iter_mut().enumerate() {
                    let at = region * words + word;
                    *bits &= !seen[at];
                    seen[at] |= *bits;
                    twos[at] |= if depth & 2 == 0 { 0 } else { *bits };
                    let mut rest = *bits;
                    while rest != 0 {
                        orders.push(word * 64 + rest.trailing_zeros() as usize);
                        rest &= rest - 1;
                    }
                }
                if orders.is_empty() {
                    continue;
                }
                is_done = false;
                orders.iter().for_each(|order| moves[region * layout.orders + order] = depth);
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
            if is_done {
                break;
            }
            // What is left in the old frontier is all seen, so it needs no clearing.
            std::mem::swap(&mut frontier, &mut next);
        }
        let (homes, layout) = (homes.to_vec(), layout.clone());
        Ok(Self { homes, layout, moves, twos, words_per_region: words })
    }

    #[inline]
    pub(super) fn moves(&self, region: usize, order: usize) -> u8 {
        self.moves[region * self.layout.orders + order]
    }

    /// The cursor after the group's tile at `from` slides to `to`.
    #[inline(always)]
    pub(crate) fn slide(&self, cursor: Cursor, from: usize, to: usize) -> Cursor {
        let (layout, mask) = (&*self.layout, cursor.mask ^ (1 << from | 1 << to));
        let set = layout.set_of(mask);
        let ranks = (layout.rank_of(cursor.set.into(), from), layout.rank_of(set, to));
        let order = layout.reorder(ranks.0, ranks.1)[usize::from(cursor.order)];
        let word = layout.region(set, from) * self.words_per_region + usize::from(order / 64);
        let two = (self.twos[word] >> (order % 64) << 1) as i16;
        let risen = cursor.moves + 1;
        Cursor { mask, set: set as u16, order, moves: risen - ((risen ^ two) & 2) }
    }
}

impl Cursor {
    /// The cursor at an `arrangement` that covers the cells in `mask`.
    pub(crate) fn new(arrangement: Arrangement, mask: u16) -> Self {
        let Arrangement { set, order, moves } = arrangement;
        Self { mask, set: set as u16, order: order as u16, moves: moves.into() }
    }
}

#[inline]
fn set_bit(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}
