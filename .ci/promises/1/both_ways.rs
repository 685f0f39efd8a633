//! Writes a line to `Output`, reads on, and then calls `println!`.
//!
//! ```text
//! 1 2 3
//! ```

fn main() {
    io_util::run(|input, output| {
        writeln!(output, "written")?;
        while input.next_line()?.is_some() {}
        println!("printed");
        Ok(())
    });
}
