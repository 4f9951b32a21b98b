use anyhow::Result;

use super::adapter::Source;
use super::child_scope::ChildScope;
use super::program::Program;
use super::protocol::Transport;

pub enum ExternalEngine {
    Source(Source),
    Command(String, Transport),
}

/// Compiles the sources that need it. No engine is started yet.
pub fn build_all<'a>(
    engines: &[ExternalEngine],
    scope: &'a ChildScope,
) -> Result<Vec<Program<'a>>> {
    let build = |(index, engine): (usize, &ExternalEngine)| match engine {
        ExternalEngine::Source(source) => source.build(scope, &format!("source-{index}")),
        ExternalEngine::Command(command, transport) => Ok(in_shell(command, *transport, scope)),
    };
    engines.iter().enumerate().map(build).collect()
}

fn in_shell<'a>(command: &str, transport: Transport, scope: &'a ChildScope) -> Program<'a> {
    let [shell, flag] = if cfg!(windows) { ["cmd", "/C"] } else { ["/bin/sh", "-c"] };
    let argv = vec![shell.into(), flag.into(), command.into()];
    let mut program = Program::new(command, argv, transport, scope);
    program.flags = vec!["--command".into(), command.into()];
    if transport == Transport::Pbm {
        program.flags.extend(["--transport".into(), "pbm".into()]);
    }
    program
}
