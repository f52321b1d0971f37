//! The JSON files at the top of the runs folder: records of matches, and saved weights.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use crate::app::matches;
use crate::limits;
use crate::weights::Weights;

#[derive(Clone)]
pub(super) enum Document {
    Record,
    Weights(Weights),
    Other,
}

/// A file's length, and when it last changed.
type Stamp = Option<(u64, SystemTime)>;

/// What each file was found to be. The page asks every few seconds, and a record can be large.
#[derive(Default)]
pub(super) struct Documents(Mutex<HashMap<String, (Stamp, Document)>>);

impl Documents {
    /// What these files of `folder` are. Only those that changed since the last call are read.
    pub(super) fn identify(&self, folder: &Path, names: Vec<String>) -> Vec<(String, Document)> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut former = std::mem::take(&mut *known);
        let identify = |name: String| {
            let path = folder.join(&name);
            let stamp = stamp(&path);
            let same = former.remove(&name).filter(|(then, _)| *then == stamp);
            let document = same.map_or_else(|| read(&path), |(_, document)| document);
            known.insert(name.clone(), (stamp, document.clone()));
            (name, document)
        };
        names.into_iter().map(identify).collect()
    }
}

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).and_then(|file| Ok((file.len(), file.modified()?))).ok()
}

/// A word that changes whenever the file does.
pub(super) fn edition(path: &Path) -> String {
    format!("{:x}", crate::seed::hash(format!("{:?}", stamp(path)).as_bytes()))
}

pub(super) fn is_too_large(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() > limits::FILE_BYTES as u64)
}

fn read(path: &Path) -> Document {
    // Only a record grows so large, and opening it says what to do instead.
    if is_too_large(path) || matches::load(path).is_ok() {
        Document::Record
    } else {
        Weights::load(path).map_or(Document::Other, Document::Weights)
    }
}
