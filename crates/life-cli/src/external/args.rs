//! The flags that name external engines. Their doc comments are the text of `--help`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use life_run::{OneOf, bad_usage};

use super::adapter::{Language, Source};
use super::engines::ExternalEngine;
use super::protocol::Transport;

#[derive(Args)]
#[command(next_help_heading = "Your engine")]
pub struct ExternalArgs {
    /// A .js, .py, .java or .c file with a function that steps a board. May be repeated
    #[arg(long, value_name = "FILE")]
    source: Vec<PathBuf>,

    /// That function's name [default: stepBoard; in Python and C, step_board]
    #[arg(long, value_name = "NAME", requires = "source", value_parser = identifier)]
    function: Option<String>,

    /// The type of cell that the function takes, in JavaScript or Python; numpy is for Python [default: bool]
    #[arg(long, value_name = "TYPE", requires = "source", value_parser = ["bool", "int", "numpy"])]
    cells: Option<String>,

    /// A shell command that answers each line of JSON with one line. May be repeated
    #[arg(long, value_name = "COMMAND", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    command: Vec<String>,

    /// How a command gets its boards; give it once, or once for each command [default: json]
    #[arg(long, requires = "command")]
    #[arg(value_parser = OneOf::new([("json", Transport::Json), ("pbm", Transport::Pbm)]))]
    transport: Vec<Transport>,
}

impl ExternalArgs {
    pub fn check(&self) -> Result<Vec<ExternalEngine>> {
        if self.transport.len() > 1 && self.transport.len() != self.command.len() {
            return Err(bad_usage("give --transport once, or once for each --command"));
        }
        let mut transports = self.transport.iter().copied().cycle();
        let commands = self.command.iter().map(|command| {
            ExternalEngine::Command(command.clone(), transports.next().unwrap_or(Transport::Json))
        });
        let sources = self.source.iter().map(|file| self.check_source(file));
        sources.chain(commands.map(Ok)).collect()
    }

    fn check_source(&self, file: &Path) -> Result<ExternalEngine> {
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        let extension = if extension == "mjs" || extension == "cjs" { "js" } else { &extension };
        let Ok(language) = language_choices().find(extension) else {
            let advice = "--source takes .js, .py, .java and .c; for any other, use --command";
            return Err(bad_usage(format!("{}: {advice}", file.display())));
        };
        if self.cells.as_deref() == Some("numpy") && language != Language::Python {
            return Err(bad_usage("--cells numpy is for Python"));
        }
        let (function, cells) = (self.function.clone(), self.cells.clone());
        Ok(ExternalEngine::Source(Source { file: file.into(), language, function, cells }))
    }
}

/// Each language by its name, and by its file extension.
pub fn language_choices() -> OneOf<Language> {
    OneOf::new([
        ("javascript", Language::JavaScript),
        ("js", Language::JavaScript),
        ("python", Language::Python),
        ("py", Language::Python),
        ("java", Language::Java),
        ("c", Language::C),
    ])
}

fn identifier(text: &str) -> Result<String, &'static str> {
    let is_name = !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_$".contains(c));
    if is_name { Ok(text.into()) } else { Err("expected the plain name of a function") }
}
