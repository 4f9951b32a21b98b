//! `life info`: what a file holds, without loading it into an engine.

use anyhow::{Context, Result};
use life_core::{Edges, Rect};
use life_formats::{Format, Metadata};

use crate::args::entry::escape_control;
use crate::args::flags::InfoArgs;
use crate::input::{Input, trimmed};
use crate::run::summary::Facts;
use crate::sys::memory;
use crate::term::print::print_stdout;

/// Does `life info`.
pub fn info(args: &InfoArgs) -> Result<()> {
    let Input { name, board, write_options, .. } =
        Input::read(args.file.as_deref(), args.from, memory::budget())?;
    let board = trimmed(board).with_context(|| name.clone())?;
    let facts = Facts::of((&board).into()).with_context(|| name.clone())?;
    let file_bytes = args.file.as_ref().and_then(|path| path.metadata().ok()).map(|m| m.len());
    let is_quick =
        write_options.format == Format::Pbm || is_worth_hashing(facts.bounds, file_bytes);
    let digest = || {
        let is_wanted = is_quick && !args.no_digest;
        is_wanted.then(|| life_formats::digest(&board)).transpose().context(name)
    };

    let report = Report { facts, format: write_options.format, metadata: write_options.metadata };
    if args.json {
        return print_stdout(report.into_json(digest()?).as_bytes());
    }
    // The digest can take many seconds, so the rest is shown first.
    print_stdout(report.into_text().as_bytes())?;
    if args.no_digest {
        return Ok(());
    }
    let digest = digest()?.unwrap_or_else(|| "none: the box is too large to hash".into());
    print_stdout(line("digest", &digest).as_bytes())
}

fn line(label: &str, value: &str) -> String {
    format!("{label:12}{}\n", escape_control(value))
}

/// Whether hashing this box takes a few seconds at most, or not much longer than reading did.
fn is_worth_hashing(bounds: Rect, file_bytes: Option<u64>) -> bool {
    const A_FEW_SECONDS: u64 = 2 << 30;
    /// However short a row is, it costs as much as this many bytes.
    const SHORTEST_ROW: u64 = 32;
    let bytes = bounds.width.div_ceil(8).max(SHORTEST_ROW).saturating_mul(bounds.height);
    let is_quick = bounds.is_empty() || bytes <= A_FEW_SECONDS.max(8 * file_bytes.unwrap_or(0));
    is_quick && bounds.check_sides().is_ok()
}

struct Report {
    facts: Facts,
    format: Format,
    metadata: Metadata,
}

impl Report {
    fn into_json(self, digest: Option<String>) -> String {
        let mut json = self.facts.to_json();
        json["format"] = self.format.name().into();
        json["digest"] = digest.into();
        json["name"] = self.metadata.name.into();
        json["author"] = self.metadata.author.into();
        json["comments"] = self.metadata.comments.into();
        // JSON lets through some control characters that a terminal obeys.
        let escaped =
            |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
        json.to_string().chars().map(escaped).collect::<String>() + "\n"
    }

    fn into_text(self) -> String {
        let Facts { bounds: Rect { x, y, width, height }, generation, population, rule, edges } =
            self.facts;
        let has_position = edges == Edges::Open || (x, y) != (0, 0);
        let fields = [
            ("name", self.metadata.name),
            ("author", self.metadata.author),
            ("format", Some(self.format.to_string())),
            ("size", Some(format!("{width}x{height}"))),
            ("position", has_position.then(|| format!("{x},{y}"))),
            ("population", Some(population.to_string())),
            ("rule", Some(rule.to_string())),
            ("edges", Some(edges.to_string())),
            ("generation", Some(generation.to_string())),
        ];
        fields.into_iter().filter_map(|(label, value)| Some(line(label, &value?))).collect()
    }
}
