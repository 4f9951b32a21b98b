use std::fmt;

/// Escapes control characters, so that text from a file cannot break a line or drive the terminal.
pub fn escape_control(text: impl fmt::Display) -> String {
    let mut line = String::new();
    for c in text.to_string().chars() {
        if c.is_control() { line.extend(c.escape_default()) } else { line.push(c) }
    }
    line
}

/// A count with its noun, such as `1 rank` or `2 ranks`.
pub fn pluralize(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "; did you mean …?" with the name that is closest to `text`, or nothing if none is close.
pub fn suggestion(text: &str, names: &[&str]) -> String {
    let text = text.to_ascii_lowercase();
    let distance = |name: &str| strsim::damerau_levenshtein(&text, name);
    let is_close = |name: &&&str| {
        // A part of the name will do, as in `gun` or `avx2`.
        distance(name) <= (name.len() / 3).max(1) || (text.len() >= 3 && name.contains(&text))
    };
    let closest = names.iter().filter(is_close).min_by_key(|name| distance(name));
    closest.map(|name| format!("; did you mean {name}?")).unwrap_or_default()
}

/// A rate in at most three digits, such as `7.5`, `120` or `3.4M`.
pub fn si_suffix(mut rate: f64) -> String {
    if rate >= 999.5e18 {
        return format!("{rate:.1e}");
    }
    let mut suffix = "";
    for larger in ["k", "M", "G", "T", "P", "E"] {
        if rate >= 999.5 {
            (rate, suffix) = (rate / 1000.0, larger);
        }
    }
    let decimals = usize::from(rate < 9.95 && (rate - rate.round()).abs() >= 0.05);
    format!("{rate:.decimals$}{suffix}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rates_have_at_most_three_digits() {
        let rates = [0.0, 0.26, 2.0, 7.46, 9.99, 120.4, 999.7, 3_440_000.0, 1.8e19];
        assert_eq!(
            rates.map(si_suffix),
            ["0", "0.3", "2", "7.5", "10", "120", "1k", "3.4M", "18E"]
        );
    }
}
