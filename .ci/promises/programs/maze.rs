//! Arrays, indices, lists and grids of bytes.
//!
//! ```text
//! 2 3
//! #..
//! .#.
//! 1 3
//! 2 1
//! ```

fn main() {
    io_util::run(|input, output| {
        while !input.at_end()? {
            let [rows, columns] = input.read()?;
            for row in input.byte_grid(rows, columns)? {
                output.text(row)?;
            }
            output.lines(input.many(rows, |input| Ok((input.index()?, input.index()?)))?)?;
        }
        Ok(())
    });
}
