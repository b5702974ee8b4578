//! Taking a mutex.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Poisoning is ignored: the panic behind it ends the run, and cleaning up still needs the lock.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
