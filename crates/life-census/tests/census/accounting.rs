//! A census accounts for every cell.

use life_census::{Identity, Object, SoupSearch, Symmetry, identify};
use life_core::{Board, Engine, Reference, Rule};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{Cells, cells_of, stepped};

/// The cells that the reference gives after each object has been stepped on its own.
fn stepped_apart(objects: &[Object], rule: Rule, generations: u64) -> Vec<(i64, i64)> {
    let mut cells = Vec::new();
    for object in objects {
        let alone = Board::from_cells(object.cells()).unwrap().with_rule(rule);
        let mut sim = Reference::new().load(alone).unwrap();
        sim.advance(generations).unwrap();
        cells.extend(cells_of(&sim));
    }
    cells.sort();
    cells
}

/// Where the objects' periods and displacements say that they are after a multiple of all periods.
fn moved(objects: &[Object], generations: u64) -> Cells {
    let of = |object: &Object| {
        let ((dx, dy), periods) = (object.displacement(), (generations / object.period()) as i64);
        object.cells().map(|(x, y)| (x + periods * dx, y + periods * dy)).collect::<Vec<_>>()
    };
    objects.iter().flat_map(of).collect()
}

/// Rules whose soups mostly settle. The last has no symmetry at all.
fn any_calm_rule() -> impl Strategy<Value = Rule> {
    let named =
        ["Life", "B38/S238", "B3/S2-i34q", "B3678/S34678", "B36/S125", "B2/S34H", "B3/S12V"];
    let lopsided =
        Rule::from_3x3_fn(|cells| Rule::LIFE.next_from_3x3(cells) && cells != 0b110_010_001);
    let rules = named.map(|name| name.parse().unwrap()).into_iter().chain([lopsided]);
    select(rules.collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_objects_put_back_step_as_the_ash_does(
        rule in prop_oneof![1 => Just(Rule::LIFE), 2 => any_calm_rule()],
        symmetry in select(Symmetry::ALL),
        number in 0..1_000_000_u64,
        generations in 1..40_u64,
    ) {
        let search = SoupSearch::new("").with_rule(rule).with_symmetry(symmetry);
        let census = search.run(number..number + 1)?;
        prop_assume!(census.unresolved.is_empty());
        let soup = symmetry.soup(&number.to_string(), rule)?;
        let identity = identify(&soup)?;
        let counts = census.objects.iter().map(|(code, &count)| (code.as_str(), count));
        prop_assert_eq!(identity.census(), Some(counts.collect()));

        let Identity::Settles { lifespan, final_population, parts: Some(objects), .. } = identity
        else {
            panic!("{identity:?}");
        };
        let ash = stepped(soup.clone(), lifespan);
        prop_assert_eq!(ash.population()?, final_population);
        for generations in [0, generations] {
            let together = cells_of(&stepped(ash.clone(), generations));
            prop_assert_eq!(stepped_apart(&objects, rule, generations), Vec::from_iter(together));
        }

        // They never meet, and one generation sooner they were not all there.
        let period = objects.iter().map(Object::period).fold(1, num_integer::lcm);
        let far = 2000_u64.next_multiple_of(period);
        prop_assert_eq!(cells_of(&stepped(ash, far)), moved(&objects, far));
        if lifespan > 0 {
            let in_last_phase = |object: &Object| {
                let (dx, dy) = object.displacement();
                let cells = stepped_apart(std::slice::from_ref(object), rule, object.period() - 1);
                cells.into_iter().map(move |(x, y)| (x - dx, y - dy))
            };
            let run_backwards: Cells = objects.iter().flat_map(in_last_phase).collect();
            prop_assert_ne!(cells_of(&stepped(soup, lifespan - 1)), run_backwards);
        }
    }
}
