//! Beam search: go layer by layer, and keep only the most promising nodes of each.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::{Meter, Stop};

/// A problem whose solutions all take the same number of steps.
///
/// Most children are thrown away, so they are rated first and made only if they are kept.
pub(crate) trait Layers {
    type Node: Copy;
    /// Of nodes with equal keys in a layer, only the most promising is kept.
    type Key: Hash + Eq;
    /// What an offer remembers for [`Self::make`].
    type Note: Copy;

    /// The most nodes that are worth rating at once.
    const GROUP: usize = 1;

    /// The number of steps.
    fn length(&self) -> usize;

    /// Offers the children of the first of `nodes`, and returns how many it has. Those with a merit
    /// under `floor` may be left out. Merits are compared only within a layer, so they can be kept
    /// small by measuring from the second of `nodes`, which is the layer's leader.
    fn rate(
        &mut self,
        depth: usize,
        nodes: [&Self::Node; 2],
        floor: f32,
        offer: impl FnMut(Offer<Self::Note>),
    ) -> usize;

    /// Like [`Self::rate`] for a `group` of the nodes in a `layer`. The groups come in order, and
    /// an offer comes with its parent's index in the layer.
    fn rate_group(
        &mut self,
        depth: usize,
        (layer, group): (&[Self::Node], Range<usize>),
        floor: f32,
        offer: impl FnMut(usize, Offer<Self::Note>),
    ) -> usize {
        rate_each(self, depth, (layer, group), floor, offer)
    }

    /// The child that was offered, unless a closer look shows it to be worthless.
    fn make(
        &mut self,
        depth: usize,
        node: &Self::Node,
        action: u8,
        note: Self::Note,
    ) -> Option<Self::Node>;

    fn key(node: &Self::Node) -> Self::Key;
}

/// Rates a group's nodes one by one.
#[inline]
pub(crate) fn rate_each<L: Layers + ?Sized>(
    layers: &mut L,
    depth: usize,
    (layer, group): (&[L::Node], Range<usize>),
    floor: f32,
    mut offer: impl FnMut(usize, Offer<L::Note>),
) -> usize {
    let mut children = 0;
    for parent in group {
        children +=
            layers.rate(depth, [&layer[parent], &layer[0]], floor, |child| offer(parent, child));
    }
    children
}

/// A child that is rated but not yet made.
pub(crate) struct Offer<Note = f32> {
    pub(crate) action: u8,
    pub(crate) merit: f32,
    pub(crate) note: Note,
}

/// How many nodes a layer keeps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Width {
    pub(crate) most: usize,
    /// Whether to keep fewer where that is needed to reach the end within the budget.
    pub(crate) is_paced: bool,
}

/// The way to the most promising node of the last layer reached.
pub(crate) struct Sweep {
    pub(crate) actions: Vec<u8>,
    /// `Finished` if that is the final layer, and `Exhausted` if every line died before it.
    pub(crate) stopped: Stop,
    /// Whether no child was dropped for lack of room, so that nothing was missed.
    pub(crate) is_exhaustive: bool,
}

/// A link from a node to its parent: the parent's index above the action's 8 bits.
type Link = u32;
const WIDEST: usize = 1 << 24;

/// An offer that sorts best first, and on a tie by its parent and action.
#[derive(Clone, Copy)]
struct Candidate<Note> {
    order: u64,
    note: Note,
}

/// A number that falls as `merit` rises.
fn falling(merit: f32) -> u32 {
    let bits = merit.to_bits();
    if bits >> 31 == 1 { bits } else { bits ^ 0x7fff_ffff }
}

fn merit_of(order: u64) -> f32 {
    f32::from_bits(falling(f32::from_bits((order >> 32) as u32)))
}

/// The highest merits so far, best first. A narrow beam keeps them with no branch, where a selection
/// would mispredict one for every other offer.
struct Podium([f32; Self::PLACES]);

impl Podium {
    const PLACES: usize = 16;

    fn new() -> Self {
        Self([f32::NEG_INFINITY; _])
    }

    #[inline]
    fn add(&mut self, merit: f32) {
        let old = self.0;
        self.0 = std::array::from_fn(|place| {
            let above = if place == 0 { f32::INFINITY } else { old[place - 1] };
            let arriving = if merit < above { merit } else { above };
            if arriving > old[place] { arriving } else { old[place] }
        });
    }
}

/// Like `retain`, with no branch.
fn drop_below<Note: Copy>(floor: f32, candidates: &mut Vec<Candidate<Note>>) {
    let mut kept = 0;
    for index in 0..candidates.len() {
        candidates[kept] = candidates[index];
        kept += usize::from(merit_of(candidates[index].order) >= floor);
    }
    candidates.truncate(kept);
}

pub(crate) fn sweep<L: Layers>(
    layers: &mut L,
    start: L::Node,
    width: Width,
    meter: &mut Meter,
) -> Sweep {
    let mut beam = Beam::<L>::new(vec![start]);
    let stopped = beam.run(layers, width, meter).err().unwrap_or(Stop::Finished);
    let mut index = 0;
    let follow = |&start: &usize| {
        let link = beam.links[start + index];
        index = (link >> 8) as usize;
        link as u8
    };
    let mut actions: Vec<u8> = beam.layer_starts.iter().rev().map(follow).collect();
    actions.reverse();
    Sweep { actions, stopped, is_exhaustive: beam.is_exhaustive && !stopped.is_out_of_budget() }
}

pub(super) struct Beam<L: Layers> {
    /// Best first.
    pub(super) layer: Vec<L::Node>,
    next: Vec<L::Node>,
    candidates: Vec<Candidate<L::Note>>,
    /// Indices into `next`.
    seen: HashTable<u32>,
    /// Of every node kept, layer after layer.
    links: Vec<Link>,
    layer_starts: Vec<usize>,
    is_exhaustive: bool,
}

impl<L: Layers> Beam<L> {
    /// For each node of width: two layers, two candidates, and its place in the table.
    const BYTES_PER_WIDTH: usize =
        2 * size_of::<L::Node>() + 2 * size_of::<Candidate<L::Note>>() + 12;

    pub(super) fn new(layer: Vec<L::Node>) -> Self {
        Self {
            layer,
            next: Vec::new(),
            candidates: Vec::new(),
            seen: HashTable::new(),
            links: Vec::new(),
            layer_starts: Vec::new(),
            is_exhaustive: true,
        }
    }

    /// Goes on to the layer after `depth`, and keeps up to `room` of it. An error leaves the layer
    /// as it was.
    pub(super) fn step(
        &mut self,
        layers: &mut L,
        depth: usize,
        room: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.select(layers, depth, room, meter)?;
        self.advance(layers, depth, meter)
    }

    fn run(&mut self, layers: &mut L, width: Width, meter: &mut Meter) -> Result<(), Stop> {
        let length = layers.length();
        let affordable =
            meter.budget().bytes / (Self::BYTES_PER_WIDTH + length * size_of::<Link>());
        let most = width.most.min(WIDEST).min(if width.is_paced { affordable } else { WIDEST });
        let mut widest = 0;
        for depth in 0..length {
            let room = match length - depth - 1 {
                0 => 1,
                left if width.is_paced => most.min(pace(meter, self.layer.len(), left)).max(1),
                _ => most.max(1),
            };
            // No problem here has a hundred children, so an early layer needs little memory.
            widest = widest.max(room.min(100 * self.layer.len()));
            let links = self.links.len() + widest;
            meter.hold(links, widest * Self::BYTES_PER_WIDTH + links * size_of::<Link>())?;
            let overflowed = self.select(layers, depth, room, meter)?;
            self.is_exhaustive &= !overflowed || depth + 1 == length;
            self.advance(layers, depth, meter)?;
        }
        Ok(())
    }

    /// Leaves the best `room` children in `candidates`, in order, and says if there were more.
    fn select(
        &mut self,
        layers: &mut L,
        depth: usize,
        room: usize,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let (candidates, mut floor) = (&mut self.candidates, f32::NEG_INFINITY);
        candidates.clear();
        let (mut first, mut podium) = (0, Podium::new());
        while first < self.layer.len() {
            // The floor stands still during a group, which a narrow beam cannot afford.
            let most = if floor > f32::NEG_INFINITY && room >= L::GROUP {
                L::GROUP
            } else {
                room.div_ceil(16).min(L::GROUP)
            };
            let group = first..self.layer.len().min(first + most);
            first = group.end;
            for _ in group.clone() {
                meter.expand()?;
            }
            let offered = candidates.len();
            let offer = |parent, Offer { action, merit, note }| {
                let link = (parent as u64) << 8 | u64::from(action);
                candidates.push(Candidate { order: u64::from(falling(merit)) << 32 | link, note });
            };
            meter.stats.generated +=
                layers.rate_group(depth, (&self.layer, group), floor, offer) as u64;
            // The best parents come first, so the floor rises early and few offers get this far.
            if room <= Podium::PLACES {
                candidates[offered..]
                    .iter()
                    .for_each(|candidate| podium.add(merit_of(candidate.order)));
                floor = podium.0[room - 1];
            } else if candidates.len() >= 2 * room {
                floor =
                    merit_of(candidates.select_nth_unstable_by_key(room - 1, |c| c.order).1.order);
                candidates.truncate(room);
            }
        }
        let overflowed = floor > f32::NEG_INFINITY || candidates.len() > room;
        drop_below(floor, candidates);
        if candidates.len() > room {
            candidates.select_nth_unstable_by_key(room, |candidate| candidate.order);
            candidates.truncate(room);
        }
        candidates.sort_unstable_by_key(|candidate| candidate.order);
        Ok(overflowed)
    }

    /// Makes the candidates the next layer.
    fn advance(&mut self, layers: &mut L, depth: usize, meter: &mut Meter) -> Result<(), Stop> {
        let (start, next) = (self.links.len(), &mut self.next);
        let hash = |node: &L::Node| FxBuildHasher.hash_one(L::key(node));
        next.clear();
        self.seen.clear();
        self.seen.reserve(self.candidates.len(), |_| 0);
        for (count, &Candidate { order, note }) in self.candidates.iter().enumerate() {
            if count % 8192 == 8191 {
                meter.look()?;
            }
            let link = order as Link;
            let parent = &self.layer[(link >> 8) as usize];
            let Some(child) = layers.make(depth, parent, link as u8, note) else { continue };
            let is_same = |&index: &u32| L::key(&next[index as usize]) == L::key(&child);
            let entry =
                self.seen.entry(hash(&child), is_same, |&index| hash(&next[index as usize]));
            if let Entry::Vacant(entry) = entry {
                entry.insert(next.len() as u32);
                next.push(child);
                self.links.push(link);
            }
        }
        if next.is_empty() {
            return Err(Stop::Exhausted);
        }
        self.layer_starts.push(start);
        std::mem::swap(&mut self.layer, next);
        Ok(())
    }
}

/// The width at which `layers` more layers, after `pending` expansions, just fit the budget.
fn pace(meter: &Meter, pending: usize, layers: usize) -> usize {
    /// Until there are enough nodes to time, as if this many had taken this long.
    const PRIOR: (f64, f64) = (20_000.0, 0.008);
    let (budget, expanded) = (meter.budget(), meter.stats.expanded);
    let by_nodes = budget.nodes.map(|nodes| nodes.saturating_sub(expanded + 1));
    let by_time = budget.time.map(|time| {
        let elapsed = meter.elapsed().as_secs_f64();
        let rate = (expanded as f64 + PRIOR.0) / (elapsed + PRIOR.1);
        ((0.96 * time.as_secs_f64() - elapsed) * rate) as u64
    });
    let nodes = by_nodes.into_iter().chain(by_time).min().unwrap_or(u64::MAX);
    (nodes.saturating_sub(pending as u64) / layers as u64).min(WIDEST as u64) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Budget;

    /// Choose digits for the highest total. A 0 now triples the next digit but one.
    struct Digits(usize);

    impl Digits {
        fn after((total, last, before): (i32, u8, u8), digit: u8) -> (i32, u8, u8) {
            (total + i32::from(digit) * if before == 0 { 3 } else { 1 }, digit, last)
        }
    }

    impl Layers for Digits {
        type Node = (i32, u8, u8);
        type Key = Self::Node;
        type Note = f32;

        fn length(&self) -> usize {
            self.0
        }

        fn rate(
            &mut self,
            _: usize,
            [node, _]: [&Self::Node; 2],
            _: f32,
            mut offer: impl FnMut(Offer),
        ) -> usize {
            for action in 0..3 {
                offer(Offer {
                    action,
                    merit: Self::after(*node, action).0 as f32 - 3.0,
                    note: 0.0,
                });
            }
            3
        }

        fn make(&mut self, _: usize, node: &Self::Node, action: u8, _: f32) -> Option<Self::Node> {
            Some(Self::after(*node, action))
        }

        fn key(node: &Self::Node) -> Self::Key {
            *node
        }
    }

    fn swept(length: usize, most: usize, is_paced: bool, budget: &Budget) -> Sweep {
        sweep(&mut Digits(length), (0, 1, 1), Width { most, is_paced }, &mut Meter::start(budget))
    }

    #[test]
    fn a_narrow_beam_is_greedy_and_a_wide_one_is_exhaustive() {
        let [narrow, wide] = [1, 100].map(|most| swept(3, most, false, &Budget::default()));
        assert_eq!((narrow.actions, narrow.is_exhaustive), (vec![2, 2, 2], false));
        assert_eq!((wide.actions, wide.is_exhaustive), (vec![0, 2, 2], true));
    }

    #[test]
    fn a_paced_beam_ends_within_a_budget_that_stops_a_fixed_one() {
        let budget = Budget::default().nodes(500);
        assert_eq!(swept(100, 50, false, &budget).stopped, Stop::Nodes);
        assert_eq!(swept(100, 50, true, &budget).actions.len(), 100);
    }
}
