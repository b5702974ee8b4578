//! `gridfuzz new`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{CliError, Exit, output};
use crate::support::files;
use crate::tasks::custom::{TEMPLATE, TEMPLATE_ZH};
use crate::wording::{Lang, say};

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    /// The problem's name. The file is NAME.toml
    name: String,
}

pub fn run(args: &Args) -> Result<Exit> {
    let file = PathBuf::from(format!("{}.toml", args.name.trim_end_matches(".toml")));
    let path = file.display().to_string();
    ensure!(file.symlink_metadata().is_err(), CliError::ProblemFileExists { path });
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let name = stem.replace(|it: char| !it.is_alphanumeric() && it != '_', "-");
    let template = match Lang::current() {
        Lang::En => TEMPLATE,
        Lang::Zh => TEMPLATE_ZH,
    };
    files::write(&file, template.replace("NAME", &name).as_bytes())?;
    output::print(&(say!(Lang::current(), "problem-file-written", path) + "\n"))?;
    Ok(Exit::Clean)
}
