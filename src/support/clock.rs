//! The clock by which a search is paced. Tests put one of their own in its place.

use std::sync::Arc;
use std::time::{Duration, Instant};

/// Where time comes from.
pub trait TimeSource: Send + Sync {
    /// Since any fixed moment.
    fn now(&self) -> Duration;
    fn sleep(&self, time: Duration);
}

impl TimeSource for Instant {
    fn now(&self) -> Duration {
        self.elapsed()
    }

    fn sleep(&self, time: Duration) {
        std::thread::sleep(time);
    }
}

/// A shared source of time.
#[derive(Clone)]
pub struct Clock(Arc<dyn TimeSource>);

impl Clock {
    pub fn system() -> Clock {
        Clock(Arc::new(Instant::now()))
    }

    pub fn start(&self) -> Timer {
        Timer { clock: self.clone(), started: self.0.now() }
    }

    pub fn deadline(&self, time: Duration) -> Deadline {
        Deadline { timer: self.start(), time }
    }

    /// The result of `work`, and how long it took.
    pub fn time<V>(&self, work: impl FnOnce() -> V) -> (V, Duration) {
        let started = self.0.now();
        let value = work();
        (value, self.0.now().saturating_sub(started))
    }

    pub fn sleep(&self, time: Duration) {
        self.0.sleep(time);
    }
}

/// Counts from the moment at which it was started.
#[derive(Clone)]
pub struct Timer {
    clock: Clock,
    started: Duration,
}

impl Timer {
    pub fn elapsed(&self) -> Duration {
        self.clock.0.now().saturating_sub(self.started)
    }
}

/// A moment by which some work should end.
#[derive(Clone)]
pub struct Deadline {
    timer: Timer,
    time: Duration,
}

impl Deadline {
    pub fn has_passed(&self) -> bool {
        self.left().is_zero()
    }

    pub fn left(&self) -> Duration {
        self.time.saturating_sub(self.timer.elapsed())
    }
}

#[cfg(test)]
impl Clock {
    /// It moves only when someone sleeps on it, and that takes no real time.
    pub fn fake() -> Clock {
        use std::sync::Mutex;

        struct Fake(Mutex<Duration>);

        impl TimeSource for Fake {
            fn now(&self) -> Duration {
                *self.0.lock().unwrap()
            }

            fn sleep(&self, time: Duration) {
                *self.0.lock().unwrap() += time;
            }
        }

        Clock(Arc::new(Fake(Mutex::default())))
    }
}
