/// Sizes that were found by measuring. Tests shrink them, so that small boards take the paths of
/// large ones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// The most new questions of a level that are expanded together.
    pub chunk: usize,
    /// The size of the array of nodes from which threads are used.
    pub words_for_threads: usize,
    /// The fewest new questions that are worth dividing between two threads, at the lowest level.
    pub questions_for_threads: usize,
    /// The work after which a step is long enough to wake other threads for.
    pub work_for_threads: u64,
    /// The most work between two reports, in estimated nanoseconds.
    pub work_per_slice: u64,
    /// The nodes to index, copy or collect between two reports. It is a multiple of 64.
    pub nodes_per_poll: usize,
}

impl Tuning {
    pub const DEFAULT: Self = Self {
        chunk: 256,
        words_for_threads: 1 << 18,
        questions_for_threads: 128,
        work_for_threads: 500_000,
        work_per_slice: 100_000_000,
        nodes_per_poll: 1 << 20,
    };
}
