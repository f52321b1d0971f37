//! The first moves of a plan, and who made each.

use super::instance::{Instance, Position};
use super::score::Score;
use super::team::Role;
use crate::games::tetris::Action;

/// Moves from an instance's start, none of which loses.
#[derive(Clone, Debug)]
pub(crate) struct PartialPlan {
    pub(crate) moves: Vec<Action>,
    pub(super) end: Position,
    roles: Vec<Role>,
    /// The position before every [`Self::MARK`]th move, so that going back is cheap.
    marks: Vec<Position>,
}

impl PartialPlan {
    const MARK: usize = 64;

    pub(super) fn new(instance: &Instance<'_>) -> Self {
        Self { moves: Vec::new(), end: instance.start, roles: Vec::new(), marks: Vec::new() }
    }

    pub(super) fn of(instance: &Instance<'_>, moves: impl IntoIterator<Item = Action>) -> Self {
        let mut plan = Self::new(instance);
        moves.into_iter().for_each(|action| plan.push(instance, action, Role::Own));
        plan
    }

    pub(crate) fn points(&self) -> u32 {
        self.end.points
    }

    /// The score of a complete plan, if there is one.
    pub(super) fn score(plan: Option<&Self>) -> Score {
        plan.map_or(Score::NoPlan, |plan| Score::Points(plan.points()))
    }

    pub(super) fn moves_by(&self, role: Role) -> usize {
        self.roles.iter().filter(|&&mover| mover == role).count()
    }

    pub(super) fn is_complete(&self, instance: &Instance<'_>) -> bool {
        self.moves.len() == instance.pieces.len()
    }

    pub(super) fn push(&mut self, instance: &Instance<'_>, action: Action, role: Role) {
        if self.moves.len().is_multiple_of(Self::MARK) {
            self.marks.push(self.end);
        }
        self.end = instance.after(&self.end, action);
        self.moves.push(action);
        self.roles.push(role);
    }

    /// Adds placements given by their indices among their pieces' actions.
    pub(super) fn extend(&mut self, instance: &Instance<'_>, indices: &[u8], role: Role) {
        for &index in indices {
            let action = instance.pieces[self.moves.len()].actions()[usize::from(index)];
            self.push(instance, action, role);
        }
    }

    /// Goes back to the first `length` moves.
    pub(super) fn truncate(&mut self, instance: &Instance<'_>, length: usize) {
        if length < self.moves.len() {
            let mark = length / Self::MARK;
            let replayed = self.moves[mark * Self::MARK..length].iter();
            self.end = replayed.fold(self.marks[mark], |at, &action| instance.after(&at, action));
            self.marks.truncate(length.div_ceil(Self::MARK));
            self.moves.truncate(length);
            self.roles.truncate(length);
        }
    }
}
