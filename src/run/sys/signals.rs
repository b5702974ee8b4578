//! Turns Ctrl-C and its relatives into a flag that long work can poll.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use libc::c_int;

/// Tools such as `timeout` signal both a process and its group, which is one request, not two.
const SAME_REQUEST: Duration = Duration::from_millis(50);
const INTERRUPTED_EXIT_CODE: c_int = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static FIRST_REQUEST: OnceLock<Instant> = OnceLock::new();

/// Makes SIGINT, SIGTERM and SIGHUP set [`interrupted`]. A second Ctrl-C cleans up and exits.
pub fn watch_signals() {
    handle(libc::SIGINT);
    handle(libc::SIGTERM);
    // `nohup` asks for hang-ups to be ignored.
    if !is_ignored(libc::SIGHUP) {
        handle(libc::SIGHUP);
    }
}

/// Whether the user has asked us to stop.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// The conventional name of a signal that ended a program.
pub fn signal_name(signal: i32) -> String {
    let name = match signal {
        libc::SIGABRT => "SIGABRT",
        libc::SIGALRM => "SIGALRM",
        libc::SIGBUS => "SIGBUS",
        libc::SIGFPE => "SIGFPE",
        libc::SIGILL => "SIGILL",
        libc::SIGINT => "SIGINT",
        libc::SIGKILL => "SIGKILL",
        libc::SIGPIPE => "SIGPIPE",
        libc::SIGSEGV => "SIGSEGV",
        libc::SIGTERM => "SIGTERM",
        libc::SIGTRAP => "SIGTRAP",
        _ => return format!("signal {signal}"),
    };
    name.to_owned()
}

extern "C" fn on_signal(signal: c_int) {
    if !INTERRUPTED.swap(true, Ordering::Relaxed) {
        // Only the first handler gets here, so this cannot block.
        let _ = FIRST_REQUEST.set(Instant::now());
    } else if signal == libc::SIGINT
        && FIRST_REQUEST.get().is_some_and(|first| first.elapsed() > SAME_REQUEST)
    {
        super::keeper::clean_up_from_signal_handler();
        // SAFETY: `_exit` is async-signal-safe.
        unsafe { libc::_exit(INTERRUPTED_EXIT_CODE) }
    }
}

fn handle(signal: c_int) {
    // SAFETY: a zeroed `sigaction` is valid, and the handler makes only async-signal-safe calls.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = on_signal as extern "C" fn(c_int) as usize;
        action.sa_flags = libc::SA_RESTART;
        libc::sigaction(signal, &action, std::ptr::null_mut());
    }
}

fn is_ignored(signal: c_int) -> bool {
    // SAFETY: with no new action, `sigaction` only fills in the current one.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current);
        current.sa_sigaction == libc::SIG_IGN
    }
}
