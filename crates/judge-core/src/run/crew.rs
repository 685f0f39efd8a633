//! Shares work among cores, with the result that one core would reach.

use std::sync::{Mutex, MutexGuard};
use std::thread;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// For what the workers share. A worker's panic ends the work anyway.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("a worker panicked")
}

/// Hands out the items in order until `work` gives something for one, and gives the earliest such
/// with its index. Every item before that has been worked on, and a few after it may have been.
pub fn first<W: Send, I, T: Send>(
    workers: &mut [W],
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(&mut W, I) -> Option<T> + Sync,
) -> Option<(usize, T)> {
    let queue = Mutex::new(Some(items.enumerate().fuse()));
    let queue = || lock(&queue);
    let serve = |worker: &mut W| loop {
        let (index, item) = queue().as_mut()?.next()?;
        if let Some(found) = work(worker, item) {
            *queue() = None;
            return Some((index, found));
        }
    };
    let (own, others) = workers.split_first_mut()?;
    thread::scope(|scope| {
        let others: Vec<_> = others.iter_mut().map(|other| scope.spawn(|| serve(other))).collect();
        let own = serve(own);
        let others =
            others.into_iter().filter_map(|other| other.join().expect("a worker panicked"));
        others.chain(own).min_by_key(|&(index, _)| index)
    })
}

/// The result for each item, in order, or the earliest error.
pub fn all<W: Send, I: Sync, T: Send>(
    workers: &mut [W],
    items: &[I],
    work: impl Fn(&mut W, &I) -> anyhow::Result<T> + Sync,
) -> anyhow::Result<Vec<T>> {
    until(workers, items, work, |_| false)
}

/// Like [`all`], but only up to the first result that `is_last`.
pub fn until<W: Send, I: Sync, T: Send>(
    workers: &mut [W],
    items: &[I],
    work: impl Fn(&mut W, &I) -> anyhow::Result<T> + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
) -> anyhow::Result<Vec<T>> {
    let done = Mutex::new(Vec::new());
    let used = workers.len().min(items.len());
    let stopped = first(&mut workers[..used], items.iter().enumerate(), |worker, (index, item)| {
        let result = work(worker, item);
        let stops = result.as_ref().map_or(true, &is_last);
        lock(&done).push((index, result));
        stops.then_some(())
    });
    let mut done = std::mem::take(&mut *lock(&done));
    done.sort_by_key(|&(index, _)| index);
    done.truncate(stopped.map_or(items.len(), |(index, ())| index + 1));
    done.into_iter().map(|(_, result)| result).collect()
}
