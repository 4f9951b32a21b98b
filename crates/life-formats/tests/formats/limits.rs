//! Input that is too large is refused, and memory use depends only on the live cells.

use std::io::{self, Read, Write};

use flate2::write::GzEncoder;
use life_core::MemoryBudget;
use life_formats::{Error, Format, Pattern, ReadOptions};

use crate::{assert_refused, read};

fn read_in_a_mib(input: impl Read) -> life_formats::Result<Pattern> {
    let options = ReadOptions::default().with_memory(MemoryBudget::bytes(1 << 20));
    life_formats::read_with(input, &options)
}

#[track_caller]
fn assert_too_large(input: impl Read, words: &str) {
    let message = read_in_a_mib(input).unwrap_err().to_string();
    assert!(message.contains("too large") && message.contains(words), "{message}");
}

/// These bytes, over and over.
fn endless(bytes: &[u8]) -> impl Read {
    struct Endless(io::Cursor<Vec<u8>>);
    impl Read for Endless {
        fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
            self.0.set_position(self.0.position() % self.0.get_ref().len() as u64);
            self.0.read(bytes)
        }
    }
    Endless(io::Cursor::new(bytes.repeat(1000)))
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A macrocell file in which every quarter of every node is the node before.
fn tiled(levels: u32) -> String {
    let nodes =
        (4..=levels).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4)));
    format!("[M2]\n*$\n{}", nodes.collect::<String>())
}

#[test]
fn memory_depends_on_the_live_cells_and_stays_within_the_budget() {
    let wide = read_in_a_mib(&b"1000000000000o!"[..]).unwrap().board;
    assert_eq!(wide.bounds().width, 1_000_000_000_000);
    let dead = ".".repeat(4000) + "\n";
    assert!(read_in_a_mib((dead.repeat(4000) + "O").as_bytes()).unwrap().board.memory_used() < 100);

    for (start, again) in [
        ("", "o$"),
        ("", "X\n"),
        ("", "1,0\n"),
        ("[", "[1],"),
        ("P1 1 2000000000 ", "1"),
        ("#Life 1.05\n", "*\n"),
        ("#Life 1.06\n", "0 1\n0 0\n"),
        ("[M2]\n", "*$\n"),
    ] {
        assert_too_large(start.as_bytes().chain(endless(again.as_bytes())), "memory");
    }
}

#[test]
fn a_declared_size_is_refused_at_once() {
    assert_too_large(&b"P4 3000000000 1\n"[..], "a side");
    assert_too_large(&b"P1 2000000000 2000000000\n"[..], "2^48");
    assert_too_large(&b"P4 100000 100000\n"[..], "memory");
    assert_too_large(tiled(64).as_bytes(), "the plane ends");
    assert_too_large(tiled(100).as_bytes(), "the plane ends");
    assert_too_large(tiled(101).as_bytes(), "nested");
    assert!(matches!(read_in_a_mib(endless(b"[")), Err(Error::Invalid { .. })));
}

#[test]
fn a_macrocell_file_is_not_expanded() {
    // At level 16 it has exactly 2^26 blocks.
    for (level, is_huge) in
        [(4, false), (5, false), (6, false), (16, false), (17, true), (60, true)]
    {
        let pattern = read_in_a_mib(tiled(level).as_bytes()).unwrap();
        assert_eq!(pattern.board.exact_population().unwrap(), 1 << (2 * (level - 3)));
        assert_eq!(pattern.is_huge, is_huge);

        let mut again = Vec::new();
        life_formats::write(&mut again, &pattern.board, Format::Macrocell).unwrap();
        let nodes = |text: &str| text.lines().skip_while(|&line| line != "*$").collect::<String>();
        assert_eq!(nodes(str::from_utf8(&again).unwrap()), nodes(&tiled(level)));
    }
}

#[test]
fn a_root_far_larger_than_the_plane_may_have_cells_in_its_middle() {
    let upper = (5..100).map(|level| format!("{level} {} 0 0 0\n", level - 3));
    let text = format!("[M2]\n.*$\n4 1 0 0 0\n{}100 0 0 0 97\n", upper.collect::<String>());
    assert_eq!(read(text).board.bounds(), life_core::Rect::new(1, 1, 1, 1));
}

#[test]
fn an_endless_stream_without_cells_is_refused() {
    for (start, again, words) in [
        ("", " ", "no cell"),
        ("x=1,y=1\n", "bbbbbbbb$", "no cell"),
        ("#C ", "z", "comments"),
        ("", "!\n", "comments"),
        ("#Life 1.06\n", "1", "this line"),
    ] {
        assert_too_large(start.as_bytes().chain(endless(again.as_bytes())), words);
    }
    for &format in Format::ALL {
        let options = ReadOptions::default().with_format(format);
        assert!(life_formats::read_with(io::repeat(0), &options).is_err());
    }
}

#[test]
fn a_gzip_bomb_is_refused() {
    // A cell now and then keeps the stream within the other limits.
    let member = gzipped(&[&b"o"[..], &b"0000001b".repeat(1 << 20)].concat());
    assert_too_large(io::Cursor::new(gzipped(b"x=1,y=1\n")).chain(endless(&member)), "gzip");
}

#[test]
fn corrupt_gzip_data_is_reported_as_a_gzip_error() {
    let whole = gzipped(b"bo$2bo$3o!");
    let mut wrong_sum = whole.clone();
    wrong_sum[whole.len() - 5] ^= 1;
    // The cells end long before the checksum comes.
    let mut late = gzipped(&[&b"o!"[..], &[b' '; 5 << 20]].concat());
    late.pop();
    for bytes in [wrong_sum, late, gzipped(&whole)] {
        assert_refused(bytes, "gzip");
    }
}

#[test]
fn gzip_may_be_padded_but_not_for_ever() {
    let glider = gzipped(b"bo$2bo$3o!");
    for filler in [&b"\0"[..], b"\n", &gzipped(b"")] {
        let padded = [&glider[..], &filler.repeat(100)].concat();
        assert_eq!(read(padded).board.population().unwrap(), 5);
        let outcome = life_formats::read(glider.chain(endless(filler)));
        assert!(matches!(outcome, Err(Error::Gzip { .. })));
    }
}
