//! Turns Ctrl-C and its relatives into a flag that long work can poll.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use nix::libc::{self, c_int};
use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, sigaction};

use crate::support::lock::lock;

/// Tools such as `timeout` signal both a process and its group, which is one request, not two.
const SAME_REQUEST: Duration = Duration::from_millis(50);
const INTERRUPTED_EXIT_CODE: c_int = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static DELAYED_UNTIL: Mutex<Option<Instant>> = Mutex::new(None);
static FIRST_REQUEST: OnceLock<Instant> = OnceLock::new();

/// Makes SIGINT, SIGTERM and SIGHUP set [`interrupted`]. A second Ctrl-C cleans up and exits.
pub fn watch_signals() {
    let ours = SigAction::new(SigHandler::Handler(on_signal), SaFlags::SA_RESTART, SigSet::empty());
    // SAFETY: our handler makes only async-signal-safe calls, and no other is ever put back.
    let install = |signal, action: &SigAction| unsafe { sigaction(signal, action) }.ok();
    install(Signal::SIGINT, &ours);
    install(Signal::SIGTERM, &ours);
    // `nohup` asks for hang-ups to be ignored.
    if let Some(old) = install(Signal::SIGHUP, &ours)
        && matches!(old.handler(), SigHandler::SigIgn)
    {
        install(Signal::SIGHUP, &old);
    }
}

/// Whether the user has asked us to stop.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
        && lock(&DELAYED_UNTIL).is_none_or(|until| Instant::now() >= until)
}

/// Lets `work` go on for up to `time` after Ctrl-C. A second Ctrl-C still ends everything.
pub fn despite_interrupt<T>(time: Duration, work: impl FnOnce() -> T) -> T {
    *lock(&DELAYED_UNTIL) = Some(Instant::now() + time);
    let result = work();
    *lock(&DELAYED_UNTIL) = None;
    result
}

/// The conventional name of a signal that ended a program.
pub fn signal_name(signal: i32) -> Option<&'static str> {
    Signal::try_from(signal).ok().map(Signal::as_str)
}

extern "C" fn on_signal(signal: c_int) {
    if !INTERRUPTED.swap(true, Ordering::Relaxed) {
        // Only the first handler gets here, so this cannot block.
        let _ = FIRST_REQUEST.set(Instant::now());
    } else if signal == libc::SIGINT
        && FIRST_REQUEST.get().is_some_and(|first| first.elapsed() > SAME_REQUEST)
    {
        super::cleaner::clean_up_from_signal_handler();
        // SAFETY: `_exit` is async-signal-safe.
        unsafe { libc::_exit(INTERRUPTED_EXIT_CODE) }
    }
}
