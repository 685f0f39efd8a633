//! The wrapper through which [`Output::line`] writes a solution's own types.

use crate::build::Output;
use crate::error::Result;
use crate::writable::Writable;
use std::fmt::Display;

/// Makes any value that has `Display` [`Writable`], alone or as a part of a tuple or slice.
///
/// ```
/// use io_util::Shown;
/// use std::net::Ipv4Addr;
///
/// let hosts = [Ipv4Addr::new(10, 0, 0, 1), Ipv4Addr::new(10, 0, 0, 2)];
/// io_util::run(|_input, output| {
///     output.line(Shown(hosts[0]))?;
///     output.line(("mean", Shown(format_args!("{:.3}", 2.0 / 3.0))))?;
///     output.lines(hosts.iter().map(Shown))
/// });
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Shown<T>(pub T);

impl<T: Display> Writable for Shown<T> {
    fn put(&self, out: &mut Output, end: u8) -> Result {
        write!(out, "{}{}", self.0, end as char)
    }
}
