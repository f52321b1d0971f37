//! Threads for one board's work.

/// Does the `work` of each job on a thread of its own, and the first on this one.
///
/// A thread of rayon's that waits takes up other tasks. Here that could be another board, which
/// would spend this one's time, or ask for the tables that this one has locked.
pub(super) fn on_threads<Job: Send, Done: Send>(
    jobs: impl IntoIterator<Item = Job>,
    work: impl Fn(Job) -> Done + Sync,
) -> Vec<Done> {
    let (mut jobs, work) = (jobs.into_iter(), &work);
    let first = jobs.next();
    std::thread::scope(|scope| {
        let others: Vec<_> = jobs.map(|job| scope.spawn(move || work(job))).collect();
        let joined = others
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        first.map(work).into_iter().chain(joined).collect()
    })
}
