//! Work on rayon's threads, with the results in order.
//!
//! Each item is a task of its own, since one may take a thousand times as long as the next.

use rayon::prelude::*;

use crate::error::Result;

/// What the `work` gives for each of the `items`.
pub(crate) fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    try_map(items, |item| Ok(work(item))).expect("this work cannot fail")
}

/// Like [`map`], but the first failure is the result, and no more items are begun.
pub(crate) fn try_map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let (items, work) = (Vec::from_iter(items), &work);
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    let mut tasks: Vec<Task<'_>> = Vec::new();
    for (item, result) in items.into_iter().zip(&mut results) {
        tasks.push(Box::new(move || {
            *result = Some(work(item)?);
            Ok(())
        }));
    }
    run(tasks)?;
    Ok(results.into_iter().flatten().collect())
}

/// Boxed, so that rayon's machinery is compiled once and not for each caller.
type Task<'a> = Box<dyn FnOnce() -> Result<()> + Send + 'a>;

fn run(tasks: Vec<Task<'_>>) -> Result<()> {
    tasks.into_par_iter().with_max_len(1).map(|task| task()).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;
    use crate::error::Error;

    #[test]
    fn results_keep_their_order() {
        assert!(map(0..1000, |number| number * 2).into_iter().eq((0..2000).step_by(2)));
    }

    #[test]
    fn a_failure_leaves_the_rest_undone() {
        let begun = AtomicUsize::new(0);
        let failed: Result<Vec<()>> = try_map(0..10_000, |_| {
            begun.fetch_add(1, Ordering::Relaxed);
            Err(Error::input("no"))
        });
        assert_eq!(failed, Err(Error::input("no")));
        assert!(begun.into_inner() <= rayon::current_num_threads());
    }
}
