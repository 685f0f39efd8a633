//! The time that a stage of a search has.

use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Deadline {
    start: Instant,
    /// `None` if it never comes.
    time: Option<Duration>,
}

impl Deadline {
    pub fn after(time: Option<Duration>) -> Self {
        Deadline { start: Instant::now(), time }
    }

    pub fn never() -> Self {
        Deadline::after(None)
    }

    /// When this share of the time will have gone.
    pub fn at_share(self, share: f64) -> Self {
        Deadline { time: self.time.map(|time| time.mul_f64(share)), ..self }
    }

    pub fn put_off(self, by: Duration) -> Self {
        Deadline { time: self.time.map(|time| time + by), ..self }
    }

    pub fn left(self) -> Option<Duration> {
        self.time.map(|time| time.saturating_sub(self.start.elapsed()))
    }

    pub fn is_past(self) -> bool {
        self.left() == Some(Duration::ZERO)
    }
}
