//! Finding out where a run stands, and that the checkpoint is its own.

use anyhow::{Context, Result, bail, ensure};
use life_core::{Board, Edges, MemoryBudget, Rect, Run, View};

use super::Checkpoint;
use super::note::{CheckpointNote, hash_of_flags, hash_of_input};
use crate::args::entry::print_stderr;
use crate::goal::End;
use crate::host;
use crate::input::{Input, trimmed};
use crate::run::driver::{Origin, RunSpec, Stability};

impl Checkpoint<'_> {
    /// What is left of the run, and the note for its checkpoints.
    pub(super) fn find_start(
        &self,
        input: Input,
        memory: MemoryBudget,
    ) -> Result<(RunSpec, CheckpointNote)> {
        if !self.args.checkpoint.resume || !self.path.exists() {
            return self.afresh(input);
        }
        // Where this very command has overwritten its input, only the note tells how it began.
        if self.is_the_input {
            if let Some(note) = self.own_note(&input) {
                return self.go_on_from(input.board, note, None);
            } else if input.note.is_some() {
                let (name, generation) = (&input.name, input.board.generation());
                print_stderr(format_args!(
                    "{name} was saved by another command; a new run begins from generation {generation}"
                ));
            }
            return self.afresh(input);
        } else if self.is_input_replaced {
            let saved = self.read_saved(memory)?;
            if let Some(note) = self.own_note(&saved)
                && self.has_ended(&note, saved.board.generation())?
                && is_output_of(&input, &saved.board)?
            {
                return self.go_on_from(saved.board, note, None);
            }
        }
        self.check_and_go_on(input, memory)
    }

    fn afresh(&self, input: Input) -> Result<(RunSpec, CheckpointNote)> {
        let spec = RunSpec::whole(input, self.args, self.goal)?;
        let note = CheckpointNote {
            start: spec.board.generation(),
            input: hash_of_input(&spec.board, self.args).with_context(|| spec.name.clone())?,
            flags: hash_of_flags(self.args, self.goal, self.is_the_input),
            repeats: Stability::NotAsked,
            unsaved_rows: Vec::new(),
        };
        Ok((spec, note))
    }

    /// Goes on from the checkpoint, if it is a generation of the run that begins with `input`.
    fn check_and_go_on(
        &self,
        input: Input,
        memory: MemoryBudget,
    ) -> Result<(RunSpec, CheckpointNote)> {
        let (RunSpec { board: first, end, .. }, mut note) = self.afresh(input)?;
        let (wanted, Rect { x, y, .. }) = (outline(&first), first.bounds());
        // The first board makes way for the saved one, unless it may be needed and cannot be had.
        let is_in_a_file = self.args.board.path().is_some_and(|path| path.is_file());
        let first = (self.needs_first(end) || !is_in_a_file).then_some(first);

        let Input { board: mut saved, note: saved_note, .. } = self.read_saved(memory)?;
        let (found, generation, start, end) =
            (outline(&saved), saved.generation(), note.start, end.latest());
        let refuse = |why: String| {
            let name = self.path.display();
            bail!("{name} is not a checkpoint of this run: {why}; remove it, or name another")
        };
        if found != wanted {
            return refuse(format!("it is {found}, and not {wanted}"));
        } else if generation > end {
            return refuse(format!("it is at generation {generation}, and the run ends at {end}"));
        } else if generation < start {
            return refuse(format!(
                "it is at generation {generation}, and the run begins at {start}"
            ));
        } else if saved.edges() != Edges::Open {
            // Only a bitmap keeps the position of a finite board.
            saved = saved.with_position(x, y)?;
        }
        match saved_note {
            Some(theirs) if theirs.input == note.input => {
                (note.repeats, note.unsaved_rows) = (theirs.repeats, theirs.unsaved_rows);
            }
            Some(_) => return refuse("it began with another board".into()),
            None if self.leads_to(first.clone(), &saved, memory)? => {}
            None => return refuse(format!("the run has other cells at generation {generation}")),
        }
        self.go_on_from(saved, note, first)
    }

    /// Whether stepping the run's first board gives `saved`.
    fn leads_to(&self, first: Option<Board>, saved: &Board, memory: MemoryBudget) -> Result<bool> {
        let name = self.path.display();
        print_stderr(format_args!(
            "{name} does not say which run saved it; stepping there to check it"
        ));
        let first = first.map_or_else(|| self.args.board_from(Origin::Input, memory), Ok)?;
        let mut sim = self.args.load(first, Origin::Input, memory)?;
        sim.advance(saved.generation().saturating_sub(sim.generation()))?;
        Ok(sim.live_bounds() == saved.live_bounds()?
            && have_one_shape((&sim).into(), saved.into())?)
    }

    fn go_on_from(
        &self,
        saved: Board,
        note: CheckpointNote,
        first: Option<Board>,
    ) -> Result<(RunSpec, CheckpointNote)> {
        let (name, generation) = (self.path.display().to_string(), saved.generation());
        let (mut end, mut repeats) = (self.goal.end(note.start)?, Stability::NotAsked);
        ensure!(generation <= end.latest(), "{name}: it is past the end of this run");
        if matches!(end, End::Stable { .. }) && self.has_ended(&note, generation)? {
            (end, repeats) = (End::At(generation), note.repeats);
        }
        let first = first.filter(|_| self.needs_first(end) && generation > note.start);
        let board = trimmed(saved).with_context(|| name.clone())?;
        print_stderr(format_args!("resuming from generation {generation} in {name}"));
        let (start, origin) = (note.start, Origin::Checkpoint);
        let spec =
            RunSpec { name, board, origin, start, end, repeats, first, is_size_deliberate: true };
        Ok((spec, CheckpointNote { repeats: Stability::NotAsked, ..note }))
    }

    fn needs_first(&self, end: End) -> bool {
        self.is_filmed || matches!(end, End::Stable { .. })
    }

    fn read_saved(&self, memory: MemoryBudget) -> Result<Input> {
        let saved = Input::read(Some(self.path), None, memory);
        saved
            .map_err(|error| host::explain(self.args, error))
            .context("cannot resume from the checkpoint")
    }

    /// The file's note, if this very command wrote it.
    fn own_note(&self, file: &Input) -> Option<CheckpointNote> {
        let flags = hash_of_flags(self.args, self.goal, self.is_the_input);
        file.note.clone().filter(|note| note.flags == flags)
    }

    /// Whether the run has nothing left to do, given a checkpoint with this note and generation.
    fn has_ended(&self, note: &CheckpointNote, generation: u64) -> Result<bool> {
        Ok(match (self.goal.end(note.start)?, note.repeats) {
            (End::At(end), _) => generation == end,
            (End::Stable { .. }, Stability::NotAsked) => false,
            (End::Stable { cap }, Stability::NotYet) => cap == Some(generation),
            (End::Stable { .. }, Stability::Repeats { .. }) => true,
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

/// Whether a file holds all that its format can of the board `last`.
fn is_output_of(
    Input { board, write_options, .. }: &Input,
    last: &Board,
) -> life_core::Result<bool> {
    let format = write_options.format;
    // Where the live cells are: on the plane, or on a finite board of some size.
    let place = |board: &Board| -> life_core::Result<_> {
        let Rect { width, height, .. } = board.bounds();
        Ok(match board.edges() {
            Edges::Open => (None, format.keeps_generation().then_some(board.live_bounds()?)),
            edges => (
                Some((edges, width, height)),
                Some(board.clone().with_position(0, 0)?.live_bounds()?),
            ),
        })
    };
    Ok((!format.keeps_rule(last.rule()) || board.rule() == last.rule())
        && (!format.keeps_generation() || board.generation() == last.generation())
        && (!format.keeps_edges(last.edges()) || place(board)? == place(last)?)
        && have_one_shape(board.into(), last.into())?)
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
