//! Where games start: maps from files or from seeds, and random openings on them.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use super::settings::TronSettings;
use super::{Position, generate, wire};
use crate::error::{At, Error, Result, refuse};
use crate::{files, seed};

/// The map in a file, in the form of either protocol.
pub(crate) fn read_map(path: &Path) -> Result<Position> {
    Ok(wire::parse(&files::read_text(path)?).at(path.display())?.position)
}

pub(super) struct Starts {
    /// When there are none, maps are generated.
    maps: Vec<Position>,
    sides: RangeInclusive<usize>,
    opening: usize,
}

impl Starts {
    pub(super) fn new(settings: &TronSettings) -> Result<Self> {
        let paths = settings.maps.as_deref().map(map_files).transpose()?.unwrap_or_default();
        let maps = paths.iter().map(|path| read_map(path)).collect::<Result<_>>()?;
        Ok(Self { maps, sides: settings.min_side..=settings.max_side, opening: settings.opening })
    }

    /// Takes the maps in turn. The first time round they are played just as they are.
    pub(super) fn in_turn(&self, index: usize, seed: u64) -> Position {
        self.maps.get(index).cloned().unwrap_or_else(|| self.opened(index as u64, seed))
    }

    pub(super) fn at_random(&self, seed: u64) -> Position {
        self.opened(seed, seed)
    }

    fn opened(&self, map: u64, seed: u64) -> Position {
        let mut position = match map.checked_rem(self.maps.len() as u64) {
            Some(index) => self.maps[index as usize].clone(),
            None => generate(seed, self.sides.clone()),
        };
        let mut random = seed::stream(seed::mix(seed));
        for _ in 0..self.opening {
            let mut next = position.clone();
            let turn = [0, 1].map(|seat| position.random_move(seat, &mut random));
            if next.play(turn).is_none() && (0..2).all(|seat| next.open_moves(seat).count() > 1) {
                position = next;
            }
        }
        position
    }
}

/// The file itself, or a folder's `.txt` files by name.
fn map_files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let listed =
        path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.map_err(Error::input).at(path.display())?;
    paths.retain(|file| file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt")));
    if paths.is_empty() {
        refuse!("{}: the folder has no maps, which are files that end in .txt", path.display());
    }
    paths.sort();
    Ok(paths)
}
