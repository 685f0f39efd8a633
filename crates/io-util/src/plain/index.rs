//! An index that knows no token, and so leaves every move to the reader.

use crate::error::Result;
use crate::reader::Reader;
use std::io::Read;

#[derive(Default)]
pub(crate) struct Index {}

impl Index {
    #[inline(always)]
    pub fn advance<R: Read>(&mut self, reader: &mut Reader<R>) -> Result {
        reader.next_token()
    }

    pub fn move_reader<R, T>(
        &mut self,
        reader: &mut Reader<R>,
        movement: impl FnOnce(&mut Reader<R>) -> T,
    ) -> T {
        movement(reader)
    }

    pub fn extend_row<R, T>(&mut self, _: &mut Reader<R>, _: &mut Vec<T>, _count: usize) {}
}
