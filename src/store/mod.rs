//! What gridfuzz keeps on disk. The `Stored` types are the formats: their names and fields may be
//! added to, and never changed. The working types are converted to them here, and nowhere else.

mod campaign;
mod campaign_folder;
mod convert;
mod custom;
mod error;
pub mod fix;
mod folder;
mod grid;
mod merge;
pub mod package;
mod problem;
mod results;
mod saved;
mod storable;
mod tally;
mod worded;

pub use campaign::{campaign_bytes, parse_campaign, parse_state};
pub use campaign_folder::CampaignFolder;
pub use folder::{prepare_folder, save_results};
pub use merge::merge;
pub use results::{brief_json, parse_results};
pub use saved::{SavedCampaign, holds_results, is_results_file, load_results};
pub use storable::Storable;
