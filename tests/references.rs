//! Several references, and what a finding rests on.
