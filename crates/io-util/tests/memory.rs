//! Memory does not grow with the input. This test has its process to itself.

#![cfg(target_os = "linux")]

use std::io::{self, Read};

/// The same text, over and over.
struct Endless(Vec<u8>, usize);

impl Read for Endless {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let length = (&self.0[self.1..]).read(room)?;
        self.1 = (self.1 + length) % self.0.len();
        Ok(length)
    }
}

fn peak_kib(field: &str) -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let mut words = status.split_whitespace().skip_while(|&word| word != field);
    words.nth(1).unwrap().parse().unwrap()
}

#[test]
fn memory_grows_with_neither_the_input_nor_a_count_in_it() {
    a_long_input_streams_through_a_small_buffer();
    an_absurd_count_reserves_little();
}

fn an_absurd_count_reserves_little() {
    let before = peak_kib("VmPeak:");
    assert!(io_util::Scanner::new(&b"1"[..]).row::<[i64; 1000]>(usize::MAX).is_err());
    assert!(peak_kib("VmPeak:") - before < 64 << 10);
}

fn a_long_input_streams_through_a_small_buffer() {
    let numbers = Endless(b"123456789 ".repeat(10_000), 0).take(20_000_000);
    let mut input = io_util::Scanner::new(io::repeat(b' ').take(20_000_000).chain(numbers));
    let before = peak_kib("VmHWM:");
    for _ in 0..2_000_000 {
        assert_eq!(input.read::<u32>().unwrap(), 123_456_789);
    }
    input.finish().unwrap();
    assert!(peak_kib("VmHWM:") - before < 2048);
}
