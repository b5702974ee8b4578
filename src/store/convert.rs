//! Converts between a stored type and its working type, field by field.

use std::str::FromStr;

use anyhow::{Result, ensure};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::StoreError;
use crate::run::sys::SandboxLevel;
use crate::support::text;

pub const FORMAT: u32 = 1;

/// The stored form of `W`. `C` is what it takes to load one, such as the problem that it is of.
pub trait Stored<W, C>: Sized {
    fn of(working: &W) -> Self;
    fn load(self, context: &C) -> Result<W>;
}

/// Declares a stored struct. `name = field` stores a working field under another name, and the
/// closure gives the working fields that are not stored.
///
/// `Working<T>` is a search's state, and loads with its task. `Working, with Context` loads with a
/// `Context`, and a bare `Working` with anything.
macro_rules! stored {
    ($(#[$doc:meta])* $visible:vis $name:ident for $working:ident $(<$task:ident>)? $(, with $context:ty)? {
        $($(#[$serde:meta])* $field:ident $(= $own:ident)?: $type:ty,)+
    } $(|$stored:pat_param, $given:pat_param| { $($other:ident: $value:expr),+ })?) => {
        $(#[$doc])*
        #[derive(serde::Serialize, serde::Deserialize)]
        $visible struct $name { $($(#[$serde])* $field: $type,)+ }
        stored!(@context [$($task)?] [$($context)?] $name $working
            { $($field [$($own)? $field])+ } $($stored, $given, $($other { $value })+)?);
    };
    (@context [] [] $($rest:tt)+) => { stored!(@impl [C] [] [C] $($rest)+); };
    (@context [$task:ident] [] $($rest:tt)+) => { stored!(@impl [$task: Storable] [$task] [$task] $($rest)+); };
    (@context [] [$context:ty] $($rest:tt)+) => { stored!(@impl [] [] [$context] $($rest)+); };
    (@impl [$($generics:tt)*] [$($task:ident)?] [$context:ty] $name:ident $working:ident
        { $($field:ident [$own:ident $($_:ident)?])+ }
        $($stored:pat, $given:pat, $($other:ident $value:block)+)?) => {
        impl<$($generics)*> Stored<$working $(<$task>)?, $context> for $name {
            fn of(working: &$working $(<$task>)?) -> Self {
                $name { $($field: Stored::<_, $context>::of(&working.$own),)+ }
            }

            fn load(self, context: &$context) -> anyhow::Result<$working $(<$task>)?> {
                $(let ($stored, $given) = (&self, context);)?
                Ok($working { $($($other: $value,)+)? $($own: Stored::load(self.$field, context)?,)+ })
            }
        }
    };
}
pub(super) use stored;

/// Declares a conversion that is one expression each way. The context is named `T`, and `[T: Bound]`
/// in front narrows it.
macro_rules! convert {
    ([$($generics:tt)+] $stored:ty: $working:ty, |$from:ident| $of:expr, |$own:ident, $context:pat_param| $load:expr) => {
        impl<$($generics)+> Stored<$working, T> for $stored {
            fn of($from: &$working) -> Self {
                $of
            }

            fn load(self, $context: &T) -> anyhow::Result<$working> {
                let $own = self;
                Ok($load)
            }
        }
    };
    ($stored:ty: $($rest:tt)+) => { convert!([T] $stored: $($rest)+); };
    ($($plain:ty),+) => { $(convert!($plain: $plain, |value| value.to_owned(), |value, _| value);)+ };
}
pub(super) use convert;

convert!(bool, u32, u64, f64, String, SandboxLevel);

impl<W, C, S: Stored<W, C>> Stored<Option<W>, C> for Option<S> {
    fn of(working: &Option<W>) -> Self {
        working.as_ref().map(S::of)
    }

    fn load(self, context: &C) -> Result<Option<W>> {
        self.map(|stored| stored.load(context)).transpose()
    }
}

impl<W, C, S: Stored<W, C>> Stored<Vec<W>, C> for Vec<S> {
    fn of(working: &Vec<W>) -> Self {
        working.iter().map(S::of).collect()
    }

    fn load(self, context: &C) -> Result<Vec<W>> {
        self.into_iter().map(|stored| stored.load(context)).collect()
    }
}

/// A kind, a cause or the like, by the name that the manual gives it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Named<E>(pub E);

impl<E: Copy, C> Stored<E, C> for Named<E> {
    fn of(working: &E) -> Self {
        Named(*working)
    }

    fn load(self, _: &C) -> Result<E> {
        Ok(self.0)
    }
}

impl<E: Copy + Into<&'static str>> Serialize for Named<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.into())
    }
}

impl<'de, E: FromStr> Deserialize<'de> for Named<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let unknown = || StoreError::UnknownStoredName { name: text::excerpt(&name, 60) };
        name.parse().map(Named).map_err(|_| D::Error::custom(unknown()))
    }
}

/// Reads `format` first, because a newer file would otherwise be called damaged.
pub fn parse_versioned<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    let text = text::read(bytes);
    let Header { format } = serde_json::from_str(&text).map_err(damaged)?;
    ensure!(format == FORMAT, StoreError::OtherFormat { found: format, supported: FORMAT });
    Ok(serde_json::from_str(&text).map_err(damaged)?)
}

pub fn damaged(error: serde_json::Error) -> StoreError {
    StoreError::DamagedJson { words: text::excerpt(&error.to_string(), 300) }
}
