/// Reverses the bits of each byte, which converts in either direction.
///
/// Unlike `reverse_bits`, this uses only operations that vectorise on every CPU.
#[inline]
pub(super) fn swap_bit_order(word: u64) -> u64 {
    let swap = |word: u64, mask: u64, by: u32| (word & mask) << by | (word >> by) & mask;
    let nibbles = swap(word, 0x0f0f_0f0f_0f0f_0f0f, 4);
    swap(swap(nibbles, 0x3333_3333_3333_3333, 2), 0x5555_5555_5555_5555, 1)
}

/// Replaces `words` with the cells of some `bytes` of a row, padding included.
pub(super) fn unpack(bytes: &[u8], words: &mut Vec<u64>) {
    let (whole, rest) = bytes.as_chunks();
    words.clear();
    words.extend(whole.iter().map(|&eight| swap_bit_order(u64::from_le_bytes(eight))));
    if !rest.is_empty() {
        words.push(swap_bit_order(rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte))));
    }
}
