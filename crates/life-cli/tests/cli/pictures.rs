//! PNG and GIF files, decoded and compared with the reference's cells.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;

use crate::common::{Folder, GLIDER, life, reference_at};
use life_core::{Board, Edges, Rect, Simulation};

type Colour = [u8; 3];
const DEAD: Colour = [13, 17, 23];
const ALIVE: Colour = [255, 244, 184];

#[derive(PartialEq)]
struct Image {
    size: (u64, u64),
    pixels: Vec<Colour>,
}

fn png(folder: &Folder, command: &str) -> Image {
    folder.life(&format!("run {command} -o a.png"), "").success();
    let mut decoder = png::Decoder::new(BufReader::new(File::open(folder.path("a.png")).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    Image { size: (info.width.into(), info.height.into()), pixels: bytes.as_chunks().0.to_vec() }
}

fn gif(folder: &Folder, command: &str) -> Vec<Image> {
    folder.life(&format!("run {command} -o a.gif"), "").success();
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
fn sharp(board: &dyn Simulation, area: Rect, zoom: usize) -> Image {
    let row = |y| {
        let cell = |x| vec![if board.get(x, y) { ALIVE } else { DEAD }; zoom];
        area.columns().flat_map(cell).collect::<Vec<_>>().repeat(zoom)
    };
    let size = (area.width * zoom as u64, area.height * zoom as u64);
    Image { size, pixels: area.rows().flat_map(row).collect() }
}

/// Checks that only empty blocks are dark, and that a denser one is never the dimmer.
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
        assert!(png(&folder, &format!("{soup} {flags}")) == sharp(&*last, area, zoom), "{flags}");
    }
}

#[test]
fn on_the_open_plane_it_shows_the_pattern_with_a_margin_unless_scaled() {
    let (folder, last) = (Folder::new(), reference_at(&glider(), 40));
    assert!(png(&folder, "--pattern glider -n 40") == sharp(&*last, Rect::new(8, 8, 7, 7), 32));
    assert!(
        png(&folder, "--pattern glider -n 40 --scale 5")
            == sharp(&*last, Rect::new(10, 10, 3, 3), 5)
    );
    assert_eq!(png(&folder, "--pattern diehard -n 130 --scale 1").pixels, [DEAD]);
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
    let film = gif(&folder, "--soup 0.03 --size 2500x210 -n 0");
    assert_shaded(&film[0], &*first, first.bounds(), 5);
    assert_eq!(png(&folder, "--soup 1 --size 9x9 -n 0 --scale 1/7").pixels, [ALIVE; 4]);
}

#[test]
fn a_shade_is_the_root_of_the_share_that_is_alive() {
    let folder = Folder::new();
    folder.write("ninths.txt", "^^^^^^XX^XXX\n^^^^X^XX^XXX\n^^^^^^^^^XXX\n");
    let (a_third, two_thirds) = ([30, 150, 170], [130, 215, 140]);
    let image = png(&folder, "ninths.txt -n 0 --scale 1/3");
    assert_eq!(image.pixels, [DEAD, a_third, two_thirds, ALIVE]);
}

#[test]
fn far_flung_cells_all_show_and_take_no_time() {
    let (folder, far) = (Folder::new(), 4_000_000_000_000_000_000_i64);
    let cells = [(-far, -far), (far, 5), (0, far), (1, far), (77, -far / 3)];
    let list: String = cells.iter().map(|(x, y)| format!("{x} {y}\n")).collect();
    folder.write("far.lif", &format!("#Life 1.06\n{list}"));
    let board = reference_at(&Board::from_cells(cells).unwrap(), 0);
    let image = png(&folder, "far.lif -n 0 --scale 1/1e17");
    assert_shaded(&image, &*board, board.bounds(), 10_u64.pow(17));
}

#[test]
fn a_png_of_many_bands_has_no_seam() {
    let image = png(&Folder::new(), "--soup 0.5 --size 60000x300 -n 0 --scale 1");
    let mut window = life_core::Window::new(Rect::new(0, 0, 60_000, 300)).unwrap();
    Board::soup(60_000, 300, 0.5, 0).unwrap().read_window(&mut window).unwrap();
    let cells = (0..300).flat_map(|y| (0..60_000).map(move |x| (x, y)));
    assert!(cells.map(|(x, y)| if window.get(x, y) { ALIVE } else { DEAD }).eq(image.pixels));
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
        let film = gif(&folder, &format!("--soup 0.4 --size 70x20 --edges wrap --scale 2 {flags}"));
        let frame = |generation| sharp(&*reference_at(&soup, generation), soup.bounds(), 2);
        assert!(film.into_iter().eq(generations.into_iter().map(frame)), "{flags}");
    }
}

#[test]
fn a_moving_pattern_stays_in_a_steady_frame_even_if_the_run_is_resumed() {
    let (folder, flags) = (Folder::new(), "--pattern glider --frame-every 8 --scale 1");
    let frames = [0, 8, 16, 24]
        .map(|generation| sharp(&*reference_at(&glider(), generation), Rect::new(0, 0, 9, 9), 1));
    assert!(gif(&folder, &format!("{flags} -n 24")) == frames);

    folder.life("run --pattern glider -n 13 --checkpoint c.rle", "").success();
    for _again in 0..2 {
        assert!(gif(&folder, &format!("{flags} -n 24 --checkpoint c.rle --resume")) == frames);
    }
}

#[test]
fn a_search_is_filmed_to_its_end() {
    let film = gif(
        &Folder::new(),
        "--pattern glider --size 8x8 --at 0,0 --edges wrap --until stable --scale 1",
    );
    let torus = glider().with_bounds(Rect::new(0, 0, 8, 8)).unwrap().with_edges(Edges::Wrap);
    let frame = |generation| sharp(&*reference_at(&torus, generation), torus.bounds(), 1);
    assert!(film.into_iter().eq((0..=32).map(frame)));
}

#[test]
fn a_picture_can_go_down_a_pipe() {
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
        ("-o a.png --frame-every 1", 2, "is for a film"),
        ("-o a.rle --view 0,0,9x9", 2, "are for a picture"),
        ("-o a.png.gz", 2, "leave out .gz"),
        ("-o a.png --view 0,0,0x9", 2, "no cells"),
        ("-o a.png --view 9x9", 2, "-20,0,640x480"),
        ("-o a.png --view 9000000000000000000,0,9x9", 2, "where the plane ends"),
        ("-o a.png --scale 1.5", 2, "4 or 1/8"),
        ("--checkpoint a.png", 2, "a checkpoint is .rle"),
    ] {
        life(&format!("{} {flags}", crate::common::ENDLESS), "").assert_refused(status, words);
    }
}
