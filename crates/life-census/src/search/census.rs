use std::collections::BTreeMap;

use foldhash::HashMap;

/// How many seeds are kept for each kind of object.
const SAMPLES: usize = 3;

/// What a [`SoupSearch`](crate::SoupSearch) has found. Each list of seeds is in the order of the
/// search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// How many soups were run, with the unresolved ones. They are consecutive, from the first.
    pub soups: u64,
    /// The number of strict objects with each apgcode.
    pub objects: BTreeMap<String, u64>,
    /// For each apgcode, the seeds of the first three soups that leave such an object.
    pub samples: BTreeMap<String, Vec<String>>,
    /// The seeds of the soups that have not settled within the limits, or will not separate. None
    /// of their objects are counted.
    pub unresolved: Vec<String>,
}

/// One thread's share of a census. It gets the numbers of its soups in ascending order.
#[derive(Default)]
pub(super) struct Tally {
    pub soups: u64,
    /// For each apgcode, the count and the first soups.
    objects: HashMap<String, (u64, Vec<u64>)>,
    pub unresolved: Vec<u64>,
}

impl Tally {
    pub fn add(&mut self, apgcode: &str, soup: u64) {
        let Some((count, samples)) = self.objects.get_mut(apgcode) else {
            self.objects.insert(apgcode.into(), (1, vec![soup]));
            return;
        };
        *count += 1;
        if samples.len() < SAMPLES && !samples.contains(&soup) {
            samples.push(soup);
        }
    }

    /// Adds up the shares. `seed` gives the seed of a soup's number.
    pub fn into_census(shares: Vec<Self>, seed: impl Fn(u64) -> String) -> Census {
        let seeds = |mut soups: Vec<u64>, most| {
            soups.sort_unstable();
            soups.into_iter().take(most).map(&seed).collect()
        };
        let (mut census, mut unresolved) = (Census::default(), Vec::new());
        let mut samples = BTreeMap::<_, Vec<_>>::new();
        for share in shares {
            census.soups += share.soups;
            unresolved.extend(share.unresolved);
            for (apgcode, (count, soups)) in share.objects {
                samples.entry(apgcode.clone()).or_default().extend(soups);
                *census.objects.entry(apgcode).or_default() += count;
            }
        }
        let samples = samples.into_iter().map(|(code, soups)| (code, seeds(soups, SAMPLES)));
        Census { samples: samples.collect(), unresolved: seeds(unresolved, usize::MAX), ..census }
    }
}
