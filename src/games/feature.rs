//! A feature of any game.

/// Something about a position or a move that a weight multiplies.
pub(crate) struct Feature<D> {
    /// What configs and weights call it.
    pub(crate) name: &'static str,
    /// One line, for `list` and the page.
    pub(crate) meaning: &'static str,
    /// What its game needs in order to work it out and use it.
    pub(super) definition: D,
}

/// Each feature's name and meaning.
pub(super) fn meanings<D>(features: &[Feature<D>]) -> Vec<(&'static str, &'static str)> {
    features.iter().map(|feature| (feature.name, feature.meaning)).collect()
}
