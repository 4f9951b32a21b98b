//! PNG and GIF files, decoded and compared with the reference's cells.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;

use crate::common::{ENDLESS, Folder, GLIDER, life, reference_at};
use life_core::{Board, Edges, Rect, Simulation};
use life_formats::Format;

type Colour = [u8; 3];
const DEAD: Colour = [13, 17, 23];
const ALIVE: Colour = [255, 244, 184];

#[derive(PartialEq)]
struct Image {
    size: (u64, u64),
    pixels: Vec<Colour>,
}

fn decode_png(folder: &Folder, transform: png::Transformations) -> (png::Info<'static>, Vec<u8>) {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(folder.path("a.png")).unwrap()));
    decoder.set_transformations(transform);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    (reader.info().clone(), bytes)
}

fn png(folder: &Folder, command: &str) -> Image {
    folder.run(&format!("{command} -o a.png")).success();
    let (info, bytes) = decode_png(folder, png::Transformations::EXPAND);
    Image { size: (info.width.into(), info.height.into()), pixels: bytes.as_chunks().0.to_vec() }
}

fn gif(folder: &Folder, command: &str) -> Vec<Image> {
    folder.run(&format!("{command} -o a.gif")).success();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(File::open(folder.path("a.gif")).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let image = |frame: gif::Frame| Image {
        size: (frame.width.into(), frame.height.into()),
        pixels: frame.buffer.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect(),
    };
    decoder.into_iter().map(|frame| image(frame.unwrap())).collect()
}

/// The cells of `area`, each a square of `zoom` pixels.
fn exact_image(board: &dyn Simulation, area: Rect, zoom: usize) -> Image {
    let row = |y| {
        let cell = |x| vec![if board.get(x, y) { ALIVE } else { DEAD }; zoom];
        area.columns().flat_map(cell).collect::<Vec<_>>().repeat(zoom)
    };
    let size = (area.width * zoom as u64, area.height * zoom as u64);
    Image { size, pixels: area.rows().flat_map(row).collect() }
}

#[test]
fn a_picture_shows_the_stored_cells_on_any_grid() {
    let folder = Folder::new();
    for rule in ["B3/S2-i34q:K12*,9", "B013/S23:S9", "B1357/S02468:T0,9"] {
        let size = if rule.contains('K') { "12x9" } else { "9x9" };
        folder
            .run(&format!("--soup 0.4 --size {size} --rule {rule} --b0 golly -n 0 -o a.rle"))
            .success();
        let end = reference_at(&life_formats::open(folder.path("a.rle")).unwrap().board, 3);
        let expected = exact_image(&*end, end.bounds(), 2);
        assert!(png(&folder, "a.rle -n 3 --scale 2") == expected, "{rule}");
        assert!(gif(&folder, "a.rle -n 3 --scale 2").pop() == Some(expected), "{rule}");
    }
}

/// Checks that only empty blocks are dark, and that brightness never falls as density rises.
#[track_caller]
fn assert_shaded(image: &Image, board: &dyn Simulation, area: Rect, block: u64) {
    assert_eq!(image.size, (area.width.div_ceil(block), area.height.div_ceil(block)));
    let mut counts = vec![0_u64; image.pixels.len()];
    for run in board.runs().map(|run| run.area().intersection(area)) {
        for x in run.columns() {
            let (column, row) = (x.abs_diff(area.x) / block, run.y.abs_diff(area.y) / block);
            counts[(row * image.size.0 + column) as usize] += 1;
        }
    }
    let mut by_density = BTreeMap::new();
    for ((index, count), &colour) in (0..).zip(counts).zip(&image.pixels) {
        let side = |length: u64, blocks: u64| (length - blocks * block).min(block) as f64;
        let cells =
            side(area.width, index % image.size.0) * side(area.height, index / image.size.0);
        assert_eq!(colour == DEAD, count == 0, "pixel {index}");
        assert_eq!(*by_density.entry((count as f64 / cells).to_bits()).or_insert(colour), colour);
    }
    // The green rises all along the palette.
    assert!(by_density.values().map(|colour| colour[1]).is_sorted());
}

fn glider() -> Board {
    life_formats::read(GLIDER.as_bytes()).unwrap().board
}

#[test]
fn a_png_shows_the_last_generation_cell_for_cell() {
    let (folder, soup) = (Folder::new(), "--soup 0.4 --size 131x67 -n 9");
    let last = reference_at(&Board::soup(131, 67, 0.4, 0).unwrap(), 9);
    for (flags, area, zoom) in [
        ("--scale 1", last.bounds(), 1),
        ("--scale 3", last.bounds(), 3),
        ("--engine sparse", last.bounds(), 7),
        ("--scale 1000x140", last.bounds(), 2),
        ("--view 60,-3,90x11 --scale 2", Rect::new(60, -3, 90, 11), 2),
        ("--view -500,900,4x4", Rect::new(-500, 900, 4, 4), 32),
    ] {
        let image = png(&folder, &format!("{soup} {flags}"));
        assert!(image == exact_image(&*last, area, zoom), "{flags}");
    }
}

#[test]
fn on_the_open_plane_it_shows_the_pattern_with_a_margin_unless_scaled() {
    let (folder, last) = (Folder::new(), reference_at(&glider(), 40));
    let with_margin = png(&folder, "--pattern glider -n 40");
    assert!(with_margin == exact_image(&*last, Rect::new(8, 8, 7, 7), 32));
    let scaled = png(&folder, "--pattern glider -n 40 --scale 5");
    assert!(scaled == exact_image(&*last, Rect::new(10, 10, 3, 3), 5));
    assert_eq!(png(&folder, "--pattern diehard -n 130 --scale 1").pixels, [DEAD]);
}

#[test]
fn a_tree_is_drawn_like_any_other_board() {
    let folder = Folder::new();
    folder.run("--soup 0.03 --size 700x210 --edges open --at -300,-77 -n 0 -o a.mc").success();
    folder.run("a.mc -n 0 -o a.rle").success();
    for flags in [
        "--scale 1",
        "--scale 1/7",
        "--scale 1/32",
        "--scale 1/150",
        "--view 61,3,999x200 --scale 1/3",
    ] {
        let [tree, list] =
            ["mc", "rle"].map(|format| png(&folder, &format!("a.{format} -n 0 {flags}")));
        assert!(tree == list, "{flags}");
    }
}

#[test]
fn a_huge_tree_is_shaded_evenly_and_only_where_it_has_cells() {
    // A quarter of the cells are alive, in the north-west and south-east quarters of the root.
    let nodes = (4..40).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4)));
    let leaf = "*.*.*.*$$".repeat(4);
    let text = format!("[M2]\n{leaf}\n{}40 37 0 0 37\n", nodes.collect::<String>());
    let folder = Folder::with("huge.mc", &text);
    let quarter_full = png(&folder, "huge.mc -n 0 --view -8,-7,8x8 --scale 1/8").pixels[0];
    let image = png(&folder, "huge.mc -n 0 --scale 1/11000000000");
    assert_eq!(image.size, (100, 100));
    for (x, y) in
        (0..100).flat_map(|x| (0..100).map(move |y| (x, y))).filter(|&(x, y)| x != 49 && y != 49)
    {
        let expected = if (x < 49) == (y < 49) { quarter_full } else { DEAD };
        let is_close =
            (0..3).all(|part| image.pixels[100 * y + x][part].abs_diff(expected[part]) <= 2);
        assert!(is_close, "({x}, {y})");
    }
}

#[test]
fn a_large_board_is_shaded_by_density() {
    let folder = Folder::new();
    let first = reference_at(&Board::soup(2500, 210, 0.03, 0).unwrap(), 0);
    for (flags, area, block) in [
        ("--engine dense", first.bounds(), 2),
        ("--scale 1/7", first.bounds(), 7),
        ("--scale 1/150", first.bounds(), 150),
        ("--scale 100x100 --view 61,3,999x200", Rect::new(61, 3, 999, 200), 10),
    ] {
        let image = png(&folder, &format!("--soup 0.03 --size 2500x210 -n 0 {flags}"));
        assert_shaded(&image, &*first, area, block);
    }
    let frames = gif(&folder, "--soup 0.03 --size 2500x210 -n 0");
    assert_shaded(&frames[0], &*first, first.bounds(), 5);
    assert_eq!(png(&folder, "--soup 1 --size 9x9 -n 0 --scale 1/7").pixels, [ALIVE; 4]);
}

#[test]
fn a_shade_is_the_square_root_of_the_live_fraction() {
    let folder = Folder::with("ninths.txt", "^^^^^^XX^XXX\n^^^^X^XX^XXX\n^^^^^^^^^XXX\n");
    let (a_third, two_thirds) = ([30, 150, 170], [130, 215, 140]);
    let image = png(&folder, "ninths.txt -n 0 --scale 1/3");
    assert_eq!(image.pixels, [DEAD, a_third, two_thirds, ALIVE]);
}

#[test]
fn cells_that_are_far_apart_all_show_without_a_scan_of_the_gaps() {
    let (folder, far) = (Folder::new(), 4_000_000_000_000_000_000_i64);
    let cells = [(-far, -far), (far, 5), (0, far), (1, far), (77, -far / 3)];
    let list: String = cells.iter().map(|(x, y)| format!("{x} {y}\n")).collect();
    folder.write("far.lif", &format!("#Life 1.06\n{list}"));
    let board = reference_at(&Board::from_cells(cells).unwrap(), 0);
    let image = png(&folder, "far.lif -n 0 --scale 1/1e17");
    assert_shaded(&image, &*board, board.bounds(), 10_u64.pow(17));
}

#[test]
fn a_png_that_is_drawn_in_many_bands_is_exact() {
    let folder = Folder::new();
    folder.run("--soup 0.5 --size 60000x300 -n 0 --scale 1 -o a.png").success();
    // Expanding 18 million pixels to colours is slow, so compare the bits with those of a PBM file.
    let (info, bits) = decode_png(&folder, png::Transformations::IDENTITY);
    assert_eq!((info.size(), info.bit_depth), ((60_000, 300), png::BitDepth::One));
    assert_eq!(info.palette.as_deref(), Some([DEAD, ALIVE].as_flattened()));
    let mut pbm = Vec::new();
    life_formats::write(&mut pbm, &Board::soup(60_000, 300, 0.5, 0).unwrap(), Format::Pbm).unwrap();
    assert!(bits.len() == 60_000 * 300 / 8 && pbm.ends_with(&bits));
}

#[test]
fn a_gif_has_the_first_generation_each_interval_and_the_last() {
    let (folder, soup) =
        (Folder::new(), Board::soup(70, 20, 0.4, 0).unwrap().with_edges(Edges::Wrap));
    for (flags, generations) in [
        ("-n 0", vec![0]),
        ("-n 25 --frame-every 10", vec![0, 10, 20, 25]),
        ("-n 12", (0..=12).collect()),
        ("-n 450", (0..=450).step_by(5).collect()),
    ] {
        let frames =
            gif(&folder, &format!("--soup 0.4 --size 70x20 --edges wrap --scale 2 {flags}"));
        let mut sim = reference_at(&soup, 0);
        let frame = |generation| {
            sim.advance(generation - sim.generation()).unwrap();
            exact_image(&*sim, soup.bounds(), 2)
        };
        assert!(frames.into_iter().eq(generations.into_iter().map(frame)), "{flags}");
    }
}

#[test]
fn a_moving_pattern_stays_in_a_steady_frame_even_if_the_run_is_resumed() {
    let (folder, flags) = (Folder::new(), "--pattern glider --frame-every 8 --scale 1");
    let frames = [0, 8, 16, 24].map(|generation| {
        exact_image(&*reference_at(&glider(), generation), Rect::new(0, 0, 9, 9), 1)
    });
    assert!(gif(&folder, &format!("{flags} -n 24")) == frames);

    folder.run("--pattern glider -n 13 --checkpoint c.rle").success();
    for _again in 0..2 {
        assert!(gif(&folder, &format!("{flags} -n 24 --checkpoint c.rle --resume")) == frames);
    }
}

#[test]
fn a_gif_of_a_search_runs_to_the_end_of_the_cycle() {
    let flags = "--pattern glider --size 8x8 --at 0,0 --edges wrap --until stable --scale 1";
    let frames = gif(&Folder::new(), flags);
    let torus = glider().with_bounds(Rect::new(0, 0, 8, 8)).unwrap().with_edges(Edges::Wrap);
    let frame = |generation| exact_image(&*reference_at(&torus, generation), torus.bounds(), 1);
    assert!(frames.into_iter().eq((0..32).map(frame)));
}

#[test]
fn a_picture_can_be_written_to_a_pipe() {
    let script = "for kind in png gif; do
        $LIFE run --pattern acorn -n 9 -o a.$kind && $LIFE run --pattern acorn -n 9 --to $kind | cmp - a.$kind || exit
    done";
    Folder::new().shell(script).success();
}

#[test]
fn a_picture_that_cannot_be_made_is_refused_before_the_run() {
    for (flags, status, words) in [
        ("-o a.png --scale 2000", 1, "128000x128000 pixels"),
        ("-o a.gif --scale 200", 1, "2^26 in all"),
        ("-o a.gif --frame-every 1", 1, "a larger --frame-every"),
        ("-o a.png --frame-every 1", 2, "is for a GIF"),
        ("-o a.rle --view 0,0,9x9", 2, "are for a picture"),
        ("-o a.png.gz", 2, "leave out .gz"),
        ("-o a.png --view 0,0,0x9", 2, "no cells"),
        ("-o a.png --view 9x9", 2, "-20,0,640x480"),
        ("-o a.png --view 9000000000000000000,0,9x9", 2, "where the plane ends"),
        ("-o a.png --scale 1.5", 2, "4 or 1/8"),
        ("--checkpoint a.png", 2, "a checkpoint is .rle"),
    ] {
        life(&format!("{ENDLESS} {flags}"), "").assert_refused(status, words);
    }
}

#[test]
fn a_gif_of_whole_periods_has_no_repeated_frame() {
    let folder = Folder::new();
    let frames = |flags| gif(&folder, &format!("--pattern {flags}")).len();
    assert_eq!(
        ["pulsar -n 3", "pulsar -n 6", "pulsar -n 4", "xs4_33 -n 1"].map(frames),
        [3, 6, 5, 1]
    );
    assert_eq!(
        ["glider -n 4", "glider -n 4 --follow", "lwss -n 8 --follow"].map(frames),
        [5, 4, 8]
    );
}

#[test]
fn a_view_follows_the_ship_that_is_in_it() {
    let folder = Folder::with("glider.rle", GLIDER);
    let glider = life_formats::read(GLIDER.as_bytes()).unwrap().board;
    let expected = |generation: u64| {
        let corner = generation as i64 / 4 - 2;
        exact_image(&*reference_at(&glider, generation), Rect::new(corner, corner, 8, 8), 2)
    };
    // The other ship is out of view, and flies another way.
    let flags = "glider.rle --add lwss@50,-50 --view -2,-2,8x8 --scale 2 --follow";
    assert!(gif(&folder, &format!("{flags} -n 9")) == (0..=9).map(expected).collect::<Vec<_>>());
    assert!(png(&folder, &format!("{flags} -n 1e6")) == expected(0));

    // This glider will hit the block, but until then it stays in the top three rows.
    let frames =
        gif(&folder, "glider.rle --add xs4_33@15,15 --view 0,0,20x20 --scale 1 --follow -n 8");
    assert!(frames[0].pixels[..60] == frames[8].pixels[..60]);

    folder.run("--pattern pulsar --follow -o a.gif").assert_stderr(0, "no ship to follow");
    folder.run("glider.rle --size 9x9 --follow -o a.gif").assert_refused(1, "open plane");
    folder.run("glider.rle --follow").assert_refused(2, "for a picture");
}

#[test]
fn a_grid_has_a_line_between_each_two_cells() {
    let folder = Folder::with("glider.rle", GLIDER);
    let glider = life_formats::read(GLIDER.as_bytes()).unwrap().board;
    let mut expected = exact_image(&*reference_at(&glider, 1), Rect::new(-1, 0, 5, 4), 3);
    for (index, pixel) in expected.pixels.iter_mut().enumerate() {
        if [index % 15, index / 15].iter().any(|&at| at > 0 && at % 3 == 0) {
            *pixel = [48, 54, 66];
        }
    }
    let flags = "glider.rle --view -1,0,5x4 --scale 3 --grid";
    assert!(png(&folder, flags) == expected && gif(&folder, flags).pop() == Some(expected));
    folder.run("glider.rle --scale 1 --grid -o a.png").assert_stderr(0, "too small for --grid");
}
