//! The search and the choice of a program. The engines' tests run the results on boards.

use life_core::Rule;
use proptest::prelude::*;

use super::cache::{BUILT_IN_UPDATES, CachedRule};
use super::gate::Arity;
use super::jit;
use super::program::Program;
use super::search::Search;
use super::stepper::Sides;
use super::table::Table;
use crate::Backend;
use crate::testing::{any_two_state_rule, seeded};

pub(super) const SIDES: [Sides; 2] = [Sides::InColumns, Sides::InWord];

pub(super) fn search(rule: Rule, arity: Arity, rounds: u32) -> Search {
    let mut search = Search::new(Table::of_rule(rule), arity);
    (0..rounds).for_each(|_| search.do_round());
    search
}

/// The rules whose circuit is a constant, one cell, or the opposite of one cell.
pub(super) fn rules_with_no_gate() -> impl Iterator<Item = Rule> {
    let both = |bit: u16| [0, 1].map(|value| Rule::from_3x3_fn(|cells| cells >> bit & 1 == value));
    (0..=9).flat_map(both)
}

#[test]
fn the_check_passes_a_program_for_its_own_rule_and_for_no_other() {
    let rule: Rule = "B3/S2-i34q".parse().unwrap();
    for (backend, sides) in Backend::available().flat_map(|backend| SIDES.map(|it| (backend, it))) {
        let program = Program::interpreted(search(rule, Arity::Two, 1).best(), sides);
        assert!(program.is_right(&Table::of_rule(rule), backend));
        for changed in 0..512 {
            let other = Rule::from_3x3_fn(|cells| rule.next_from_3x3(cells) != (cells == changed));
            assert!(!program.is_right(&Table::of_rule(other), backend), "{changed:09b}");
        }
    }
}

#[test]
fn a_rule_may_need_no_gate() {
    for rule in rules_with_no_gate() {
        for backend in Backend::with_and_without_jit() {
            let programs = SIDES.map(|sides| CachedRule::find(rule, backend).program(sides));
            assert!(
                programs.iter().all(|it| it.is_right(&Table::of_rule(rule), backend)),
                "{rule}"
            );
        }
    }
}

#[test]
fn a_much_used_rule_gets_machine_code_wherever_that_is_offered() {
    for rule in ["B3578/S1246", "B2e3/S2-i34q"].map(|rule| rule.parse::<Rule>().unwrap()) {
        for backend in Backend::with_and_without_jit() {
            let cached = CachedRule::find(rule, backend);
            cached.add_work(BUILT_IN_UPDATES);
            let program = cached.program_unless_built_in(Sides::InColumns);
            let is_generated = program.is_some_and(|program| program.is_generated());
            assert_eq!(is_generated, jit::arity(backend).is_some(), "{rule} on {backend:?}");
        }
    }
}

/// The bounds are on instructions for two cells. The speeds in `docs/speed.md` need about these.
#[test]
fn the_search_finds_small_circuits() {
    for (rule, of_two_inputs, of_three_inputs) in
        [("HighLife", 42, 22), ("Day & Night", 46, 24), ("B2/S34H", 42, 22), ("tlife", 66, 38)]
    {
        let cost = |arity| search(rule.parse().unwrap(), arity, 5).cost();
        let (two, three) = (cost(Arity::Two), cost(Arity::Three));
        assert!(two <= of_two_inputs && three <= of_three_inputs, "{rule}: {two} and {three}");
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn each_round_ends_on_a_right_circuit_and_always_on_the_same_one(rule in any_two_state_rule()) {
        for rounds in 0..3 {
            let [first, second] = [(); 2].map(|()| search(rule, Arity::Two, rounds));
            prop_assert!(first.best().gates == second.best().gates);
            let program = Program::interpreted(first.best(), Sides::InColumns);
            prop_assert!(program.is_right(&Table::of_rule(rule), Backend::widest()));
        }
    }
}
