//! Builds a user's program and runs it on inputs, knowing nothing of what they mean.

mod build;
mod built;
mod cache;
mod call;
mod dependencies;
mod elf;
mod engine;
mod error;
mod evidence;
mod file_use;
mod fingerprint;
mod function;
mod hints;
mod io;
mod language;
mod lines;
mod message;
mod options;
mod outcome;
mod prepare;
mod program;
mod runner;
pub mod sandbox;
mod seeding;
mod shim;
mod source;
mod strictness;
mod symptoms;
mod syntax;
pub mod sys;
#[cfg(test)]
mod tests;
mod tool;

pub use built::Interactor;
pub use call::{Call, Convention, ICPC_MESSAGE_FILE};
pub use engine::MOST_OUTPUT_BYTES;
pub use error::Error;
pub use function::{
    Answer, BinaryTree, FunctionFile, FunctionParameter, FunctionSignature, Scalar, ValueType,
    call_rule, has_cycle, merging_rule,
};
pub use hints::Hints;
pub use io::Io;
pub use language::{Toolchain, function_file, grammar_of, helpers_among, neighbours, toolchains};
pub use message::{Diagnostic, ProgramNote};
pub use options::{Engine, Limits, Options};
#[cfg(test)]
pub use outcome::Violation;
pub use outcome::{Called, Cost, End, Interaction, Remark, Run, Speaker, Stall, ViolationKind};
pub use prepare::{prepare, prepare_interactive, prepare_interactor};
pub use program::{Program, Runner};
