//! What a tree of processes has used.

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: std::time::Duration,
    pub memory_kib: u64,
    /// The size of the largest main stack. Only Linux tells.
    pub stack_kib: u64,
    /// Whether one of its threads is on a core, or waits for one. Only Linux tells.
    pub runnable: bool,
}
