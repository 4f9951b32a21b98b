/// A union-find structure: the numbers from 0, in sets that can be joined.
#[derive(Default)]
pub(crate) struct DisjointSets {
    /// No parent is greater than its child, so the root of a set is its least member.
    parents: Vec<u32>,
}

impl DisjointSets {
    /// Puts each of `count` numbers in a set of its own.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    /// Returns whether the two were in different sets.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b) as u32;
        a != b
    }

    /// Numbers the sets from 0. Returns the set of each member, and how many sets there are.
    pub fn into_labels(self) -> (Vec<u32>, usize) {
        let (mut labels, mut count) = (self.parents, 0);
        for member in 0..labels.len() {
            let parent = labels[member] as usize;
            labels[member] = if parent == member { count } else { labels[parent] };
            count += u32::from(parent == member);
        }
        (labels, count as usize)
    }
}
