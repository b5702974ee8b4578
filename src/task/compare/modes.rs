//! What a judge lets pass, as `--compare` and a problem file name it.

use std::fmt;

use clap::ValueEnum;
use itertools::Itertools;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::support::text::excerpt;
use crate::task::one_or_many;
use crate::wording::{Lang, say};

/// One word of `--compare`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum CompareMode {
    /// spaces at the end of a line, and blank lines at the end
    Lines,
    /// any white space
    Tokens,
    /// YES for Yes
    AnyCase,
    /// the lines in any order, or the values of one line or array
    AnyOrder,
    /// any order at each level
    AnyOrderNested,
}

/// How many levels of an output may come in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum FreeOrder {
    #[default]
    Nowhere,
    Outermost,
    EveryLevel,
}

/// All that a judge lets pass. The default is `lines`, and the greater of two forgives worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Compare {
    pub order: FreeOrder,
    pub any_case: bool,
    pub any_layout: bool,
}

/// A problem's way of comparing, and who chose it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "Compare")]
pub enum CompareRule {
    /// The problem's own.
    Own(Compare),
    /// By `--compare`, which a command must repeat to show a finding again.
    Given(Compare),
    /// It was stored by a release that compared only tokens.
    Unrecorded,
}

impl Compare {
    pub const TOKENS: Compare =
        Compare { order: FreeOrder::Nowhere, any_case: false, any_layout: true };

    /// What any of the modes lets pass.
    pub fn of(modes: &[CompareMode]) -> Compare {
        let order = if modes.contains(&CompareMode::AnyOrderNested) {
            FreeOrder::EveryLevel
        } else if modes.contains(&CompareMode::AnyOrder) {
            FreeOrder::Outermost
        } else {
            FreeOrder::Nowhere
        };
        Compare {
            order,
            any_case: modes.contains(&CompareMode::AnyCase),
            any_layout: modes.contains(&CompareMode::Tokens),
        }
    }
}

impl CompareRule {
    pub fn modes(self) -> Compare {
        match self {
            CompareRule::Own(modes) | CompareRule::Given(modes) => modes,
            CompareRule::Unrecorded => Compare::TOKENS,
        }
    }

    pub fn with_any_layout(self) -> CompareRule {
        let modes = Compare { any_layout: true, ..self.modes() };
        match self {
            CompareRule::Own(_) => CompareRule::Own(modes),
            CompareRule::Given(_) => CompareRule::Given(modes),
            CompareRule::Unrecorded => self,
        }
    }

    pub fn flag(self) -> Option<String> {
        matches!(self, CompareRule::Given(_)).then(|| format!("--compare={}", self.modes()))
    }

    /// Whether both can be of one campaign. An old one outlives the change of the default.
    pub fn goes_with(self, other: CompareRule) -> bool {
        let both = [self, other];
        self.modes() == other.modes()
            || (both.contains(&CompareRule::Unrecorded) && both.contains(&CompareRule::default()))
    }
}

impl Default for CompareRule {
    fn default() -> CompareRule {
        CompareRule::Own(Compare::default())
    }
}

impl From<Compare> for CompareRule {
    fn from(modes: Compare) -> CompareRule {
        CompareRule::Own(modes)
    }
}

impl fmt::Display for Compare {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let modes = [
            (CompareMode::Lines, *self == Compare::default()),
            (CompareMode::Tokens, self.any_layout),
            (CompareMode::AnyCase, self.any_case),
            (CompareMode::AnyOrder, self.order == FreeOrder::Outermost),
            (CompareMode::AnyOrderNested, self.order == FreeOrder::EveryLevel),
        ];
        modes.into_iter().filter_map(|(mode, is_on)| is_on.then_some(mode)).format(",").fmt(out)
    }
}

impl Serialize for Compare {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Compare {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Compare, D::Error> {
        let unknown = |name| {
            let known = CompareMode::value_variants().iter().join(", ");
            let name = excerpt(name, 60);
            D::Error::custom(say!(Lang::current(), "unknown-compare-mode", name, known))
        };
        let names = one_or_many(deserializer)?.join(",");
        let mode = |name| CompareMode::from_str(name, false).map_err(|_| unknown(name));
        let modes: Vec<_> = names.split(',').map(str::trim).map(mode).try_collect()?;
        Ok(Compare::of(&modes))
    }
}
