//! The flags of `life bench`, checked and turned into the cases and engines to run.

use std::time::Duration;

use anyhow::{Context, Result};
use life_core::B0;
use life_run::{BoardOptions, bad_usage, print_stderr};

use super::args::BenchArgs;
use super::case::{BenchCase, Settings};
use super::engine::{BenchEngine, Runner};
use super::golly::{self, Algorithm};
use crate::external::{ChildScope, ProbeOptions, Program, Transport, build_all};

/// The built-in workloads that the flags choose, and then the user's board.
pub fn cases(args: &BenchArgs) -> Result<Vec<BenchCase>> {
    let open = |board: BoardOptions| -> Result<_> {
        let memory = life_run::free_memory();
        Ok((board.label(), board.arrange(board.open(memory)?, memory)?))
    };
    let users_board = args.board.check_optional()?.map(open).transpose()?;
    if users_board.is_none() && args.generations.is_some() {
        return Err(bad_usage("-n is for a board of your own: a FILE, --soup or --pattern"));
    }
    let workloads = if users_board.is_none() && args.workload.is_empty() {
        [life_conformance::workloads(), life_conformance::far_workloads()].concat()
    } else {
        args.workload.clone()
    };
    let (mut cases, (edges, size)) = (Vec::new(), args.board.edges_and_size()?);
    if users_board.is_none() && size.is_some() {
        return Err(bad_usage("a grid is for a board of your own: a FILE, --soup or --pattern"));
    }
    for workload in workloads {
        cases.extend(BenchCase::built_in(workload, args.board.rule(), edges, args.board.b0())?);
    }
    if let Some((name, board)) = users_board {
        let generations = args.generations.unwrap_or(1000);
        cases.push(BenchCase::users_board(&name, board, generations).context(name)?);
    }
    if cases.is_empty() {
        return Err(bad_usage("no chosen workload can have that --rule and --edges"));
    }
    Ok(cases)
}

/// Our engines, then `bgolly`, then the user's engines.
pub fn engines<'a>(args: &BenchArgs, scope: &'a ChildScope) -> Result<Vec<BenchEngine<'a>>> {
    let life = std::env::current_exe().context("cannot find this program's own file")?;
    let threads = args.threads.unwrap_or_else(life_run::cpu_count).to_string();
    let ours = args.engine.iter().map(|engine| {
        let flags = ["internal-worker", "--engine", engine.name(), "--threads", &threads];
        let command = [life.clone().into()].into_iter().chain(flags.map(Into::into)).collect();
        Runner::Ours(Program::new(engine.name(), command, Transport::Pbm, scope))
    });
    let golly = (!args.no_bgolly && golly::is_installed())
        .then_some(Runner::Golly(scope, Algorithm::QuickLife));

    let rule = args.board.rule().unwrap_or_default();
    let edges =
        args.board.edges_and_size()?.0.filter(|edges| edges.is_finite()).unwrap_or_default();
    let probes = ProbeOptions { rule, edges, ..ProbeOptions::default() };
    let external = build_all(&args.external.check()?, &probes, scope)?;
    for program in &external {
        program.found.iter().for_each(|found| {
            print_stderr(format_args!("{}: {}", program.name, found.description))
        });
    }
    let external = external.into_iter().map(Runner::External);
    let startup_limit = (args.time / 4).max(Duration::from_secs(10));
    let runners = ours.chain(golly).chain(external);
    let settings = Settings { rule, edges, b0: args.board.b0().unwrap_or(B0::Literal) };
    Ok(runners.map(|runner| BenchEngine::new(runner, settings, startup_limit)).collect())
}
