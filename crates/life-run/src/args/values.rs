//! Parsers for the values of flags. `clap` puts the flag and the value before each message.

use std::time::Duration;

use life_census::Symmetry;
use life_core::{B0, Edges, Rect};
use life_formats::{Format, ReadOptions, Separator, WriteOptions};
use life_render::Scale;

use super::choice::OneOf;
use crate::engine::{SharedEngine, all_engines};
use crate::input::{Addition, NamedPattern, PATTERNS, Transform};
use crate::output::{OutputFormat, PICTURE_FORMATS};
use crate::term::suggestion;

type Parsed<T> = Result<T, String>;

/// A whole number, also as `1_000_000`, `2.5e9` or `2^40`. Exact, where a float would round.
pub fn count(text: &str) -> Parsed<u64> {
    let malformed = || String::from("expected a whole number, such as 100, 1e6, 2^40 or 1_000_000");
    let too_large = || format!("too large: the most is {}", u64::MAX);
    let text = text.replace('_', "");
    if let Some((base, exponent)) = text.split_once('^') {
        let digits = |text: &str| match text.bytes().all(|byte| byte.is_ascii_digit()) {
            true => count(text),
            false => Err(malformed()),
        };
        let (base, exponent) = (digits(base)?, digits(exponent)?);
        // Any higher exponent gives the same answer: 0, 1 or too large.
        return base.checked_pow(exponent.min(64) as u32).ok_or_else(too_large);
    }
    let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits = format!("{whole}{fraction}");
    if whole.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(malformed());
    }
    let zeros = exponent.parse::<u32>().ok().and_then(|e| e.checked_sub(fraction.len() as u32));
    let scale = 10_u64.checked_pow(zeros.ok_or_else(malformed)?);
    let value = digits.parse::<u64>().ok().zip(scale).and_then(|(n, scale)| n.checked_mul(scale));
    value.ok_or_else(too_large)
}

/// A [`count`] of at least 1.
pub fn interval(text: &str) -> Parsed<u64> {
    match count(text)? {
        0 => Err("expected at least 1".into()),
        interval => Ok(interval),
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Until {
    Generation(u64),
    Stable,
}

pub(crate) fn until(text: &str) -> Parsed<Until> {
    if text.eq_ignore_ascii_case("stable") {
        return Ok(Until::Stable);
    }
    count(text).map(Until::Generation).map_err(|problem| {
        problem.replace("expected", "expected stable or") + &suggestion(text, &["stable"])
    })
}

pub fn threads(text: &str) -> Parsed<usize> {
    const MOST: usize = 1024;
    let threads = text.parse().ok().filter(|threads| (1..=MOST).contains(threads));
    threads.ok_or_else(|| format!("expected a number from 1 to {MOST}"))
}

pub(crate) fn density(text: &str) -> Parsed<f64> {
    let density = text.parse().ok().filter(|density| (0.0..=1.0).contains(density));
    density.ok_or_else(|| "expected a number from 0 to 1, such as 0.5".into())
}

/// A width and a height, as in `640x480`.
pub fn size(text: &str) -> Parsed<(u64, u64)> {
    let (width, height) =
        text.split_once(['x', 'X', '×']).ok_or("expected a width and a height, such as 640x480")?;
    Ok((count(width.trim())?, count(height.trim())?))
}

pub(crate) fn position(text: &str) -> Parsed<(i64, i64)> {
    let parse = |(x, y): (&str, &str)| x.trim().parse().ok().zip(y.trim().parse().ok());
    let position = text.split_once(',').and_then(parse);
    position.ok_or_else(|| "expected a column and a row, such as 10,20".into())
}

pub(crate) fn view(text: &str) -> Parsed<Rect> {
    let parse = |(corner, sides)| position(corner).ok().zip(size(sides).ok());
    let ((x, y), (width, height)) = text
        .rsplit_once(',')
        .and_then(parse)
        .ok_or("expected a column, a row and a size, such as -20,0,640x480")?;
    match Rect::new(x, y, width, height) {
        view if view.is_empty() => Err("it has no cells".into()),
        view if !Rect::PLANE.covers(view) => {
            Err("it reaches past 2^62, where the plane ends".into())
        }
        view => Ok(view),
    }
}

pub(crate) fn scale(text: &str) -> Parsed<Scale> {
    let within = || {
        let (width, height) = size(text).ok().filter(|&(width, height)| width.min(height) > 0)?;
        Some(Scale::Within(width, height))
    };
    let fraction = || interval(text.strip_prefix("1/")?).ok().map(Scale::Down);
    let decimal = || {
        let cells = text.parse::<f64>().ok()?.recip();
        (cells >= 1.0 && (cells - cells.round()).abs() < 1e-6)
            .then(|| Scale::Down(cells.round() as u64))
    };
    let scale =
        interval(text).ok().map(Scale::Up).or_else(within).or_else(fraction).or_else(decimal);
    scale.ok_or_else(|| {
        "expected the pixels per cell, such as 4 or 1/8, or a size such as 800x600".into()
    })
}

/// A time with its unit.
pub fn duration(text: &str) -> Parsed<Duration> {
    const UNITS: [(&str, f64); 5] =
        [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("min", 60.0), ("h", 3600.0)];
    let parse = |(unit, seconds): (&str, f64)| {
        let number: f64 = text.strip_suffix(unit)?.trim().parse().ok()?;
        Duration::try_from_secs_f64(number * seconds).ok()
    };
    let duration = UNITS.into_iter().find_map(parse);
    duration.ok_or_else(|| "expected a time with its unit, such as 100ms, 30s, 10m or 2h".into())
}

/// An amount of memory, such as `512M` or `1.5GiB`. The units are powers of 1024.
pub(crate) fn bytes(text: &str) -> Parsed<u64> {
    let upper = text.to_ascii_uppercase();
    let short = upper.strip_suffix("IB").or(upper.strip_suffix('B')).unwrap_or(&upper);
    let parse = |(power, unit): (i32, char)| {
        let number: f64 = short.strip_suffix(unit)?.trim().parse().ok()?;
        Some(number * 1024_f64.powi(power))
    };
    let bytes =
        (1..).zip("KMGTP".chars()).find_map(parse).or_else(|| Some(count(short).ok()? as f64));
    let bytes = bytes.filter(|bytes| bytes.is_finite() && *bytes >= 1.0);
    bytes.map(|bytes| bytes as u64).ok_or_else(|| "expected a size, such as 512M or 8G".into())
}

/// An engine that this CPU can run.
pub fn engine() -> OneOf<SharedEngine> {
    OneOf::new(all_engines().map(|(engine, _)| (engine.name().to_owned(), engine)))
}

pub(crate) fn pattern() -> OneOf<NamedPattern> {
    let named = OneOf::new(PATTERNS.map(|pattern @ (name, _)| (name, pattern.into())));
    named.or_with_digits("an apgcode such as xq4_153", |text| {
        let options = ReadOptions::default().with_format(Format::Apgcode);
        match life_formats::read_with(text.as_bytes(), &options) {
            Ok(_) => Ok((text, text).into()),
            Err(life_formats::Error::Invalid { problem, .. }) => Err(problem),
            Err(error) => Err(error.to_string()),
        }
    })
}

pub(crate) fn addition(text: &str) -> Parsed<Addition> {
    let (name, at) = (text.rsplit_once('@').filter(|(name, _)| !name.is_empty()))
        .ok_or("expected a file and a place, such as block.rle@10,-20")?;
    Ok(Addition { path: name.into(), pattern: pattern().find(name).ok(), at: position(at)? })
}

pub(crate) fn flip() -> OneOf<Transform> {
    OneOf::new([("x", Transform::FLIP_X), ("y", Transform::FLIP_Y)])
}

pub(crate) fn quarter_turns() -> OneOf<u32> {
    OneOf::new((0..4).map(|turns| (90 * turns, turns)))
}

pub fn symmetry() -> OneOf<Symmetry> {
    OneOf::new(Symmetry::ALL.iter().map(|&symmetry| (symmetry, symmetry)))
}

pub fn edges() -> OneOf<Edges> {
    let named = OneOf::new([Edges::Dead, Edges::Wrap, Edges::Open].map(|edges| (edges, edges)));
    named.or_with_digits("a grid such as K40*,30", |text| {
        match Edges::parse_grid(text).map_err(|error| error.to_string())? {
            (edges @ Edges::Surface(_), _) => Ok(edges),
            (edges, _) => Err(format!("write --edges {edges}, or put the grid in --rule")),
        }
    })
}

pub fn b0() -> OneOf<B0> {
    OneOf::new([B0::Literal, B0::Golly].map(|b0| (b0, b0)))
}

/// The formats, and those of their styles that have a name.
fn board_formats() -> impl Iterator<Item = (&'static str, WriteOptions)> {
    let styled = |(name, format, separator, plain_pbm)| {
        let mut options = WriteOptions::new(format);
        (options.style.separator, options.style.plain_pbm) = (separator, plain_pbm);
        (name, options)
    };
    let styles = [
        ("tsv", Format::Csv, Separator::Tab, false),
        ("spaces", Format::Csv, Separator::Space, false),
        ("p1", Format::Pbm, Separator::default(), true),
    ];
    let formats = Format::ALL.iter().chain([&Format::Apgcode]);
    let usual = formats.map(|&format| (format.name(), WriteOptions::new(format)));
    usual.chain(styles.map(styled))
}

pub fn format_to_read() -> OneOf<Format> {
    OneOf::new(board_formats().map(|(name, options)| (name, options.format)))
}

pub(crate) fn format_to_write() -> OneOf<OutputFormat> {
    let pictures = PICTURE_FORMATS.map(|(name, format)| (name, OutputFormat::Picture(format)));
    OneOf::new(
        board_formats().map(|(name, options)| (name, OutputFormat::Board(options))).chain(pictures),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_need_a_unit() {
        for (text, millis) in [("100ms", 100), ("1.5s", 1500), ("10m", 600_000), ("2h", 7_200_000)]
        {
            assert_eq!(duration(text), Ok(Duration::from_millis(millis)));
        }
        for text in ["", "30", "s", "-1s", "nans", "1e99h", "3 days"] {
            assert!(duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn memory_is_in_powers_of_1024() {
        let sizes = ["4096", "64k", "512M", "1.5GiB", "2 tb"].map(bytes);
        assert_eq!(sizes, [4096, 64 << 10, 512 << 20, 3 << 29, 2 << 40].map(Ok));
        for text in ["", "G", "0", "-1G", "infG", "nanM", "8X", "1.5"] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_scale_or_its_inverse_is_a_whole_number() {
        let within = Scale::Within(800, 600);
        let scales = [Scale::Up(4), Scale::Down(8), Scale::Down(8), Scale::Down(10), within];
        assert_eq!(["4", "1/8", "0.125", "0.1", "800x600"].map(scale), scales.map(Ok));
        for text in ["", "0", "-1", "1.5", "0.3", "1/0", "2/3", "0x9", "nan", "inf", "1e-400"] {
            assert!(scale(text).is_err(), "{text}");
        }
    }

    #[test]
    fn counts_are_exact() {
        for (text, value) in [
            ("0", 0),
            ("1_000_000", 1_000_000),
            ("1e6", 1_000_000),
            ("2.50E3", 2500),
            ("100.0", 100),
            ("2^40", 1_099_511_627_776),
            ("10^19", 10_000_000_000_000_000_000),
            ("1^99", 1),
            ("9.007199254740993e15", 9_007_199_254_740_993),
            ("18446744073709551615", u64::MAX),
        ] {
            assert_eq!(count(text), Ok(value));
        }
        for text in [
            "", "-1", "1.5", "1e-1", "1.25e1", "e5", "1e", "1,000", "ten", "2^", "^2", "2^-1",
            "2^3^2",
        ] {
            assert!(count(text).unwrap_err().contains("whole number"), "{text}");
        }
        for text in ["18446744073709551616", "2e19", "1e99", "2^64", "2^4294967296"] {
            assert!(count(text).unwrap_err().contains("too large"), "{text}");
        }
    }
}
