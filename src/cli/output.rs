//! Standard output, standard error and the progress bar.

use std::io::{self, ErrorKind, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use itertools::Itertools;
use serde::Serialize;
use tracing::Level;
use tracing_subscriber::fmt::time::uptime;

use super::{CliError, Remark};
use crate::report::Detail;
use crate::support::text::excerpt;
use crate::wording::{Lang, say};

/// Text may quote a user's file names and source, which must not drive the terminal.
pub fn print(text: &str) -> Result<()> {
    print_verbatim(&printable(text))
}

/// A reader that has closed its pipe has seen all that it wants.
pub fn print_verbatim(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context(CliError::StdoutUnwritable),
    }
}

/// A line on standard error. If that is gone, there is nowhere left to say so.
pub fn remark(remark: impl Serialize) {
    let _ = writeln!(io::stderr(), "{}", printable(&Lang::current().word(&remark)));
}

pub fn error(error: &anyhow::Error) {
    let message = Lang::current().error(error).replace('\t', " ");
    let lines: Vec<String> = message.lines().map(|line| excerpt(line, 1000)).collect();
    remark(Remark::CommandFailed { reason: lines.join("\n") });
}

/// `work` may give one text for standard error. Work that ends in a moment needs no word on the way.
/// On a terminal the text is part of the bar, and goes when the work ends.
pub fn showing_if_slow<V>(bar: &ProgressBar, work: impl FnOnce(&dyn Fn(String)) -> V) -> V {
    const MOMENT: Duration = Duration::from_secs(2);
    let (started, (sender, receiver)) = (Instant::now(), mpsc::channel::<String>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let Ok(text) = receiver.recv() else { return };
            let waited = receiver.recv_timeout(MOMENT.saturating_sub(started.elapsed()));
            match waited {
                Err(RecvTimeoutError::Timeout) if bar.is_hidden() => {
                    let _ = writeln!(io::stderr(), "{}", printable(&text));
                }
                Err(RecvTimeoutError::Timeout) => {
                    bar.set_prefix(printable(&text));
                    let _ = receiver.recv();
                    bar.set_prefix("");
                }
                _ => {}
            }
        });
        work(&move |text| drop(sender.send(text)))
    })
}

fn printable(text: &str) -> String {
    text.split('\n').map(|line| excerpt(line, usize::MAX)).join("\n")
}

/// Warnings are sentences for the user, so they are shown without `-v` too.
pub fn start_log(verbosity: u8) {
    let log = tracing_subscriber::fmt().with_writer(io::stderr).with_target(false);
    match verbosity {
        0 => log.with_max_level(Level::WARN).with_level(false).without_time().init(),
        1 => log.with_max_level(Level::INFO).with_timer(uptime()).init(),
        _ => log.with_max_level(Level::DEBUG).with_timer(uptime()).init(),
    }
}

pub fn is_verbose() -> bool {
    tracing::enabled!(Level::INFO)
}

pub fn detail() -> Detail {
    if is_verbose() { Detail::Full } else { Detail::Brief }
}

/// For work of unknown length.
pub fn spinner(message: String) -> ProgressBar {
    progress_bar().with_style(ProgressStyle::default_spinner()).with_message(message)
}

/// Draws on standard error, and only if that is a terminal with no log on it.
pub fn progress_bar() -> ProgressBar {
    let gauge = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        const WIDTH: usize = 20;
        if state.len().is_some() {
            let filled = (state.fraction() * WIDTH as f32) as usize;
            let _ = write!(out, "[{:WIDTH$}] ", "=".repeat(filled));
        }
    };
    let count = say!(Lang::current(), "progress-run", count = "{human_pos}");
    let style = ProgressStyle::with_template(&format!(
        "{{prefix}}{{spinner}} {{gauge}}{count}  {{wide_msg}}"
    ));
    let style = style.unwrap_or_else(|_| ProgressStyle::default_spinner()).with_key("gauge", gauge);
    let bar = if is_verbose() { ProgressBar::hidden() } else { ProgressBar::no_length() };
    let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}
