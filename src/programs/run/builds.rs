//! The programs that `build` has made, kept for as long as they may be played again.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};
use std::time::Duration;

use crate::error::Result;
use crate::process::TempFolder;

/// The most that are kept, and their most bytes. Those that are being played stay in any case.
const MOST_BINARIES: usize = 256;
const MOST_BYTES: u64 = 1 << 30;

/// Dropping it removes it.
pub(super) struct Binary {
    pub(super) path: PathBuf,
    pub(super) bytes: u64,
    pub(super) took: Duration,
    pub(super) _folder: TempFolder,
}

/// How a build ended. The inner error is the program's fault.
pub(super) type Built = Result<Result<Arc<Binary>>>;

/// All that a binary depends on: the folder, the words, the variables and the template's text.
pub(super) type Key = (PathBuf, Vec<Vec<u8>>);

#[derive(Default)]
pub(super) struct Builds {
    /// The one that was longest unused comes first.
    kept: Mutex<VecDeque<(Key, Arc<OnceLock<Built>>)>>,
    /// How many games the first build took as long as. All runs of a study go by that one timing.
    pub(super) games_per_build: OnceLock<f64>,
}

impl Builds {
    /// Training and scoring are objectives of their own, and must not each build a candidate. The
    /// last one to be dropped removes every binary.
    pub(super) fn shared() -> Arc<Self> {
        static SHARED: Mutex<Weak<Builds>> = Mutex::new(Weak::new());
        let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        let builds = shared.upgrade().unwrap_or_default();
        *shared = Arc::downgrade(&builds);
        builds
    }

    /// The binary for `key`. Whoever asks first will `build` it, and the others wait.
    pub(super) fn get(&self, key: Key, build: impl FnOnce() -> Built) -> Built {
        self.place_of(key).get_or_init(build).clone()
    }

    fn place_of(&self, key: Key) -> Arc<OnceLock<Built>> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let known =
            kept.iter().rposition(|(other, _)| *other == key).and_then(|at| kept.remove(at));
        // A build that was interrupted says nothing of the next try.
        let known = known.filter(|(_, place)| !matches!(place.get(), Some(Err(_))));
        let place = known.map(|(_, place)| place).unwrap_or_default();
        kept.push_back((key, place.clone()));

        let bytes = |(_, place): &(Key, Arc<OnceLock<Built>>)| match place.get() {
            Some(Ok(Ok(binary))) => binary.bytes,
            _ => 0,
        };
        while kept.len() > MOST_BINARIES
            || (kept.len() > 1 && kept.iter().map(bytes).sum::<u64>() > MOST_BYTES)
        {
            kept.pop_front();
        }
        place
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_built_once_until_it_is_the_oldest_of_too_many() {
        let (builds, mut count) = (Builds::default(), 0);
        let mut path_of = |number: usize| {
            let binary = builds.get((number.to_string().into(), Vec::new()), || {
                let folder = TempFolder::new().unwrap();
                let (path, took) = (folder.path().into(), Duration::ZERO);
                count += 1;
                Ok(Ok(Arc::new(Binary { path, bytes: MOST_BYTES / 3, took, _folder: folder })))
            });
            binary.unwrap().unwrap().path.clone()
        };
        let paths = [1, 2, 1, 3, 4, 1].map(&mut path_of);
        assert!(paths[0] == paths[5] && paths[0].exists() && !paths[1].exists());
        drop(builds);
        assert!(count == 4 && !paths[0].exists());
    }
}
