//! Phases that have been seen before, each kept once.

use std::hash::BuildHasher;
use std::hint;

use foldhash::HashMap;

use super::cells::{Phase, Phases};

/// A number in the catalog. Tags are given by comparing cells, so the same tag means the same
/// phases, unless it is [`UNTAGGED`].
pub(super) type Tag = u16;

pub(super) const UNTAGGED: Tag = 0;

/// The tag of no live cells, which every catalog has.
pub(super) const DEAD: Tag = 1;

/// The first tag that is given out.
const FIRST: usize = 2;

pub(super) struct Interner {
    /// By tag. The first is a stand-in, which spares [`get_or`](Self::get_or) a branch.
    phases: Vec<Phases>,
    /// By the hash of their phases.
    tags: HashMap<u64, Tag>,
}

impl Interner {
    pub fn new() -> Self {
        Self { phases: vec![[Phase::DEAD; 2]; FIRST], tags: HashMap::default() }
    }

    /// The tags that have been given out.
    pub fn len(&self) -> usize {
        self.phases.len() - FIRST
    }

    /// The phases of `tag` or, if that is none, those that are given.
    #[inline(always)]
    pub fn get_or<'a>(&'a self, tag: Tag, untagged: &'a Phases) -> &'a Phases {
        hint::select_unpredictable(tag == UNTAGGED, untagged, &self.phases[usize::from(tag)])
    }

    /// The tag of these phases, which are added if they are new. `None` if there is no room.
    pub fn intern(&mut self, phases: &Phases) -> Option<Tag> {
        if *phases == [Phase::DEAD; 2] {
            return Some(DEAD);
        }
        let hash = self.tags.hasher().hash_one((&phases[0].0, &phases[1].0));
        if let Some(&tag) = self.tags.get(&hash)
            && self.phases[usize::from(tag)] == *phases
        {
            return Some(tag);
        }
        let tag = Tag::try_from(self.phases.len()).ok()?;
        self.phases.try_reserve(1).and(self.tags.try_reserve(1)).ok()?;
        self.phases.push(*phases);
        self.tags.insert(hash, tag);
        Some(tag)
    }

    pub fn clear(&mut self) {
        self.phases.truncate(FIRST);
        self.tags.clear();
    }
}
