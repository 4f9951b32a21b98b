use std::collections::BTreeMap;
use std::ops::ControlFlow;

use life_census::{Census, SoupSearch};
use rayon::ThreadPoolBuilder;

fn on_threads(threads: usize, search: impl FnOnce() -> Census + Send) -> Census {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(search)
}

#[test]
fn a_census_is_the_sum_of_its_soups_on_any_number_of_threads() {
    let search = SoupSearch::new("k_test");
    let (mut objects, mut samples) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
    for number in 95..300 {
        for (code, count) in search.run(number..number + 1).unwrap().objects {
            *objects.entry(code.clone()).or_insert(0) += count;
            samples.entry(code).or_default().push(format!("k_test{number}"));
        }
    }
    samples.values_mut().for_each(|seeds| seeds.truncate(3));
    for threads in [1, 2, 7] {
        let census = on_threads(threads, || search.run(95..300).unwrap());
        assert_eq!((census.soups, &census.objects, &census.samples), (205, &objects, &samples));
    }
}

/// apgsearch finds a block-laying switch engine in this soup.
#[test]
fn a_soup_that_grows_is_listed_and_the_others_are_counted() {
    let search = SoupSearch::new("k_test");
    let (with, without) =
        (search.run(95_146..95_150).unwrap(), search.run(95_147..95_150).unwrap());
    assert_eq!((with.soups, with.objects), (4, without.objects));
    assert_eq!(with.unresolved, ["k_test95146"]);
}

#[test]
fn a_stopped_search_has_counted_just_the_first_soups() {
    let search = SoupSearch::new("stop");
    let stopped = on_threads(3, || {
        let report = &mut |begun| {
            if begun < 50 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        search.run_with(10..u64::MAX, report).unwrap()
    });
    assert!(stopped.soups >= 50);
    assert_eq!(stopped, search.run(10..10 + stopped.soups).unwrap());
    assert_eq!(search.run(5..5).unwrap(), Census::default());
}
