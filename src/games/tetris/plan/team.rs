//! The weights that a search may use, and the part that each plays.

use crate::games::tetris::rater::Rater;

/// Whose move it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The weights that were asked for, or a search that needs none.
    Own,
    Fallback,
    SecondOpinion,
}

/// Other weights that help, under the name that a plan credits.
#[derive(Clone, Copy)]
pub(crate) struct Helper<'a> {
    pub(crate) name: &'a str,
    pub(crate) rater: &'a dyn Rater,
}

/// All the weights that a search has. It brings none of its own.
#[derive(Clone, Copy)]
pub(crate) struct Team<'a> {
    pub(crate) own: &'a dyn Rater,
    /// Plays where the own weights would lose, or have no budget left.
    pub(crate) fallback: Option<Helper<'a>>,
    /// Guides every other beam of `procura_best`.
    pub(crate) second_opinion: Option<Helper<'a>>,
}

impl<'a> Team<'a> {
    pub(crate) fn alone(own: &'a dyn Rater) -> Self {
        Self { own, fallback: None, second_opinion: None }
    }

    pub(super) fn helper(&self, role: Role) -> Option<Helper<'a>> {
        match role {
            Role::Own => None,
            Role::Fallback => self.fallback,
            Role::SecondOpinion => self.second_opinion,
        }
    }

    /// Whoever plays in `role`. The own weights stand in for a helper that is missing.
    pub(super) fn member(&self, role: Role) -> (&'a dyn Rater, Role) {
        self.helper(role).map_or((self.own, Role::Own), |helper| (helper.rater, role))
    }
}
