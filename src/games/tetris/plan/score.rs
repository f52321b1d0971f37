//! The result of a plan, or a bound on it.

/// Any plan beats none, so `NoPlan` is the least. As a bound, it says that every way on loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Score {
    NoPlan,
    Points(u32),
}

impl Score {
    pub(super) fn points(self) -> Option<u32> {
        match self {
            Self::NoPlan => None,
            Self::Points(points) => Some(points),
        }
    }
}
