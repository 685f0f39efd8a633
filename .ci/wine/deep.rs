//! Prints its input by a recursion of that depth, and crashes on 0.

use std::hint::black_box;

fn depth(left: u32) -> u32 {
    if left == 0 { 0 } else { black_box(depth(black_box(left - 1))) + 1 }
}

fn main() {
    io_util::run(|input, output| {
        let wanted = input.read()?;
        if wanted == 0 {
            // SAFETY: none. The crash is what is tested.
            unsafe { std::ptr::without_provenance_mut::<u8>(1).write_volatile(0) };
        }
        output.line(depth(wanted))
    });
}
