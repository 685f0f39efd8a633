//! Marks the pieces that stay, starting from the solution.
//!
//! ```text
//! fn main() { lib::Timer; }                    // Round 1: a piece of the solution.
//!
//! pub struct Timer;                            // Round 1: `main` mentions it.
//! impl Drop for Timer { .. report() .. }       // Round 2: its need, that `Timer` is alive, is met.
//! fn report() {}                               // Round 2: the impl mentions it.
//! ```
//!
//! A round follows mentions until they lead to nothing new. The needs that are then met start the
//! next round.

use super::code::Code;
use super::mentions::Mentions;
use super::names::Paths;
use super::needs::Need;
use super::pieces::PieceId;

/// Whether each piece is alive. The `pending` ones are from the start.
pub fn search(
    code: &Code,
    paths: &Paths,
    mut needs: Vec<Need>,
    mut pending: Vec<PieceId>,
) -> Vec<bool> {
    let mut alive = vec![false; code.pieces.len()];
    let mut mentions = Mentions::new(code, paths);
    while !pending.is_empty() {
        while let Some(id) = pending.pop() {
            if !alive[id] {
                alive[id] = true;
                pending.push(code.pieces[id].parent);
                pending.extend(mentions.read_piece(id));
            }
        }
        let met = needs.extract_if(.., |need| {
            let krate = code.pieces[need.piece].krate;
            need.once_alive.iter().all(|&id| alive[id])
                && need.once_called.is_none_or(|call| mentions.has_seen_call(krate, call))
        });
        pending = met.map(|need| need.piece).collect();
    }
    alive
}
