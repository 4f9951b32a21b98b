use life_core::{Edges, Rule};
use life_formats::{Error, Format, WriteOptions};

use crate::{assert_reads_as, assert_refused, read};

#[test]
fn strips_and_blank_columns_are_decoded() {
    assert_reads_as("xq4_153", "XXX/..X/.X.");
    assert_reads_as("xs12_g8o653z11", "....XX/...X.X/...XX./.XX.../X.X.../XX....");
    assert_reads_as("xs5_101w1x1y01", "X.X..X...X....X");
    assert_reads_as("xs2_1zz1", &format!("X/{}X", "./".repeat(9)));
    // After `y`, a `z` is a digit and not the end of a strip.
    assert_eq!(read("xs8_33yzy233").board.bounds().width, 49);
}

#[test]
fn a_code_may_be_pasted_as_it_is_found() {
    let page = "https://catagolue.hatsya.com/object/xq4_153";
    let fenced = "```\nxq4_153\n```\n";
    for text in ["\u{feff} xq4_153\r\n\r\n", "XQ4_153", "`xq4_153`", "xq4_153\u{a0}", fenced, page]
    {
        assert_reads_as(text, "XXX/..X/.X.");
    }
    let pattern = read(format!("{page}/b3s2-i34q#comments"));
    assert_eq!((pattern.format, pattern.board.edges()), (Format::Apgcode, Edges::Open));
    assert_eq!(pattern.board.rule(), "tlife".parse::<Rule>().unwrap());
}

#[test]
fn a_code_above_a_board_is_only_its_title() {
    assert_eq!(read("xs4_33\nx = 3, y = 1\n3o!").format, Format::Rle);
}

#[test]
fn a_code_without_a_whole_picture_is_refused() {
    assert_refused("xs5_33", "begins with xs5, but its picture has 4 live cells");
    assert_refused("xq4_", "no live cells");
    assert_refused("xq4_15y", "must follow y");
    assert_refused("xq4_1-3", "expected a digit or a letter");
    assert_refused("xp2_3_1", "over two states");
    assert_refused("xq4_153/g3b2s", "cannot run the rule");
    for code in ["ov_p177", "zz_LINEAR", "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"] {
        assert_refused(code, "has no picture");
    }
}

#[test]
fn it_is_written_back_as_rle() {
    let pattern = read("xs4_33");
    assert_eq!(WriteOptions::like(&pattern).format, Format::Rle);
    let outcome = life_formats::write(Vec::new(), &pattern.board, Format::Apgcode);
    assert!(matches!(outcome, Err(Error::Unwritable { .. })));
}
