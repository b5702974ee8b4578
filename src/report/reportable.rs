//! What the renderers need to know of a task.

use super::writeup::Picture;
use super::{CampaignSummary, Finding, SubjectResult};
use crate::task::Cause;
use crate::tasks::Statement;
use crate::wording::Lang;

/// The words and pictures that depend on the kind of problem.
pub trait Reportable: Statement {
    /// Such as "175,200 legal inputs".
    fn domain(&self, size: u64, lang: Lang) -> String;
    fn size(case: &Self::Case, lang: Lang) -> String;
    /// How inputs are ordered, and how to read the pictures.
    fn conventions(lang: Lang) -> String;
    /// `name` starts each picture's file name.
    fn pictures(
        name: &str,
        result: &SubjectResult<Self>,
        finding: &Finding<Self>,
        lang: Lang,
    ) -> Vec<Picture>;

    /// Where a finding's failures lie. `lettering` is the language of the words inside the drawing.
    fn map(
        _name: &str,
        _: &SubjectResult<Self>,
        _: &Finding<Self>,
        _: Lang,
        _lettering: Lang,
    ) -> Option<Picture> {
        None
    }

    /// A finding's figures for a terminal.
    fn figure_text(&self, _: &Finding<Self>, _: Lang) -> Option<String> {
        None
    }

    /// The user's own files and words that a finding takes on trust. None for a built-in problem.
    fn premises(_: &SubjectResult<Self>, _: &Finding<Self>, _: Lang) -> Option<String> {
        None
    }

    /// A better fix than the cause's usual one, where the statement rules that out.
    fn advice(&self, _: Cause, _: Lang) -> Option<String> {
        None
    }

    /// What a model has inferred, beyond its cause's name.
    fn details(_: &Self::Model, _: Lang) -> Vec<String> {
        Vec::new()
    }

    /// Lines on how a campaign's cases were spread.
    fn spread_text(_: &CampaignSummary<Self>, _: Lang) -> String {
        String::new()
    }
}
