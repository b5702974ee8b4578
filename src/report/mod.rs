//! Renderers: results in, text out. Nothing here prints, reads a file, runs or solves anything.

pub mod audit;
mod brief;
pub mod campaign;
pub mod caption;
pub mod claim;
mod explain;
pub mod list;
pub mod terminal;
pub mod test_set;
pub mod writeup;

use crate::search;
use crate::tasks::grid::Problem;

type Results = search::Results<Problem>;
type SubjectResult = search::SubjectResult<Problem>;
type Finding = search::Finding<Problem>;
type CampaignSummary = search::CampaignSummary<Problem>;
