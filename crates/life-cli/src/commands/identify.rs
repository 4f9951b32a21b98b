//! `life identify`: what a pattern is, or how long it lives and what it leaves.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use clap::Args;
use life_census::{IdentifyOptions, Identity, Object, common_name, identify_with};
use life_core::Edges;
use life_run::{BoardArgs, free_memory, on_pool, print_stderr, print_stdout, values};
use serde::Serialize;

use crate::report::{json_line, labelled_lines};
use crate::spinner;

/// The flags of `life identify`.
#[derive(Args)]
pub struct IdentifyArgs {
    /// The longest lifespan to wait for [default: as many generations as a few seconds allow]
    #[arg(short = 'n', long = "generations", value_name = "CAP")]
    #[arg(value_parser = values::count, allow_negative_numbers = true)]
    cap: Option<u64>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Serialize)]
struct Report<'a> {
    kind: &'static str,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    speed: Option<String>,
    apgcode: Option<&'a str>,
    name: Option<&'static str>,
    heat: Option<f64>,
    #[serde(rename = "mod")]
    modulus: Option<u64>,
    lifespan: Option<u64>,
    final_population: Option<u64>,
    census: Option<BTreeMap<&'a str, u64>>,
}

pub fn identify(args: &IdentifyArgs) -> Result<()> {
    let options = args.board.check()?;
    on_pool(None, || {
        let memory = free_memory();
        let (name, board) = (options.label(), options.arrange(options.open(memory)?, memory)?);
        if !matches!(board.edges(), Edges::Open | Edges::Dead) {
            let edges = board.edges();
            bail!(
                "{name}: it has {edges} edges; to identify its cells on the plane, add --edges open"
            );
        }
        let mut limits = IdentifyOptions::default().with_memory(memory);
        limits.cap = args.cap;
        let spinner = spinner::start().with_message("identifying");
        let identity = identify_with(&board, &limits).context(name)?;
        drop(spinner);

        let report = Report::new(&identity);
        print_stdout(if args.json { json_line(&report)? } else { report.to_text() }.as_bytes())?;
        remarks(&identity, board.edges()).for_each(print_stderr);
        Ok(())
    })
}

/// What the answer leaves out, and why.
fn remarks(identity: &Identity, edges: Edges) -> impl Iterator<Item = String> {
    let stays_in_place = identity.object().is_some_and(|object| object.speed().is_none());
    let of_edges = (edges == Edges::Dead && !stays_in_place)
        .then(|| "this is on the open plane, without the edges of the board".into());
    let of_limits = match *identity {
        Identity::Unknown { generations, .. } => Some(format!(
            "it was not seen to settle or grow in {generations} generations; it may need a larger \
             -n CAP, or have over 2^22 live cells in the phases of its period"
        )),
        Identity::Periodic { parts: None, .. } | Identity::Settles { parts: None, .. } => {
            Some("there is no census: its objects are too entangled to separate".into())
        }
        _ => None,
    };
    of_edges.into_iter().chain(of_limits)
}

impl<'a> Report<'a> {
    fn new(identity: &'a Identity) -> Self {
        let object = identity.object();
        let (dx, dy) = object.map(Object::displacement).unzip();
        let (lifespan, final_population) = match *identity {
            Identity::Settles { lifespan, final_population, .. } => {
                (Some(lifespan), Some(final_population))
            }
            _ => (None, None),
        };
        Self {
            kind: identity.kind(),
            period: object.map(Object::period),
            dx,
            dy,
            speed: object.and_then(Object::speed),
            apgcode: object.map(Object::apgcode),
            name: object.and_then(Object::name),
            heat: object.map(Object::heat),
            modulus: object.map(Object::modulus),
            lifespan,
            final_population,
            census: identity.census(),
        }
    }

    fn to_text(&self) -> String {
        let changes = |value: Option<String>| value.filter(|_| self.heat != Some(0.0));
        let displacement = self.dx.zip(self.dy).filter(|&moved| moved != (0, 0));
        let fields = [
            ("kind", Some(self.kind.into())),
            ("name", self.name.map(Into::into)),
            ("apgcode", self.apgcode.map(Into::into)),
            ("period", changes(self.period.map(|period| period.to_string()))),
            ("speed", self.speed.clone()),
            ("moves", displacement.map(|(dx, dy)| format!("{dx},{dy} in each period"))),
            ("heat", changes(self.heat.map(|heat| ((heat * 100.0).round() / 100.0).to_string()))),
            ("mod", changes(self.modulus.map(|modulus| modulus.to_string()))),
            ("lifespan", self.lifespan.map(|lifespan| lifespan.to_string())),
            ("population", self.final_population.map(|cells| format!("{cells} at the end"))),
        ];
        labelled_lines(fields.into_iter().chain(self.census_lines()))
    }

    /// The commonest objects come first. A single object is not listed as its own part.
    fn census_lines(&self) -> impl Iterator<Item = (&'static str, Option<String>)> {
        let others = self.census.iter().flatten().filter(|&(&code, _)| Some(code) != self.apgcode);
        let mut counts: Vec<_> = others.map(|(&code, &count)| (code, count)).collect();
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let width = counts.first().map_or(0, |(_, count)| count.to_string().len());
        let label = if self.lifespan.is_some() { "leaves" } else { "made of" };
        counts.into_iter().enumerate().map(move |(index, (code, count))| {
            let object = common_name(code).map_or(code.into(), |name| format!("{name} ({code})"));
            (if index == 0 { label } else { "" }, Some(format!("{count:width$} {object}")))
        })
    }
}
