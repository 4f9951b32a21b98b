//! The flags that name outside engines. Their doc comments are the text of `--help`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use life_run::{OneOf, bad_usage};

use super::adapter::Source;
use super::{ChildScope, Program, Transport};

#[derive(Args)]
#[command(next_help_heading = "Your engine")]
pub struct ExternalArgs {
    /// A .js, .py, .java or .c file with a function that steps a board. May be repeated
    #[arg(long, value_name = "FILE")]
    source: Vec<PathBuf>,

    /// That function's name [default: stepBoard; in Python and C, step_board]
    #[arg(long, value_name = "NAME", requires = "source", value_parser = identifier)]
    function: Option<String>,

    /// The cells that it takes, in JavaScript or Python; numpy is for Python [default: bool]
    #[arg(long, value_name = "TYPE", requires = "source", value_parser = ["bool", "int", "numpy"])]
    cells: Option<String>,

    /// A shell command that answers one JSON request a line. May be repeated
    #[arg(long, value_name = "COMMAND", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    command: Vec<String>,

    /// How a command gets its boards; give it once, or once for each command [default: json]
    #[arg(long, requires = "command")]
    #[arg(value_parser = OneOf::new([("json", Transport::Json), ("pbm", Transport::Pbm)]))]
    transport: Vec<Transport>,
}

impl ExternalArgs {
    pub fn is_empty(&self) -> bool {
        self.source.is_empty() && self.command.is_empty()
    }

    pub fn programs<'a>(&self, scope: &'a ChildScope) -> Result<Vec<Program<'a>>> {
        if self.transport.len() > 1 && self.transport.len() != self.command.len() {
            return Err(bad_usage("give --transport once, or once for each --command"));
        }
        let mut programs = Vec::new();
        for (index, file) in self.source.iter().enumerate() {
            let source =
                Source { file, function: self.function.as_deref(), cells: self.cells.as_deref() };
            programs.push(source.build(scope, &format!("source-{index}"))?);
        }
        let mut transports = self.transport.iter().copied().cycle();
        for command in &self.command {
            let shell = if cfg!(windows) { ["cmd", "/C"] } else { ["/bin/sh", "-c"] };
            let words = shell.into_iter().chain([command.as_str()]).map(Into::into).collect();
            let transport = transports.next().unwrap_or(Transport::Json);
            let mut program = Program::new(command, words, transport, scope);
            program.flags = vec!["--command".into(), command.clone()];
            if transport == Transport::Pbm {
                program.flags.extend(["--transport".into(), "pbm".into()]);
            }
            programs.push(program);
        }
        Ok(programs)
    }
}

fn identifier(text: &str) -> Result<String, &'static str> {
    let is_name = !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_$".contains(c));
    if is_name { Ok(text.into()) } else { Err("expected the plain name of a function") }
}
