//! What each back end implements, and what it runs.

use std::ops::{BitAnd, BitOr, BitXor};

use life_core::packing;

/// The lanes of the widest vector.
pub(crate) const MAX_LANES: usize = 8;

/// A word for each lane. Narrower vectors use the first few.
pub(crate) type Lanes = [u64; MAX_LANES];

/// Work that can be done with any kind of vector.
pub(crate) trait Task {
    type Output;

    fn run<V: Vector>(self, cpu: V::Cpu) -> Self::Output;
}

/// [`LANES`](Self::LANES) words side by side.
///
/// A vector can be made only from a [`Cpu`](Self::Cpu), so its operations are safe.
///
/// # Safety
/// The type is exactly `LANES` words, at most [`MAX_LANES`]. It is aligned at least as strictly as
/// a `u64`, and any bits are valid in it. A `Cpu` exists only where the vector's instructions do.
pub(crate) unsafe trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// Proof that this CPU has the instructions.
    type Cpu: Copy;

    const LANES: usize;

    /// The number of vector registers.
    const REGISTERS: usize = 16;

    /// Whether [`lookup`](Self::lookup) is one instruction.
    const HAS_LOOKUP: bool = false;

    /// Views `words` as vectors. Panics unless they are aligned and fill whole vectors.
    #[inline(always)]
    fn view(_: Self::Cpu, words: &[u64]) -> &[Self] {
        // SAFETY: a vector is nothing but words, and any bits are valid in both types.
        let (before, vectors, after) = unsafe { words.align_to() };
        assert!(before.is_empty() && after.is_empty());
        vectors
    }

    /// The mutable form of [`view`](Self::view).
    #[inline(always)]
    fn view_mut(_: Self::Cpu, words: &mut [u64]) -> &mut [Self] {
        // SAFETY: a vector is nothing but words, and any bits are valid in both types.
        let (before, vectors, after) = unsafe { words.align_to_mut() };
        assert!(before.is_empty() && after.is_empty());
        vectors
    }

    #[inline(always)]
    fn from_lanes(_: Self::Cpu, lanes: &Lanes) -> Self {
        // SAFETY: a vector is nothing but words, and no more of them than `lanes` has.
        unsafe { std::mem::transmute_copy(lanes) }
    }

    /// Vector number `index` of `words`, which need not be aligned.
    #[inline(always)]
    fn load(_: Self::Cpu, words: &[u64], index: usize) -> Self {
        let words = &words[index * Self::LANES..][..Self::LANES];
        // SAFETY: a vector is just this many words, and any bits are valid in it.
        unsafe { words.as_ptr().cast::<Self>().read_unaligned() }
    }

    /// The inverse of [`load`](Self::load).
    #[inline(always)]
    fn store(self, words: &mut [u64], index: usize) {
        let words = &mut words[index * Self::LANES..][..Self::LANES];
        // SAFETY: a vector is just this many words.
        unsafe { words.as_mut_ptr().cast::<Self>().write_unaligned(self) }
    }

    #[inline(always)]
    fn lanes(&self) -> &[u64] {
        const {
            assert!(Self::LANES <= MAX_LANES && size_of::<Self>() == 8 * Self::LANES);
            assert!(align_of::<Self>() >= align_of::<u64>());
        }
        // SAFETY: a vector is `LANES` words and is aligned for them, as asserted above.
        unsafe { std::slice::from_raw_parts(std::ptr::from_ref(self).cast(), Self::LANES) }
    }

    #[inline(always)]
    fn count_ones(self) -> u64 {
        let mut count = 0;
        for word in self.lanes() {
            count += u64::from(word.count_ones());
        }
        count
    }

    #[inline(always)]
    fn splat(cpu: Self::Cpu, word: u64) -> Self {
        Self::from_lanes(cpu, &[word; MAX_LANES])
    }

    /// The same bits in each half of each lane.
    #[inline(always)]
    fn splat_half(cpu: Self::Cpu, half: u32) -> Self {
        Self::splat(cpu, u64::from(half) * BOTH_HALVES)
    }

    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    /// Shifts each lane toward its high bit, by less than 64.
    fn shift_up(self, bits: u32) -> Self;

    /// Shifts each lane toward its low bit, by less than 64.
    fn shift_down(self, bits: u32) -> Self;

    /// Moves lane `i` to lane `(i + lanes) % LANES`.
    fn rotate_lanes(self, lanes: usize) -> Self;

    /// Moves each lane to the next, and fills the first from the last of `before`.
    fn slide_up(self, before: Self) -> Self;

    /// Moves each lane to the one before, and fills the last from the first of `after`.
    fn slide_down(self, after: Self) -> Self;

    /// Shifts each half of each lane toward its high bit, by less than 32.
    #[inline(always)]
    fn shift_halves_up(self, cpu: Self::Cpu, bits: u32) -> Self {
        self.shift_up(bits) & Self::splat(cpu, u64::from(u32::MAX << bits) * BOTH_HALVES)
    }

    /// Shifts each half of each lane toward its low bit, by less than 32.
    #[inline(always)]
    fn shift_halves_down(self, cpu: Self::Cpu, bits: u32) -> Self {
        self.shift_down(bits) & Self::splat(cpu, u64::from(u32::MAX >> bits) * BOTH_HALVES)
    }

    /// Moves each half of a lane to the next half, and the last to the first.
    #[inline(always)]
    fn rotate_halves_up(self) -> Self {
        self.shift_up(32) | self.slide_up(self).shift_down(32)
    }

    /// The inverse of [`rotate_halves_up`](Self::rotate_halves_up).
    #[inline(always)]
    fn rotate_halves_down(self) -> Self {
        self.shift_down(32) | self.slide_down(self).shift_up(32)
    }

    /// The first half of the lanes of `self`, then the second half of `other`. Needs two lanes.
    fn join_halves(self, other: Self) -> Self;

    /// Interleaves the lanes of `self` and `other`, and keeps the first and the last quarter of the
    /// result. Needs two lanes.
    fn zip_ends(self, other: Self) -> Self;

    /// Interleaves the lanes of `self` and `other`, and returns both halves. Needs two lanes.
    fn zip(self, other: Self) -> (Self, Self);

    /// A word with a bit set for each byte that is not 0.
    #[inline(always)]
    fn pack(_: Self::Cpu, bytes: &[u8; 64]) -> u64 {
        packing::pack(bytes)
    }

    /// [`pack`](Self::pack) for fewer than 64 bytes. The other bits are zero.
    #[inline(always)]
    fn pack_few(cpu: Self::Cpu, bytes: &[u8]) -> u64 {
        let mut padded = [0; 64];
        padded[..bytes.len()].copy_from_slice(bytes);
        Self::pack(cpu, &padded)
    }

    /// The bits of a word.
    #[inline(always)]
    fn unpack(_: Self::Cpu, word: u64) -> [bool; 64] {
        packing::unpack(word)
    }

    /// Overwrites fewer than 64 bytes with the first bits of a word.
    #[inline(always)]
    fn unpack_few(cpu: Self::Cpu, word: u64, bytes: &mut [u8]) {
        bytes.copy_from_slice(&bytemuck::cast_slice(&Self::unpack(cpu, word))[..bytes.len()]);
    }

    /// A pixel for each bit of a word: `dead` for a 0, and `alive` for a 1.
    #[inline(always)]
    fn unpack_pixels(_: Self::Cpu, word: u64, dead: u32, alive: u32) -> [u32; 64] {
        packing::unpack_pixels(word, dead, alive)
    }

    /// Any gate of three inputs: each bit becomes bit `4a + 2b + c` of `TABLE`.
    ///
    /// The gate must give 0 for three zeros, so `TABLE` is even.
    ///
    /// Pass the most recently computed input as `a`. A Zen 5 runs four of these a cycle if `a` is
    /// forwarded from the previous gate, but only two if it is read from a register.
    #[inline(always)]
    fn lookup<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let any = a | b | c;
        let mut result = any.and_not(any);
        for entry in 1..8 {
            let mut matches = any;
            for (input, weight) in [(a, 4), (b, 2), (c, 1)] {
                matches =
                    if entry & weight != 0 { matches & input } else { matches.and_not(input) };
            }
            if TABLE >> entry & 1 == 1 {
                result = result | matches;
            }
        }
        result
    }

    /// The bits of `set` where `self` has ones, and of `clear` where it has zeros.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        clear ^ (self & (set ^ clear))
    }
}

/// Multiplying 32 bits by this puts them in both halves of a word.
const BOTH_HALVES: u64 = 1 << 32 | 1;

/// Eight bytes, in which byte `i` has only bit `i` set.
#[allow(dead_code, reason = "some targets have only the portable back end")]
pub(super) const BIT_OF_EACH_BYTE: u64 = 0x8040_2010_0804_0201;

/// Asks for a value to be fetched into the L2 cache, on CPUs where that is known to help.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value).cast::<i8>();
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(address);
    }
    let _ = address;
}

/// Like [`prefetch`], for a value that is needed very soon.
#[inline(always)]
pub(crate) fn prefetch_to_l1<T>(value: &T) {
    prefetch_address_to_l1(std::ptr::from_ref(value).cast());
}

/// For a pass through a large buffer that has reached `value`, fetches what comes a little later.
/// The CPU's own prefetcher stops at the end of each page.
#[inline(always)]
pub(crate) fn prefetch_following<T>(value: &T) {
    const BYTES_AHEAD: usize = 2048;
    prefetch_address_to_l1(std::ptr::from_ref(value).cast::<i8>().wrapping_add(BYTES_AHEAD));
}

/// The address need not be valid.
#[inline(always)]
fn prefetch_address_to_l1(address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every aarch64 CPU has the instruction, which changes nothing that a program can see.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(readonly, nostack, preserves_flags));
    }
    let _ = address;
}

/// Implements `&`, `|` and `^` for a newtype of a register.
#[allow(unused_macros, reason = "some targets have only the portable back end")]
macro_rules! logic_operators {
    ($vector:ident: $($operator:ident::$method:ident = $intrinsic:ident),*) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a vector exists only on a CPU that has its instructions.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}
#[allow(unused_imports, reason = "some targets have only the portable back end")]
pub(super) use logic_operators;
