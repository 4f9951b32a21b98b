//! The external engines that the user has named.

use anyhow::Result;

use super::adapter::Source;
use super::child_scope::ChildScope;
use super::program::Program;
use super::protocol::Transport;

pub struct ExternalEngines {
    pub(super) sources: Vec<Source>,
    pub(super) commands: Vec<(String, Transport)>,
}

impl ExternalEngines {
    pub fn len(&self) -> usize {
        self.sources.len() + self.commands.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Compiles the sources that need it. No engine is started yet.
    pub fn programs<'a>(&self, scope: &'a ChildScope) -> Result<Vec<Program<'a>>> {
        let mut programs = Vec::new();
        for (index, source) in self.sources.iter().enumerate() {
            programs.push(source.build(scope, &format!("source-{index}"))?);
        }
        for (command, transport) in &self.commands {
            let [shell, flag] = if cfg!(windows) { ["cmd", "/C"] } else { ["/bin/sh", "-c"] };
            let argv = vec![shell.into(), flag.into(), command.into()];
            let mut program = Program::new(command, argv, *transport, scope);
            program.flags = vec!["--command".into(), command.clone()];
            if *transport == Transport::Pbm {
                program.flags.extend(["--transport".into(), "pbm".into()]);
            }
            programs.push(program);
        }
        Ok(programs)
    }
}
