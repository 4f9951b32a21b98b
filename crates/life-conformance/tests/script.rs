//! A script must pass the reference, and notice a fault in any one method of a simulation.

use life_conformance::Call::{self, Advance, Read, Reload, Set, Write, WriteBytes};
use life_conformance::{Script, ScriptOptions};
use life_core::{
    Board, Edges, Engine, LoadOptions, MemoryBudget, Rect, Reference, Result, Rule, Run,
    Simulation, Window,
};

/// The reference, with a fault in the method of this name.
struct Faulty(&'static str);

struct FaultySim(&'static str, Box<dyn Simulation>);

impl Engine for Faulty {
    fn name(&self) -> &str {
        "faulty"
    }

    fn load_with(&self, board: Board, options: &LoadOptions) -> Result<Box<dyn Simulation>> {
        Ok(Box::new(FaultySim(self.0, Reference::new().load_with(board, options)?)))
    }
}

#[rustfmt::skip]
impl Simulation for FaultySim {
    fn engine_name(&self) -> &str { "faulty" }
    fn rule(&self) -> Rule { self.1.rule() }
    fn edges(&self) -> Edges { self.1.edges() }
    fn generation(&self) -> u64 { self.1.generation() + u64::from(self.0 == "generation") }
    fn population(&self) -> u64 { self.1.population() + u64::from(self.0 == "population") }
    fn bounds(&self) -> Rect { if self.0 == "bounds" { Rect::EMPTY } else { self.1.bounds() } }
    fn live_bounds(&self) -> Rect {
        if self.0 == "live_bounds" { Rect::EMPTY } else { self.1.live_bounds() }
    }
    fn get(&self, x: i64, y: i64) -> bool { self.0 != "get" && self.1.get(x, y) }
    fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        Box::new(self.1.runs().skip(usize::from(self.0 == "runs")))
    }
    fn snapshot(&self) -> Result<Board> {
        if self.0 == "snapshot" { Board::blank(self.bounds()) } else { self.1.snapshot() }
    }
    fn read_window(&self, window: &mut Window) {
        if self.0 != "read_window" { self.1.read_window(window) }
    }
    fn write_window(&mut self, window: &Window) -> Result<()> {
        if self.0 == "Write" { Ok(()) } else { self.1.write_window(window) }
    }
    fn read_bytes(&self, area: Rect, bytes: &mut [u8]) -> Result<()> {
        if self.0 == "read_bytes" { Ok(()) } else { self.1.read_bytes(area, bytes) }
    }
    fn read_pixels(&self, area: Rect, pixels: &mut [u32], dead: u32, alive: u32) -> Result<()> {
        self.1.read_pixels(area, pixels, dead, if self.0 == "read_pixels" { dead } else { alive })
    }
    fn write_bytes(&mut self, area: Rect, bytes: &[u8]) -> Result<()> {
        let mask = if self.0 == "WriteBytes" { 1 } else { u8::MAX };
        self.1.write_bytes(area, &bytes.iter().map(|byte| byte & mask).collect::<Vec<_>>())
    }
    fn advance(&mut self, generations: u64) -> Result<()> {
        self.1.advance(generations - u64::from(self.0 == "Advance"))
    }
}

fn soup(edges: Edges) -> Board {
    Board::soup(12, 9, 0.4, 1).unwrap().with_edges(edges)
}

fn calls() -> [Call; 7] {
    let mut edit = Window::new(Rect::new(-1, 2, 5, 4)).unwrap();
    edit.write_row(0, 3, &[0b1011], ..);
    let area = Rect::new(-3, -3, 80, 7);
    [
        Advance(3),
        Write(edit.clone()),
        Set(7, 0, true),
        Read(area),
        Reload,
        Advance(9),
        WriteBytes(edit),
    ]
}

#[test]
fn a_fault_in_any_method_is_noticed_and_named() {
    let faults = "generation population bounds live_bounds get runs snapshot read_window \
        read_bytes read_pixels Write WriteBytes Advance";
    for edges in [Edges::Dead, Edges::Wrap, Edges::Open] {
        let script = Script::new(soup(edges), calls()).unwrap();
        script.check(&Faulty("none")).unwrap();
        for fault in faults.split(' ') {
            let message = script.check(&Faulty(fault)).expect_err(fault).to_string();
            assert!(message.contains(&format!(" {fault}(")), "{fault}: {message}");
        }
    }
}

#[test]
fn copies_of_a_board_evolve_as_the_reference_steps_the_large_board() {
    let mut options = ScriptOptions::default();
    options.copies = (7, 4);
    let script = |edges| Script::with_options(soup(edges), calls(), &options);
    for edges in [Edges::Dead, Edges::Wrap] {
        script(edges).unwrap().check(&Reference::new()).unwrap();
    }
    assert!(script(Edges::Open).is_err());
}

#[test]
fn a_script_continues_from_where_the_memory_budget_stopped_the_engine() {
    let growing = Board::from_cells([(0, 0)]).unwrap().with_rule("B1/S1".parse().unwrap());
    let check = |bytes| {
        let mut options = ScriptOptions::default();
        options.memory = MemoryBudget::bytes(bytes);
        let calls = [Advance(40)].into_iter().chain(calls());
        Script::with_options(growing.clone(), calls, &options).unwrap().check(&Reference::new())
    };
    check(20_000).unwrap();
    assert!(check(1).unwrap_err().is_over_budget());
}
