//! Interning: each distinct pair of phases is stored once, and gets a small number.

use std::hash::BuildHasher;
use std::hint;

use foldhash::HashMap;

use super::cells::{Phase, Phases};

/// The number of some interned phases. Tags are assigned by comparing cells, so equal tags mean
/// equal phases, unless they are [`UNTAGGED`].
pub(super) type Tag = u16;

pub(super) const UNTAGGED: Tag = 0;

/// The tag of phases with no live cells, which are always interned.
pub(super) const DEAD: Tag = 1;

/// The first tag that is given out.
const FIRST: usize = 2;

pub(super) struct Interner {
    /// Indexed by tag. The entry for [`UNTAGGED`] is a dummy, which saves [`get_or`](Self::get_or)
    /// a branch.
    phases: Vec<Phases>,
    /// By the hash of their phases.
    tags: HashMap<u64, Tag>,
}

impl Interner {
    pub fn new() -> Self {
        Self { phases: vec![[Phase::DEAD; 2]; FIRST], tags: HashMap::default() }
    }

    /// The number of tags given out.
    pub fn len(&self) -> usize {
        self.phases.len() - FIRST
    }

    /// The phases of `tag`, or `untagged` if the tag is [`UNTAGGED`].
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
