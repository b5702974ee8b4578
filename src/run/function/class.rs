//! Finds the class that a problem asks to design, and the methods that its tests call.

use std::path::Path;

use itertools::Itertools;

use super::answer::Answer;
use super::call::Call;
use super::declaration::{Declaration, Purpose};
use super::entry::{called, several, sift};
use super::signature::{FunctionSignature, is_same_name};
use super::types::ValueType;
use crate::run::error::Error;
use crate::run::source::Source;

/// LeetCode's template ends with a comment that has these words, and then each call.
const USAGE_WORDS: &str = "will be instantiated and called";

/// A class other than `Solution`, with all its functions.
pub struct Class<'a> {
    pub name: &'a str,
    functions: Vec<&'a Declaration>,
}

impl<'a> Class<'a> {
    /// `None` where the solution is a function. `name` is that of the class or of the function.
    pub fn find(
        all: &'a [Declaration],
        name: Option<&str>,
        source: &Source,
    ) -> Option<Result<Class<'a>, Error>> {
        let class = |name| {
            let functions = all.iter().filter(|function| function.class.as_deref() == Some(name));
            Class { name, functions: functions.collect() }
        };
        let names = all.iter().filter(|function| !function.is_of_solution());
        let names = names.filter_map(|function| function.class.as_deref()).unique();
        let mut classes = names.map(class).filter(|class| class.methods().next().is_some());
        if let Some(name) = name {
            return classes.find(|class| is_same_name(class.name, name)).map(Ok);
        }
        let used = called(all);
        let could_be_solution = |function: &Declaration| {
            let is_free = function.class.is_none() && !used.contains(&*function.name);
            is_free && !function.is_private && function.refused_type().is_none()
        };
        let is_shown = |class: &Class| {
            usage(&source.text).is_some_and(|usage| is_called_in(usage, class.name, ""))
        };
        let classes = classes.collect_vec();
        let has_function = all.iter().any(could_be_solution) && !classes.iter().any(is_shown);
        if has_function || all.iter().any(Declaration::is_of_solution) {
            return None;
        }
        // A class that only a function uses is that function's helper.
        let is_part = |class: &Class| {
            let mut users = all.iter().filter(|user| user.words.contains(class.name));
            users.any(|user| match &user.class {
                Some(other) => other != class.name,
                None => !used.contains(&*user.name) && !user.takes(class.name),
            })
        };
        let classes = classes.into_iter().filter(|class| is_shown(class) || !is_part(class));
        let mut left = sift(classes.collect(), &[&is_shown]);
        match left.len() {
            0 | 1 => left.pop().map(Ok),
            _ => Some(Err(several(left.iter().map(|class| class.name), &source.path))),
        }
    }

    /// With the methods that may be only helpers.
    pub fn signature(&self, source: &Source) -> Result<(FunctionSignature, Vec<String>), Error> {
        let path = &source.path;
        let usage = usage(&source.text).unwrap_or_default();
        let is_shown = |method: &&Declaration| is_called_in(usage, &method.name, "(");
        let used = called(self.functions.iter().copied());
        let (mut methods, mut doubtful) = (Vec::<FunctionSignature>::new(), Vec::new());
        let candidates = sift(self.methods().collect(), &[&is_shown]);
        for method in candidates {
            let may_be_helper = !is_shown(&method) && used.contains(&*method.name);
            let name = method.label();
            match method.signature(None, path) {
                _ if methods.iter().any(|earlier| earlier.name == name) => {}
                Ok(signature) => {
                    doubtful.extend(may_be_helper.then(|| name.clone()));
                    methods.push(FunctionSignature { name, ..signature });
                }
                Err(_) if may_be_helper || method.overloads(&self.functions) => {}
                Err(error) => return Err(error),
            }
        }
        if methods.is_empty() {
            return Err(Error::NoParameters {
                path: path.display().to_string(),
                function: self.name.to_owned(),
            });
        }
        let parameters = self.constructor(None).signature(None, path)?.parameters;
        let (name, returns) = (self.name.to_owned(), Some(ValueType::VOID));
        Ok((FunctionSignature { name, parameters, returns, methods }, doubtful))
    }

    /// The constructor's call, and one for each method that is wanted.
    pub fn calls(&self, wanted: &FunctionSignature, path: &Path) -> Result<Vec<Call>, Error> {
        let call = |function: &Declaration, wanted: &FunctionSignature| {
            let own = function.signature(Some(wanted), path)?;
            Ok(Call::new(&wanted.name, function, &own, wanted, Answer::Calls.shown()))
        };
        let mut calls = vec![call(&self.constructor(Some(wanted.parameters.len())), wanted)?];
        for method in &wanted.methods {
            let named = self.functions.iter().filter(|own| method.is_named(&own.label()));
            let count = method.parameters.len();
            let fitting = sift(
                named.collect(),
                &[&|own| !own.is_private, &|own| own.parameters.len() == count],
            );
            let lacking = || Error::LacksMethod {
                path: path.display().to_string(),
                class: self.name.to_owned(),
                wanted: method.to_string(),
            };
            calls.push(call(fitting.first().ok_or_else(lacking)?, method)?);
        }
        Ok(calls)
    }

    pub fn release(&self) -> Option<&'a str> {
        self.with(Purpose::Release).next().map(|function| function.name.as_str())
    }

    fn with(&self, purpose: Purpose) -> impl Iterator<Item = &'a Declaration> {
        self.functions.iter().copied().filter(move |function| function.purpose == purpose)
    }

    fn methods(&self) -> impl Iterator<Item = &'a Declaration> {
        self.with(Purpose::Compute).filter(|method| !method.is_private)
    }

    /// A class that declares none has one with no parameters.
    fn constructor(&self, parameters: Option<usize>) -> Declaration {
        let fitting = sift(
            self.with(Purpose::Construct).collect(),
            &[&|own| parameters == Some(own.parameters.len()), &|own| !own.is_private],
        );
        let declared = fitting.first().copied();
        let implied = || Declaration { name: self.name.to_owned(), ..Declaration::default() };
        declared.cloned().unwrap_or_else(implied).constructing(self.name)
    }
}

/// What follows the start of the template's last comment.
fn usage(text: &str) -> Option<&str> {
    let rest = text.split_once(USAGE_WORDS)?.1;
    rest.split("*/").next()?.split("\n\n").next()
}

fn is_called_in(usage: &str, name: &str, follower: &str) -> bool {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    usage.match_indices(name).any(|(at, _)| {
        let after = &usage[at + name.len()..];
        !usage[..at].ends_with(is_in_word)
            && !after.starts_with(is_in_word)
            && after.starts_with(follower)
    })
}
