//! Every test of the built binary, in one executable so that they share the cores.

mod any_problem;
mod architecture;
mod builds;
mod campaign;
mod causes;
mod checking;
mod cli;
mod closure;
mod common;
mod comparing;
mod draw;
mod engines;
mod explanations;
mod findings;
mod fix;
mod functions;
mod given_tests;
mod hacks;
mod interactive;
mod judges;
mod languages;
mod libraries;
mod own_files;
mod pasted_limits;
mod reading;
mod readme;
mod references;
mod report;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod shards;
mod snapshots;
#[cfg(target_os = "linux")]
mod ssh;
mod stored;
mod systems;
mod test_data;
mod validators;
