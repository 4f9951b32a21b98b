use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};

use crate::term::suggestion;

/// A parser that knows its names, so that the help and the shell's completions can list them.
#[derive(Clone)]
pub struct OneOf<T>(Vec<(String, T)>);

impl<T: Clone> OneOf<T> {
    /// From each name and its value.
    pub fn new(choices: impl IntoIterator<Item = (impl ToString, T)>) -> Self {
        Self(choices.into_iter().map(|(name, value)| (name.to_string(), value)).collect())
    }

    /// The value with this name, in any case.
    pub fn find(&self, text: &str) -> Result<T, String> {
        let found = self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        found.map(|(_, value)| value.clone()).ok_or_else(|| {
            let names: Vec<_> = self.0.iter().map(|(name, _)| name.as_str()).collect();
            format!("expected one of {}{}", names.join(", "), suggestion(text, &names))
        })
    }
}

impl<T: Clone + Send + Sync + 'static> TypedValueParser for OneOf<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        text: &OsStr,
    ) -> clap::error::Result<T> {
        let choices = self.clone();
        (move |text: &str| choices.find(text)).parse_ref(command, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(|(name, _)| PossibleValue::new(name.clone()))))
    }
}
