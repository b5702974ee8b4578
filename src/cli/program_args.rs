//! The flags that say how a user's program is built and run.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;

use super::CliError;
use super::args::duration;
use crate::run::{self, Engine};

const LONGEST_TIME_LIMIT: Duration = Duration::from_secs(3600);
const MEMORY_LIMITS_MB: std::ops::RangeInclusive<u64> = 8..=65536;

/// How a program is built and run.
#[derive(clap::Args, Debug, Default)]
#[command(next_help_heading = "Building and running a program")]
pub struct ProgramArgs {
    /// How a program is run; `auto` picks the fastest that works for it
    #[arg(long, value_enum, default_value_t)]
    engine: EngineChoice,
    /// The compiler or interpreter to use, such as clang++ or pypy3
    #[arg(long, value_name = "COMMAND")]
    compiler: Option<OsString>,
    /// More flags for the compiler, in one argument, such as "-O0 -std=c++11"
    #[arg(long, allow_hyphen_values = true)]
    flags: Vec<String>,
    /// CPU time for one run, such as 500ms or 2s [default: the problem's]
    #[arg(long, value_name = "TIME", value_parser = parse_time_limit)]
    time_limit: Option<Duration>,
    /// Memory for one run, such as 256MB or 1GB [default: the problem's]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory_limit)]
    memory_limit: Option<u64>,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, Default)]
enum EngineChoice {
    #[default]
    Auto,
    Snapshot,
    Fork,
    Spawn,
}

impl ProgramArgs {
    pub fn options(&self, subjects: &[PathBuf]) -> anyhow::Result<run::Options> {
        let mut flags = Vec::new();
        for text in &self.flags {
            let unclosed = || CliError::UnclosedQuoteInFlags { flags: text.clone() };
            flags.extend(shlex::split(text).with_context(unclosed)?);
        }
        let engine = match self.engine {
            EngineChoice::Auto => None,
            EngineChoice::Snapshot => Some(Engine::Snapshot),
            EngineChoice::Fork => Some(Engine::Fork),
            EngineChoice::Spawn => Some(Engine::Spawn),
        };
        Ok(run::Options {
            compiler: self.compiler.clone(),
            flags,
            engine,
            time_limit: self.time_limit,
            memory_limit_bytes: self.memory_limit,
            is_shared: run::Options::are_mixed(subjects),
            ..run::Options::default()
        })
    }
}

/// A bare number is in seconds.
fn parse_time_limit(text: &str) -> Result<Duration, CliError> {
    duration(text)
        .filter(|time| (Duration::from_millis(1)..=LONGEST_TIME_LIMIT).contains(time))
        .ok_or(CliError::BadTimeLimitFlag)
}

/// A bare number is in megabytes, of 2^20 bytes as on the judges.
fn parse_memory_limit(text: &str) -> Result<u64, CliError> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let megabytes_a_unit = match text[number.len()..].to_lowercase().as_str() {
        "" | "m" | "mb" | "mib" => Some(1),
        "g" | "gb" | "gib" => Some(1024),
        _ => None,
    };
    let megabytes = || number.trim().parse::<u64>().ok()?.checked_mul(megabytes_a_unit?);
    (megabytes().filter(|size| MEMORY_LIMITS_MB.contains(size)).map(|size| size << 20))
        .ok_or(CliError::BadMemoryLimitFlag)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_read_as_judges_write_them() {
        assert_eq!(parse_time_limit("1.5"), Ok(Duration::from_millis(1500)));
        assert_eq!(parse_time_limit("500ms"), Ok(Duration::from_millis(500)));
        assert_eq!(parse_memory_limit("125"), Ok(125 << 20));
        assert_eq!(parse_memory_limit("1 GB"), Ok(1 << 30));
    }

    #[test]
    fn senseless_limits_are_refused() {
        for text in ["", "0", "-1", "nan", "1e99", "99999999999999999999G", "3 apples"] {
            assert!(parse_time_limit(text).is_err(), "{text}");
            assert!(parse_memory_limit(text).is_err(), "{text}");
        }
    }
}
