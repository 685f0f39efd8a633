//! The floor for any reader: it takes in the bytes, and looks at none.

use std::io::Read;

fn main() {
    let mut buffer = vec![0; 1 << 16];
    while std::io::stdin().read(&mut buffer).unwrap() > 0 {}
}
