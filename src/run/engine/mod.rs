//! Ways to run one build of a program on many inputs.

mod call_file;
mod protocol;
mod raw;
mod server;
mod spawn;
mod watchdog;
mod workspace;

pub use call_file::call_record;
pub use protocol::{MOST_SERVED_OUTPUT_BYTES, can_carry};
pub use raw::{Allowance, MOST_OUTPUT_BYTES, RawRun, Termination};
pub use server::Server;
pub use spawn::spawn;
pub use workspace::{Setting, Workspace};
