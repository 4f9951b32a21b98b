//! `life info`: what a file holds, without loading it into an engine.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use life_core::{Edges, Rect};
use life_formats::{Format, Metadata};

use crate::args::InfoArgs;
use crate::exit::harmless;
use crate::input::{Input, trimmed};
use crate::memory;
use crate::summary::Facts;

/// Does `life info`.
pub fn info(args: &InfoArgs) -> Result<()> {
    let Input { name, board, manner, .. } =
        Input::read(args.file.as_deref(), args.from, memory::budget())?;
    let describe = || -> Result<_> {
        let board = trimmed(board)?;
        let facts = Facts::of((&board).into())?;
        let file_bytes = args.file.as_ref().and_then(|path| path.metadata().ok()).map(|m| m.len());
        let is_quick = manner.format == Format::Pbm || is_worth_hashing(facts.bounds, file_bytes);
        Ok((facts, is_quick.then(|| life_formats::digest(&board)).transpose()?))
    };
    let (facts, digest) = describe().context(name)?;

    let report = Report { facts, digest, format: manner.format, metadata: manner.metadata };
    let mut out = BufWriter::new(io::stdout().lock());
    let written = if args.json { report.write_json(&mut out) } else { report.write_text(&mut out) };
    written.and_then(|()| out.flush()).context("cannot write standard output")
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
    digest: Option<String>,
    format: Format,
    metadata: Metadata,
}

impl Report {
    fn write_json(self, out: &mut impl Write) -> io::Result<()> {
        let mut json = self.facts.to_json();
        json["format"] = self.format.name().into();
        json["digest"] = self.digest.into();
        json["name"] = self.metadata.name.into();
        json["author"] = self.metadata.author.into();
        json["comments"] = self.metadata.comments.into();
        // JSON lets through some control characters that a terminal obeys.
        let escaped =
            |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
        writeln!(out, "{}", json.to_string().chars().map(escaped).collect::<String>())
    }

    fn write_text(self, out: &mut impl Write) -> io::Result<()> {
        let Facts { bounds: Rect { x, y, width, height }, generation, population, rule, edges } =
            self.facts;
        let has_position = edges == Edges::Open || (x, y) != (0, 0);
        let digest = self.digest.unwrap_or_else(|| "none: the box is too large to hash".into());
        for (label, value) in [
            ("name", self.metadata.name),
            ("author", self.metadata.author),
            ("format", Some(self.format.to_string())),
            ("size", Some(format!("{width}x{height}"))),
            ("position", has_position.then(|| format!("{x},{y}"))),
            ("population", Some(population.to_string())),
            ("rule", Some(rule.to_string())),
            ("edges", Some(edges.to_string())),
            ("generation", Some(generation.to_string())),
            ("digest", Some(digest)),
        ] {
            if let Some(value) = value {
                writeln!(out, "{label:12}{}", harmless(value))?;
            }
        }
        Ok(())
    }
}
