//! Detecting the CPU's instruction sets, and running a task on one of them.

use std::fmt;

use super::traits::{Task, Vector};
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512, sse2};

/// An instruction set that this CPU is known to have.
///
/// ```
/// use life_fast::{Backend, Dense};
///
/// let engines: Vec<Dense> = Backend::available().map(|b| Dense::new().with_backend(b)).collect();
/// assert!(!engines.is_empty());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Backend {
    name: &'static str,
    kind: Kind,
    /// Whether rules may run as generated code.
    has_jit: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Cpu),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Cpu),
    #[cfg(target_arch = "x86_64")]
    Sse2,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
    Portable,
    #[cfg(test)]
    Simulated,
}

impl Backend {
    const PORTABLE: Self = Self::new("portable", Kind::Portable);

    const fn new(name: &'static str, kind: Kind) -> Self {
        Self { name, kind, has_jit: false }
    }

    /// Every back end that this CPU can run, widest first. `portable` is always among them.
    pub fn available() -> impl Iterator<Item = Self> {
        let backends = [
            #[cfg(target_arch = "x86_64")]
            avx512::Cpu::detect()
                .map(|cpu| Self { has_jit: true, ..Self::new("avx512", Kind::Avx512(cpu)) }),
            #[cfg(target_arch = "x86_64")]
            avx2::Cpu::detect()
                .map(|cpu| Self { has_jit: true, ..Self::new("avx2", Kind::Avx2(cpu)) }),
            #[cfg(target_arch = "x86_64")]
            Some(Self::new("sse2", Kind::Sse2)),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Some(Self::new("neon", Kind::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Self::new("simd128", Kind::Simd128)),
            Some(Self::PORTABLE),
            // The simulated back end does not depend on the CPU, and is slow under emulation.
            #[cfg(test)]
            std::env::var_os("LIFE_SKIP_SIMULATED")
                .is_none()
                .then_some(Self::new("simulated", Kind::Simulated)),
        ];
        backends.into_iter().flatten()
    }

    /// The widest back end that this CPU can run.
    pub fn widest() -> Self {
        Self::available().next().unwrap_or(Self::PORTABLE)
    }

    /// Its name, such as `avx512`, `avx2`, `sse2`, `neon`, `simd128` or `portable`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether this is AVX-512 or AVX2, and code may be generated for it.
    #[allow(dead_code, reason = "some builds have no code generator")]
    pub(crate) fn has_jit(self) -> bool {
        self.has_jit
    }

    /// Each available back end, and then again without generated code if it has that.
    #[cfg(test)]
    pub(crate) fn with_and_without_jit() -> impl Iterator<Item = Self> {
        let without = Self::available().filter(|backend| backend.has_jit);
        Self::available().chain(without.map(|backend| Self { has_jit: false, ..backend }))
    }

    /// The words in a vector.
    pub(crate) fn lanes(self) -> usize {
        struct CountLanes;
        impl Task for CountLanes {
            type Output = usize;

            fn run<V: Vector>(self, _: V::Cpu) -> usize {
                V::LANES
            }
        }
        self.run(CountLanes)
    }

    /// Runs `task` with this back end's vectors. Call this inside each rayon job, because a closure
    /// does not inherit `#[target_feature]`.
    pub(crate) fn run<T: Task>(self, task: T) -> T::Output {
        match self.kind {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(cpu) => cpu.run(task),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(cpu) => cpu.run(task),
            #[cfg(target_arch = "x86_64")]
            Kind::Sse2 => task.run::<sse2::Sse2>(()),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Kind::Neon => task.run::<super::neon::Neon>(()),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Kind::Simd128 => task.run::<super::simd128::Simd128>(()),
            Kind::Portable => task.run::<u64>(()),
            #[cfg(test)]
            Kind::Simulated => task.run::<super::simulated::Simulated>(()),
        }
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Backend").field(&self.name).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The other tests run on each of these, so a back end that is missing would go untested.
    ///
    /// `.ci/run` sets `LIFE_EXPECTED_BACKENDS` from what it knows of the real or emulated CPU.
    #[test]
    fn the_expected_back_ends_are_offered() {
        let offered = Backend::available().map(Backend::name).collect::<Vec<_>>().join(" ");
        let always = match std::env::consts::ARCH {
            "x86_64" => "sse2 portable",
            "aarch64" => "neon portable",
            _ => "portable",
        };
        assert!(offered.contains(always), "{offered}");
        if let Ok(expected) = std::env::var("LIFE_EXPECTED_BACKENDS") {
            assert_eq!(offered, expected);
        }
    }
}
