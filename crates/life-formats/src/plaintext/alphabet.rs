//! Which characters of a plaintext file are alive. That depends on the set that the file uses: if
//! it has `X` and only one other character, the other is dead, even if it is `O`.

use crate::error::quoted;
use crate::shared::scanner::Head;

const DEAD: &str = ".^0";
const ALIVE: &str = "O*X#1";

pub(super) const ZERO_OR_O: &str =
    "it is ambiguous whether 0 is a dead cell or a mistyped O; use O and . for alive and dead";

/// The characters that a file uses, with `o` and `x` as capitals.
#[derive(Clone, Default)]
pub(super) struct Alphabet {
    pub symbols: Vec<char>,
}

impl Alphabet {
    /// The alphabet of the head's rows, or `None` if they are not plaintext.
    pub fn of(head: Head) -> Option<Self> {
        let mut alphabet = Self::default();
        for row in rows(head).map(String::from_utf8_lossy) {
            for symbol in row.chars().filter(|c| !c.is_ascii_whitespace()) {
                if alphabet.insert(symbol) && alphabet.invalid_symbol().is_some() {
                    return None;
                }
            }
        }
        Some(alphabet)
    }

    /// Adds a character, and returns whether it is new. Fails if the alphabet is now invalid.
    pub fn add(&mut self, symbol: char) -> Result<bool, String> {
        if !self.insert(symbol) {
            Ok(false)
        } else if let Some(invalid_symbol) = self.invalid_symbol() {
            Err(not_a_cell(invalid_symbol))
        } else if self.has_any("0") && self.has_any(".") {
            Err(ZERO_OR_O.into())
        } else if !self.is_x_and_another() && self.has_any("O*") && self.has_any("X#1") {
            Err(self.ambiguity())
        } else {
            Ok(true)
        }
    }

    pub fn ambiguity(&self) -> String {
        let symbols = quoted(self.symbols.iter().collect::<String>());
        format!("it is ambiguous which of {symbols} are alive; use only X and ^")
    }

    /// This alphabet with the characters of `other` too.
    pub fn and(&self, other: &Self) -> Self {
        let mut both = self.clone();
        for &symbol in &other.symbols {
            both.insert(symbol);
        }
        both
    }

    pub fn is_alive(&self, symbol: char) -> bool {
        let symbol = capital(symbol);
        symbol == 'X' || ALIVE.contains(symbol) && !self.is_x_and_another()
    }

    /// Whether a whole file may use exactly these characters.
    pub fn is_valid(&self) -> bool {
        self.is_x_and_another() || self.symbols.iter().copied().all(is_standard)
    }

    pub fn has_live_o(&self) -> bool {
        self.has_any("O") && self.is_alive('O')
    }

    fn insert(&mut self, symbol: char) -> bool {
        let is_new = !self.symbols.contains(&capital(symbol));
        self.symbols.extend(is_new.then_some(capital(symbol)));
        is_new
    }

    /// A character that cannot be a cell, whatever others may follow.
    fn invalid_symbol(&self) -> Option<char> {
        let may_be_dead = self.symbols.len() == 1 || self.is_x_and_another();
        let is_invalid = |&c: &char| c.is_control() || !may_be_dead && !is_standard(c);
        self.symbols.iter().copied().rfind(is_invalid)
    }

    pub fn has_only(&self, symbols: &str) -> bool {
        self.symbols.iter().all(|&symbol| symbols.contains(symbol))
    }

    pub fn has_any(&self, symbols: &str) -> bool {
        self.symbols.iter().any(|&symbol| symbols.contains(symbol))
    }

    fn is_x_and_another(&self) -> bool {
        self.symbols.len() <= 2 && self.has_any("X")
    }
}

/// The lines of the head that are neither blank nor comments, trimmed of whitespace.
pub(super) fn rows(head: Head<'_>) -> impl Iterator<Item = &[u8]> {
    // The head may end in the middle of a UTF-8 character.
    let last_start = || head.bytes.iter().rposition(|byte| byte.leading_ones() != 1).unwrap_or(0);
    let end = if head.is_whole { head.bytes.len() } else { last_start() };
    Head { bytes: &head.bytes[..end], ..head }.trimmed_lines().filter(|row| !row.starts_with(b"!"))
}

fn capital(symbol: char) -> char {
    if matches!(symbol, 'o' | 'x') { symbol.to_ascii_uppercase() } else { symbol }
}

fn is_standard(symbol: char) -> bool {
    DEAD.contains(symbol) || ALIVE.contains(symbol)
}

pub(super) fn not_a_cell(symbol: char) -> String {
    let symbol = quoted(symbol.to_string());
    format!("{symbol} is not a cell; use O and . or X and ^ for alive and dead")
}
