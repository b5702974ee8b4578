//! Ways to run one build of a program on many inputs.

mod call_file;
mod error_tail;
mod protocol;
mod raw;
mod relay;
mod server;
mod server_pair;
mod spawn;
mod transcript;
mod watchdog;
mod workspace;

pub use call_file::call_record;
pub use protocol::{MOST_SERVED_OUTPUT_BYTES, can_carry};
pub use raw::{Allowance, MOST_OUTPUT_BYTES, RawRun, Termination};
pub use relay::{Party, Relayed, relay};
pub use server::Server;
pub use server_pair::ServerPair;
pub use spawn::{Spawned, spawn};
pub use workspace::{Setting, Workspace};
