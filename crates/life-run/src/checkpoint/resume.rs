//! Finding out where a run stands, and that the checkpoint is its own.

use anyhow::{Context, Result, bail, ensure};
use life_core::{Board, Edges, LoadOptions, MemoryBudget, Run, View};

use super::Checkpoint;
use super::note::{Note, hash_of_flags, hash_of_input};
use crate::exit::say;
use crate::goal::End;
use crate::input::{Input, trimmed};
use crate::trip::{Leg, Stability};

impl Checkpoint<'_> {
    /// What is left of the run, and the note for its checkpoints.
    pub(super) fn find_start(&self, input: Input, memory: MemoryBudget) -> Result<(Leg, Note)> {
        let flags = hash_of_flags(self.args, self.goal, self.is_the_input);
        let own_note = |file: &Input| file.note.clone().filter(|note| note.flags == flags);
        let may_resume = self.args.checkpoint.resume && self.path.exists();
        let read_saved = || Input::read(Some(self.path), None, memory);
        let saved = (may_resume && !self.is_the_input).then(read_saved).transpose()?;

        // Where this very command has overwritten its input, only the note tells how it began.
        if may_resume
            && self.is_the_input
            && let Some(note) = own_note(&input)
        {
            return self.go_on_from(input.board, note, None);
        } else if self.is_input_replaced
            && let Some(saved) = &saved
            && let Some(note) = own_note(saved)
            && self.has_ended(&note, saved.board.generation())?
            && have_one_shape((&input.board).into(), (&saved.board).into())?
        {
            return self.go_on_from(saved.board.clone(), note, None);
        }

        let input = input.arranged(&self.args.board)?;
        let hash = hash_of_input(&input, &self.args.board).with_context(|| input.name.clone())?;
        let start = input.board.generation();
        let mut note = Note { start, input: hash, flags, repeats: Stability::NotAsked };
        let end = self.goal.end(start).with_context(|| input.name.clone())?;
        let Some(saved) = saved else { return Ok((Leg::new(input.name, input.board, end), note)) };

        if let Some(why) = self.why_foreign(&saved, &input.board, &note, end, memory)? {
            let name = self.path.display();
            bail!("{name} is not a checkpoint of this run: {why}; remove it, or name another");
        }
        note.repeats = saved.note.map_or(Stability::NotAsked, |saved| saved.repeats);
        self.go_on_from(saved.board, note, Some(input.board))
    }

    /// Whether the run has nothing left to do, given a checkpoint with this note and generation.
    fn has_ended(&self, note: &Note, generation: u64) -> Result<bool> {
        Ok(match (self.goal.end(note.start)?, note.repeats) {
            (End::At(end), _) => generation == end,
            (End::Stable { .. }, Stability::NotAsked) => false,
            (End::Stable { cap }, Stability::NotYet) => cap == Some(generation),
            (End::Stable { .. }, Stability::Repeats { .. }) => true,
        })
    }

    fn go_on_from(&self, saved: Board, note: Note, first: Option<Board>) -> Result<(Leg, Note)> {
        let (name, generation) = (self.path.display().to_string(), saved.generation());
        let board = trimmed(saved).with_context(|| name.clone())?;
        let mut leg = Leg::new(name, board, self.goal.end(note.start)?);
        ensure!(generation <= leg.end.latest(), "{}: it is past the end of this run", leg.name);
        if matches!(leg.end, End::Stable { .. }) {
            if self.has_ended(&note, generation)? {
                (leg.end, leg.repeats) = (End::At(generation), note.repeats);
            } else {
                leg.first = first.filter(|_| generation > note.start);
            }
        }
        say(format_args!("resuming from generation {generation} in {}", leg.name));
        Ok((leg, Note { repeats: Stability::NotAsked, ..note }))
    }

    /// Why `saved` is no generation of the run that begins with `first`, if it is not.
    fn why_foreign(
        &self,
        saved: &Input,
        first: &Board,
        note: &Note,
        end: End,
        memory: MemoryBudget,
    ) -> Result<Option<String>> {
        let (found, wanted) = (outline(&saved.board), outline(first));
        let (generation, start, end) = (saved.board.generation(), note.start, end.latest());
        Ok(if found != wanted {
            Some(format!("it is {found}, and not {wanted}"))
        } else if generation > end {
            Some(format!("it is at generation {generation}, and the run ends at {end}"))
        } else if generation < start {
            Some(format!("it is at generation {generation}, and the run begins at {start}"))
        } else if let Some(saved) = &saved.note {
            (saved.input != note.input).then(|| "it began with another board".into())
        } else {
            let name = self.path.display();
            say(format_args!("{name} does not say which run saved it; stepping there to check it"));
            let options = LoadOptions::default().with_memory(memory);
            let mut sim = self.args.engine.load_with(first.clone(), &options)?;
            sim.advance(generation - start)?;
            let is_same = sim.live_bounds() == saved.board.live_bounds()?
                && have_one_shape((&sim).into(), (&saved.board).into())?;
            (!is_same).then(|| format!("the run has other cells at generation {generation}"))
        })
    }
}

/// What stays the same all through a run.
fn outline(board: &Board) -> String {
    let (rule, bounds) = (board.rule(), board.bounds());
    match board.edges() {
        Edges::Open => format!("{rule} on the open plane"),
        edges => format!("{rule} on {}x{} with {edges} edges", bounds.width, bounds.height),
    }
}

/// Whether the live cells are the same, wherever they lie.
fn have_one_shape(a: View, b: View) -> life_core::Result<bool> {
    let (from, to) = (a.live_bounds()?, b.live_bounds()?);
    let mut others = b.runs();
    for run in a.runs() {
        let Run { x, y, length } = run?;
        let (x, y) = (to.x.wrapping_add(x - from.x), to.y.wrapping_add(y - from.y));
        if others.next().transpose()? != Some(Run { x, y, length }) {
            return Ok(false);
        }
    }
    Ok(others.next().is_none())
}
