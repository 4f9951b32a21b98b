//! `life census`: what many random soups leave.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use indicatif::HumanCount;
use life_census::{Census, SoupSearch, Symmetry, common_name};
use life_core::Rule;
use life_formats::GollyRule;
use life_run::{
    Progress, bad_usage, escape_control, on_pool, print_stderr, print_stdout, shutdown, si_suffix,
    values,
};
use serde::Serialize;

use crate::report::json_line;

/// The flags of `life census`.
#[derive(Args)]
pub struct CensusArgs {
    /// Any text. Each soup's seed is this, followed by the soup's number, as in apgsearch
    #[arg(long, value_name = "PREFIX")]
    seed: String,

    /// How many soups to run; 1e6 and 1_000_000 work
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    soups: u64,

    /// The number of the first soup
    #[arg(long, value_name = "I", default_value_t = 0)]
    #[arg(value_parser = values::count, allow_negative_numbers = true)]
    first: u64,

    /// The shape and symmetry of the soups
    #[arg(long, value_name = "NAME", default_value = "C1", value_parser = values::symmetry())]
    symmetry: Symmetry,

    /// The rule, such as B36/S23, B3/S2-i34q or HighLife; it must not have B0
    #[arg(long, default_value = "B3/S23")]
    rule: GollyRule,

    /// The most threads to use [default: the CPUs that this process may use]
    #[arg(long, value_name = "N", value_parser = values::threads, allow_negative_numbers = true)]
    threads: Option<usize>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Show no progress bar and no summary
    #[arg(short, long)]
    quiet: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    soups: u64,
    objects: &'a BTreeMap<String, u64>,
    samples: &'a BTreeMap<String, Vec<String>>,
    unresolved: &'a [String],
    seconds: f64,
}

pub fn census(args: &CensusArgs) -> Result<()> {
    let CensusArgs { first, rule: GollyRule { rule, grid, .. }, symmetry, .. } = *args;
    let Some(end) = first.checked_add(args.soups) else {
        return Err(bad_usage("--first and --soups add up to more than a soup's number can be"));
    };
    if grid.is_some() {
        return Err(bad_usage("soups run on the open plane; leave the grid out of --rule"));
    }
    let search = SoupSearch::new(&args.seed).with_rule(rule).with_symmetry(symmetry);
    let _guard = shutdown::finish_before_exit()?;
    on_pool(args.threads, || {
        let since = Instant::now();
        let mut progress = Progress::start("searching", "soup", 0, Some(args.soups), args.quiet);
        let census = search.run_with(first..end, &mut |begun| {
            if let Some(progress) = progress.as_mut().filter(|_| shutdown::has_ticked()) {
                progress.set_position(begun);
            }
            shutdown::signal().map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
        })?;
        drop(progress);
        let printed = args.print(&census, since.elapsed().as_secs_f64());
        if census.soups < args.soups {
            let (next, left) = (first + census.soups, args.soups - census.soups);
            let flags = args.soup_flags("--seed", &args.seed);
            print_stderr(format_args!(
                "interrupted; to go on: life census {flags} --first {next} --soups {left}"
            ));
        }
        printed
    })
}

impl CensusArgs {
    fn print(&self, census: &Census, seconds: f64) -> Result<()> {
        let Census { soups, ref objects, ref samples, ref unresolved, .. } = *census;
        if self.json {
            let report = Report { soups, objects, samples, unresolved, seconds };
            return print_stdout(json_line(&report)?.as_bytes());
        }
        print_stdout(self.table(census).as_bytes())?;
        if !self.quiet {
            print_stderr(format_args!(
                "{} objects of {} kinds in {} soups, {} unresolved; {seconds:.2} s, {} soups/s",
                HumanCount(objects.values().sum()),
                HumanCount(objects.len() as u64),
                HumanCount(soups),
                HumanCount(unresolved.len() as u64),
                si_suffix(soups as f64 / seconds),
            ));
        }
        Ok(())
    }

    /// A row for each kind of object, from the rarest, and then one for each unresolved soup.
    fn table(&self, census: &Census) -> String {
        /// A longer apgcode pushes the rest of its own row aside, and does not widen the column.
        const WIDEST: usize = 48;
        let mut objects: Vec<_> = census.objects.iter().collect();
        objects.sort_by_key(|&(_, count)| count);
        let command = |name: &str, seed: &str| {
            format!("life {name} {}", self.soup_flags("--census-soup", seed))
        };
        let of_objects = objects.into_iter().map(|(code, &count)| {
            let (name, seed) = (common_name(code).unwrap_or(""), &census.samples[code][0]);
            [HumanCount(count).to_string(), code.clone(), name.into(), command("play", seed)]
        });
        let of_soups = (census.unresolved.iter())
            .map(|seed| ["", "(unresolved soup)", "", &command("identify", seed)].map(Into::into));
        let heading = ["count", "apgcode", "name", "the first soup that has one"].map(Into::into);
        let rows: Vec<[String; 4]> =
            [heading].into_iter().chain(of_objects).chain(of_soups).collect();

        let [a, b, c] = [0, 1, 2].map(|column| {
            rows.iter()
                .map(|row| row[column].len())
                .filter(|&width| width <= WIDEST)
                .max()
                .unwrap_or(0)
        });
        let line = |[count, code, name, command]: [String; 4]| {
            format!("{count:>a$}  {code:b$}  {name:c$}  {}\n", escape_control(command))
        };
        rows.into_iter().map(line).collect()
    }

    /// The flags that give a command this `seed`, with the search's symmetry and rule.
    fn soup_flags(&self, flag: &str, seed: &str) -> String {
        // An argument cannot hold the one character that cannot be quoted, which is NUL.
        let quoted = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
        let separator = if seed.starts_with('-') { '=' } else { ' ' };
        let mut flags = format!("{flag}{separator}{}", quoted(seed));
        if self.symmetry != Symmetry::C1 {
            flags += &format!(" --symmetry {}", self.symmetry);
        }
        if self.rule.rule != Rule::LIFE {
            flags += &format!(" --rule {}", quoted(&self.rule.rule.to_string()));
        }
        flags
    }
}
