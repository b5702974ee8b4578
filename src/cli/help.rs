//! Help in the user's language, set to fit a screen.
//!
//! The English is the doc comments. The Chinese is in `wording/zh/help.ftl`, under `help-COMMAND`,
//! `help-COMMAND-FLAG` or, for a flag that several commands share, `help-any-FLAG`.

use clap::{Arg, Command};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::wording::{Lang, SCREEN_WIDTH, say, wrap};

/// What clap puts around a name: `  -p, ` before a flag, and two spaces after it.
const AROUND_FLAG: usize = 8;
const AROUND_COMMAND: usize = 4;

/// The text in the user's language, given the keys that it may have and its English.
type Translate<'a> = dyn Fn(&[String], &str) -> String + 'a;

pub fn worded(command: Command, lang: Lang) -> Command {
    let translate = |keys: &[String], english: &str| {
        keys.iter().find_map(|key| lang.lookup(key)).unwrap_or_else(|| english.to_owned())
    };
    translated(command, lang, &translate)
}

fn translated(root: Command, lang: Lang, translate: &Translate) -> Command {
    let mut root = without_long_help(root);
    // This adds clap's own flags and its `help` command.
    root.build();
    one_command(root, SCREEN_WIDTH, lang, translate)
}

/// Clap would show values and their meanings in a second, longer form of help.
fn without_long_help(command: Command) -> Command {
    let hide = |arg: Arg| match arg.get_action().takes_values() {
        true => arg.hide_default_value(true).hide_possible_values(true),
        false => arg,
    };
    command.long_about(None).mut_args(hide).mut_subcommands(without_long_help)
}

fn one_command(command: Command, width: usize, lang: Lang, translate: &Translate) -> Command {
    let name = command.get_name().to_owned();
    let english = command.get_about().map(ToString::to_string).unwrap_or_default();
    let about = wrap(&translate(&[format!("help-{name}")], &english), width).join("\n");
    let (style, usage) = (*command.get_styles().get_usage(), say!(lang, "heading-usage"));
    let template =
        format!("{{about-with-newline}}\n{style}{usage}{style:#} {{usage}}\n\n{{all-args}}");
    let longest = command.get_arguments().map(|it| it.to_string().width()).max().unwrap_or(0);
    let beside_flags = SCREEN_WIDTH.saturating_sub(AROUND_FLAG + longest);
    let longest = command.get_subcommands().map(|it| it.get_name().len()).max().unwrap_or(0);
    let beside_commands = SCREEN_WIDTH - AROUND_COMMAND - longest;
    (command.about(about).help_template(template))
        .subcommand_help_heading(kept(say!(lang, "heading-commands")))
        .mut_args(|arg| one_argument(arg, &name, beside_flags, lang, translate))
        .mut_subcommands(|it| one_command(it, beside_commands, lang, translate))
}

fn one_argument(arg: Arg, command: &str, width: usize, lang: Lang, translate: &Translate) -> Arg {
    let name = arg.get_long().unwrap_or(arg.get_id().as_str());
    let english = arg.get_help().map(ToString::to_string).unwrap_or_default();
    let mut text = translate(&[command, "any"].map(|it| format!("help-{it}-{name}")), &english);
    let takes_value = arg.get_action().takes_values();
    if let Some(value) = arg.get_default_values().first().filter(|_| takes_value) {
        text = lang.join(&[text, say!(lang, "flag-default", value = value.display())]);
    }
    let values = if takes_value { arg.get_possible_values() } else { Vec::new() };
    let mut lines = Vec::new();
    for (value, meaning) in values.iter().filter_map(|it| Some((it.get_name(), it.get_help()?))) {
        let meaning = translate(&[format!("help-value-{value}")], &meaning.to_string());
        lines.push(say!(lang, "flag-value", value, meaning));
    }
    if lines.is_empty() && !values.is_empty() {
        let values = values.iter().map(|it| it.get_name()).join(", ");
        lines.push(say!(lang, "flag-values", values));
    }
    let heading = match arg.get_help_heading() {
        Some(own) => {
            let first_word = own.split(' ').next().unwrap_or_default().to_lowercase();
            translate(&[format!("help-heading-{first_word}")], own)
        }
        None if arg.is_positional() => say!(lang, "heading-arguments"),
        None => say!(lang, "heading-options"),
    };
    let help = [text].iter().chain(&lines).flat_map(|line| wrap(line, width)).join("\n");
    arg.help(help).help_heading(kept(heading))
}

/// Clap keeps a heading for as long as the process runs.
fn kept(text: String) -> &'static str {
    text.leak()
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::collections::BTreeSet;

    use clap::CommandFactory;

    use super::*;
    use crate::cli::Cli;

    #[test]
    fn every_help_text_has_a_translation_and_none_is_unused() {
        let (used, missing) = (RefCell::new(BTreeSet::new()), RefCell::new(BTreeSet::new()));
        translated(Cli::command(), Lang::Zh, &|keys, english| {
            match keys.iter().find(|key| Lang::Zh.lookup(key).is_some_and(|it| !it.is_ascii())) {
                Some(key) => used.borrow_mut().insert(key.clone()),
                None => missing.borrow_mut().insert(format!("{} = {english}", keys[0])),
            };
            String::new()
        });
        assert_eq!(missing.into_inner(), BTreeSet::new(), "add these to zh/help.ftl");
        let lines =
            [include_str!("../wording/zh/help.ftl"), include_str!("../wording/zh/files.ftl")]
                .into_iter()
                .flat_map(str::lines);
        let keys = lines.filter_map(|it| it.split(' ').next()).filter(|it| it.starts_with("help-"));
        assert_eq!(used.into_inner(), keys.map(str::to_owned).collect());
    }

    #[test]
    fn all_help_fits_a_screen() {
        for lang in [Lang::En, Lang::Zh] {
            let root = worded(Cli::command(), lang);
            for mut command in root.get_subcommands().chain([&root]).cloned() {
                let help = command.render_help().to_string();
                assert!(help.lines().all(|line| line.width() <= SCREEN_WIDTH), "{help}");
            }
        }
    }
}
