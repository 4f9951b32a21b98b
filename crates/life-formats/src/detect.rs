//! Telling formats apart by their first bytes.

use crate::scanner::Head;
use crate::{Format, rle, text};

pub(crate) fn format_of(head: Head) -> Option<Format> {
    let start = head.bytes.trim_ascii_start();
    // Macrocell and Life 1.0x would pass for the start of an array or of RLE.
    if start.starts_with(b"[M2]") || start.starts_with(b"#Life 1.0") {
        None
    } else if start.starts_with(b"[") {
        Some(Format::Json)
    // Before RLE, because `##..` is a row and not a comment.
    } else if text::recognizes(head) {
        Some(Format::Text)
    } else if rle::recognizes(head) {
        Some(Format::Rle)
    } else {
        None
    }
}
