//! What a campaign reports besides each subject's result.

use serde::{Deserialize, Serialize};

use crate::tasks::grid::board::Board;
use crate::tasks::grid::solver::has_path;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CampaignSummary {
    /// Cases run, over the shards present.
    pub cases: u64,
    /// Time spent on them, added up over those shards.
    pub seconds: u64,
    pub shard_count: u32,
    pub shards: Vec<u32>,
    /// After a merge, the shards that no folder held.
    pub missing_shards: Vec<u32>,
    /// Shards that have not reached their `--cases` or `--time`.
    pub unfinished_shards: Vec<u32>,
    pub spread: Spread,
}

/// How a campaign's boards were spread.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spread {
    pub boards: u64,
    pub no_path: u64,
    /// Boards up to each of `CELL_BOUNDS`, then the larger ones.
    pub by_cells: [u64; 6],
    /// Boards with up to each of `PERCENT_BOUNDS` of their cells blocked, then the denser ones.
    pub by_density: [u64; 5],
    /// Cases that at least one subject skipped.
    pub skipped_by_any: u64,
}

impl Spread {
    pub const CELL_BOUNDS: [u64; 5] = [16, 100, 1000, 10_000, 1_000_000];
    pub const PERCENT_BOUNDS: [u64; 4] = [0, 5, 20, 50];

    pub fn add(&mut self, board: &Board) {
        let percent = (100 * board.blocked().len() as u64).div_ceil(board.cells());
        self.boards += 1;
        self.no_path += u64::from(!has_path(board));
        self.by_cells[Self::CELL_BOUNDS.partition_point(|&bound| bound < board.cells())] += 1;
        self.by_density[Self::PERCENT_BOUNDS.partition_point(|&bound| bound < percent)] += 1;
    }

    pub fn merge(&mut self, other: &Spread) {
        let ours = [&mut self.boards, &mut self.no_path, &mut self.skipped_by_any];
        let ours = ours.into_iter().chain(&mut self.by_cells).chain(&mut self.by_density);
        let theirs = [other.boards, other.no_path, other.skipped_by_any];
        let theirs = theirs.into_iter().chain(other.by_cells).chain(other.by_density);
        ours.zip(theirs).for_each(|(total, more)| *total = total.saturating_add(more));
    }
}
