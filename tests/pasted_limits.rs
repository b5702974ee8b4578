//! Limits as they are pasted from statements.
