use std::collections::BTreeMap;

use crate::object::Object;

/// What a pattern is, or what becomes of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Identity {
    /// It recurs from generation 0: it is empty, a still life, an oscillator or a spaceship.
    #[non_exhaustive]
    Periodic {
        /// The whole pattern, which may be several strict objects.
        object: Object,
        /// Its strict objects. `None` if it will not separate in a reasonable time.
        parts: Option<Vec<Object>>,
    },
    /// It becomes still lifes, oscillators and spaceships that will never meet.
    #[non_exhaustive]
    Settles {
        /// The generations that it takes to do so.
        lifespan: u64,
        /// The live cells at the end of the lifespan, with those of the ships.
        final_population: u64,
        /// The strict objects as they are at the end of the lifespan. `None` if they will not
        /// separate in a reasonable time.
        parts: Option<Vec<Object>>,
    },
    /// Its population grows without end, as that of a gun or a puffer does.
    Grows,
    /// It has done none of these within the limits.
    #[non_exhaustive]
    Unknown {
        /// How far it was run.
        generations: u64,
    },
}

impl Identity {
    /// `empty`, `still life`, `oscillator`, `spaceship`, `settles`, `grows` or `unknown`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Periodic { object, .. } if object.cells().next().is_none() => "empty",
            Self::Periodic { object, .. } if object.displacement() != (0, 0) => "spaceship",
            Self::Periodic { object, .. } if object.period() == 1 => "still life",
            Self::Periodic { .. } => "oscillator",
            Self::Settles { .. } => "settles",
            Self::Grows => "grows",
            Self::Unknown { .. } => "unknown",
        }
    }

    /// The whole pattern, if it is periodic.
    pub fn object(&self) -> Option<&Object> {
        if let Self::Periodic { object, .. } = self { Some(object) } else { None }
    }

    /// The strict objects that the pattern is made of, or that it leaves.
    pub fn parts(&self) -> Option<&[Object]> {
        match self {
            Self::Periodic { parts, .. } | Self::Settles { parts, .. } => parts.as_deref(),
            Self::Grows | Self::Unknown { .. } => None,
        }
    }

    /// How many of those [parts](Self::parts) have each apgcode.
    pub fn census(&self) -> Option<BTreeMap<&str, u64>> {
        let mut counts = BTreeMap::new();
        self.parts()?.iter().for_each(|part| *counts.entry(part.apgcode()).or_default() += 1);
        Some(counts)
    }
}
