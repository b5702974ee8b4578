//! Any problem: the user describes its input, and brings the programs that know its answers.

mod answer;
mod case;
mod checker;
mod conditions;
mod example;
mod file;
mod function;
mod generated;
mod generator;
mod generator_arguments;
mod legal;
mod lists;
mod mark;
mod message;
mod panel;
mod pretests;
mod problem;
mod prompts;
mod random;
mod reading;
mod recipes;
mod reference;
mod reference_pace;
mod sources;
mod task;
mod testset;
mod tool;
mod validator;

pub use case::{CustomCase, Patience};
pub use file::{CustomDefinition, CustomSample, FORMAT, TEMPLATE, TEMPLATE_ZH, ToolFile};
pub use generator_arguments::GeneratorArguments;
pub use message::{CustomError, Role};
pub use problem::CustomProblem;
pub use prompts::Prompts;
