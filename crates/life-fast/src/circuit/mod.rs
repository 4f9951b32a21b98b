//! Rules as logic gates, so that every bit of a vector steps a cell of its own.
//!
//! An engine's inner loop is a [`RuleTask`], written once over any [`Stepper`]. A [`CompiledRule`]
//! runs it with one of these:
//!
//! | Stepper | For | Gates |
//! |---|---|---|
//! | A [`built_in`] circuit, in a [`walk`] | B3/S23 | 7½ with AVX-512, and otherwise 16 |
//! | The same | A Life-like rule, in a short run or where no code is generated | Some three times as many |
//! | A [`program`], in a [`program_stepper`] | Any rule | As few as the [`search`] has found |
//!
//! # Programs
//!
//! ```text
//!                                          ┌─▶ jit ─────────▶ machine code, for AVX-512 and AVX2
//!   truth table ─▶ search ─▶ netlist ──────┤
//!                                          └─▶ interpreter ─▶ a short loop for each gate
//! ```
//!
//! The [`search`] turns the rule's [`table`] into a [`netlist`] of [`gate`]s over some [`inputs`].
//! Whatever runs it must pass a [`check`] on all 512 states of 3×3 cells before it steps a board.
//! The [`cache`] keeps each rule's search, and continues it as the rule is used more.

mod built_in;
mod cache;
mod check;
mod compiled_rule;
mod gate;
mod inputs;
mod interpreter;
#[cfg(all(feature = "jit", target_arch = "x86_64"))]
mod jit;
#[cfg(not(all(feature = "jit", target_arch = "x86_64")))]
#[path = "jit/absent.rs"]
mod jit;
mod netlist;
mod program;
mod program_stepper;
mod search;
mod stepper;
mod table;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use built_in::{Circuit, CircuitTask, Sum};
#[cfg(test)]
pub(crate) use cache::BUILT_IN_UPDATES;
pub(crate) use compiled_rule::{CompiledRule, RuleTask};
pub(crate) use stepper::{Column, ColumnGroup, MAX_SAVED, ShiftedGroup, Sides, Stepper, as_column};
