use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};

use crate::term::suggestion;

/// A parser that knows its names, so that the help and the shell's completions can list them.
#[derive(Clone)]
pub struct OneOf<T> {
    choices: Vec<(String, T)>,
    /// What any other text that has a digit should be, and its parser.
    with_digits: Option<(&'static str, Parser<T>)>,
}

type Parser<T> = fn(&str) -> Result<T, String>;

impl<T: Clone> OneOf<T> {
    /// From each name and its value.
    pub fn new(choices: impl IntoIterator<Item = (impl ToString, T)>) -> Self {
        let choices = choices.into_iter().map(|(name, value)| (name.to_string(), value)).collect();
        Self { choices, with_digits: None }
    }

    /// These names, or else what `parse` makes of a text that has a digit.
    pub(super) fn or_with_digits(self, description: &'static str, parse: Parser<T>) -> Self {
        Self { with_digits: Some((description, parse)), ..self }
    }

    /// The value with this name, in any case.
    pub fn find(&self, text: &str) -> Result<T, String> {
        if let Some((_, parse)) =
            self.with_digits.filter(|_| text.contains(|c: char| c.is_ascii_digit()))
        {
            return parse(text);
        }
        let found = self.choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        found.map(|(_, value)| value.clone()).ok_or_else(|| {
            let names: Vec<_> = self.choices.iter().map(|(name, _)| name.as_str()).collect();
            let other = self.with_digits.map(|(description, _)| format!(", or {description}"));
            let (other, suggestion) = (other.unwrap_or_default(), suggestion(text, &names));
            format!("expected one of {}{other}{suggestion}", names.join(", "))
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
        Some(Box::new(self.choices.iter().map(|(name, _)| PossibleValue::new(name.clone()))))
    }
}
