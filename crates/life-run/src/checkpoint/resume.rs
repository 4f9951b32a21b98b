//! Deciding where a run starts: from its input, or from a checkpoint that belongs to it.

use anyhow::{Context, Result, bail, ensure};
use life_core::{B0, Board, Engine, MemoryBudget, Rect};

use super::compare::{invariants, is_output_of, same_shape};
use super::hashes::{hash_of_flags, hash_of_input};
use super::options::CheckpointOptions;
use super::saver::Saver;
use crate::error_hints::ErrorHints;
use crate::goal::{End, Goal, Stability};
use crate::host::Host;
use crate::input::{BoardOptions, CheckpointNote, Input, trimmed};
use crate::spec::RunSpec;
use crate::term::{print_stderr, warn};

/// The parts of a run that decide where it starts.
pub struct CheckpointSetup<'a> {
    pub checkpoint: &'a CheckpointOptions,
    pub board: &'a BoardOptions,
    pub goal: Goal,
    pub engine: &'a dyn Engine,
    pub memory: MemoryBudget,
    pub host: &'a dyn Host,
}

/// What is left of a run, and the note to put in its checkpoints.
type Start = (RunSpec, CheckpointNote);

impl<'a> CheckpointSetup<'a> {
    pub fn start(&self, input: Input) -> Result<(RunSpec, Saver<'a>)> {
        let CheckpointOptions { ref file, is_the_input, resume, .. } = *self.checkpoint;
        if is_the_input {
            input.info.check_can_be_replaced("give --checkpoint another file")?;
        }
        let write_options = input.info.write_options.clone();
        let (spec, note) = self.find_start(input)?;

        // The input may itself be a checkpoint that has outgrown the format of its extension.
        let may_have_grown =
            spec.may_have_grown() || (is_the_input && !spec.board.edges().is_finite());
        let writer = file.board_writer_for(&spec, may_have_grown, write_options, self.host)?;
        self.host.check_checkpoint(&spec.board, &writer.options)?;

        let how_to_resume = if resume {
            "run the same command again"
        } else if is_the_input && self.needs_first_board(spec.end) {
            "begin a new run from that file"
        } else {
            "run the same command with --resume"
        };
        let (interval, generation) = (self.checkpoint.interval, spec.board.generation());
        Ok((spec, Saver::new(writer, note, interval, generation, how_to_resume)))
    }

    fn find_start(&self, input: Input) -> Result<Start> {
        if !self.checkpoint.resume || !self.checkpoint.path().exists() {
            return self.start_from_input(input);
        }
        // If this command has already overwritten its input, only the note tells how the run began.
        if self.checkpoint.is_the_input {
            if let Some(note) = self.note_by_this_command(&input) {
                return self.resume_from(input.board, note, None);
            } else if input.info.note.is_some() {
                let (name, generation) = (&input.info.name, input.board.generation());
                print_stderr(format_args!(
                    "{name} was saved by another command; a new run begins from generation {generation}"
                ));
            }
            return self.start_from_input(input);
        } else if self.checkpoint.output_is_the_input {
            let saved = self.read_checkpoint()?;
            if let Some(note) = self.note_by_this_command(&saved)
                && self.has_ended(&note, saved.board.generation())?
                && is_output_of(&input, &saved.board)?
            {
                return self.resume_from(saved.board, note, None);
            }
        }
        self.check_and_resume(input)
    }

    fn start_from_input(&self, input: Input) -> Result<Start> {
        let is_huge = input.info.is_huge;
        let spec = RunSpec::new(input, self.board, self.goal, self.memory)?;
        let input = hash_of_input(&spec.board, is_huge, self.board, self.host);
        let note = CheckpointNote {
            start: spec.start,
            input: input.with_context(|| spec.name.clone())?,
            flags: self.hash_of_flags(),
            stability: Stability::Unknown,
            unsaved_rows: Vec::new(),
        };
        Ok((spec, note))
    }

    /// Resumes from the checkpoint, if it is a generation of the run that begins with `input`.
    fn check_and_resume(&self, input: Input) -> Result<Start> {
        let (RunSpec { board: first, end, .. }, mut note) = self.start_from_input(input)?;
        let (wanted, first_bounds, first_b0) = (invariants(&first), first.bounds(), first.b0());
        // Free the first board before reading the saved one, unless the run needs it, or it came
        // from a pipe and so cannot be read again.
        let is_in_a_file = self.board.path().is_some_and(|path| path.is_file());
        let first = (self.needs_first_board(end) || !is_in_a_file).then_some(first);

        let Input { board: mut saved, info } = self.read_checkpoint()?;
        let (found, generation, start, end) =
            (invariants(&saved), saved.generation(), note.start, end.latest());
        let refuse = |why: String| {
            let name = self.checkpoint.path().display();
            bail!("{name} is not a checkpoint of this run: {why}; remove it, or name another")
        };
        if found != wanted {
            return refuse(format!("it is {found}, and not {wanted}"));
        } else if saved.rule().has_b0() && (first_b0, saved.b0()) == (B0::Literal, B0::Golly) {
            return refuse("it has --b0 golly".into());
        } else if generation > end {
            return refuse(format!("it is at generation {generation}, and the run ends at {end}"));
        } else if generation < start {
            return refuse(format!(
                "it is at generation {generation}, and the run begins at {start}"
            ));
        }
        // Version 1 stepped every board literally, and its checkpoints must end as they would have.
        if saved.rule().has_b0()
            && (first_b0, saved.b0(), self.board.b0) == (B0::Golly, B0::Literal, None)
        {
            warn(&"the checkpoint's run began with a literal B0, and goes on with that");
        }
        // Only a bitmap keeps the position of a finite board.
        let Rect { x, y, .. } = saved.edges().limit(first_bounds, saved.bounds());
        saved = saved.with_position(x, y)?;
        match info.note {
            Some(theirs) if theirs.input == note.input => {
                (note.stability, note.unsaved_rows) = (theirs.stability, theirs.unsaved_rows);
            }
            Some(_) => return refuse("it began with another board".into()),
            None if self.steps_to(first.clone(), &saved)? => {}
            None => return refuse(format!("the run has other cells at generation {generation}")),
        }
        self.resume_from(saved, note, first)
    }

    /// Whether stepping the run's first board gives `saved`.
    fn steps_to(&self, first: Option<Board>, saved: &Board) -> Result<bool> {
        let name = self.checkpoint.path().display();
        print_stderr(format_args!(
            "{name} does not say which run saved it; stepping there to check it"
        ));
        let first = match first {
            Some(first) => first,
            None => {
                self.board.arrange(self.host.open_input(self.board, self.memory)?, self.memory)?
            }
        };
        let first = first.with_b0(saved.b0());
        let hints = ErrorHints::new(self.engine, self.board, first.edges());
        let loaded = self.host.load(self.engine, first, None, self.memory);
        let mut sim = loaded.map_err(|error| hints.add_to(error))?;
        sim.advance(saved.generation().saturating_sub(sim.generation()))?;
        Ok(sim.live_bounds() == saved.live_bounds()? && same_shape((&sim).into(), saved.into())?)
    }

    fn resume_from(
        &self,
        saved: Board,
        note: CheckpointNote,
        first: Option<Board>,
    ) -> Result<Start> {
        let (path, generation) = (self.checkpoint.path(), saved.generation());
        let name = path.display().to_string();
        let (mut end, mut stability) = (self.goal.end(note.start)?, Stability::Unknown);
        ensure!(generation <= end.latest(), "{name}: it is past the end of this run");
        // No hash covers the meaning of B0. A run goes on as it began, whatever is now the default.
        let b0 = saved.b0();
        ensure!(
            !saved.rule().has_b0() || self.board.b0.is_none_or(|wanted| wanted == b0),
            "{name} is not a checkpoint of this run: it has --b0 {b0}; remove it, or name another"
        );
        let first = first.map(|first| first.with_b0(b0));
        if matches!(end, End::Stable { .. }) && self.has_ended(&note, generation)? {
            (end, stability) = (End::At(generation), note.stability);
        }
        let board = trimmed(saved).with_context(|| name.clone())?;
        print_stderr(format_args!("resuming from generation {generation} in {name}"));
        let spec = RunSpec {
            name,
            board,
            resumed_from: Some(path.into()),
            start: note.start,
            end,
            stability,
            first_board: first.filter(|_| self.needs_first_board(end) && generation > note.start),
            is_size_deliberate: true,
        };
        Ok((spec, CheckpointNote { stability: Stability::Unknown, ..note }))
    }

    fn needs_first_board(&self, end: End) -> bool {
        self.checkpoint.output_is_gif || matches!(end, End::Stable { .. })
    }

    fn read_checkpoint(&self) -> Result<Input> {
        let saved = self.host.read_checkpoint(self.checkpoint.path(), self.memory);
        let Input { board, info } = saved.context("cannot resume from the checkpoint")?;
        let b0 = self.board.b0.filter(|_| board.b0() == B0::Unknown).unwrap_or(board.b0());
        Ok(Input { board: board.with_b0(b0), info })
    }

    fn hash_of_flags(&self) -> String {
        hash_of_flags(self.board, self.goal, self.checkpoint.is_the_input)
    }

    fn note_by_this_command(&self, file: &Input) -> Option<CheckpointNote> {
        file.info.note.clone().filter(|note| note.flags == self.hash_of_flags())
    }

    /// Whether the run has nothing left to do, given a checkpoint with this note and generation.
    fn has_ended(&self, note: &CheckpointNote, generation: u64) -> Result<bool> {
        Ok(match (self.goal.end(note.start)?, note.stability) {
            (End::At(end), _) => generation == end,
            (End::Stable { .. }, Stability::Unknown) => false,
            (End::Stable { cap }, Stability::NoRepeat) => cap == Some(generation),
            (End::Stable { .. }, Stability::Repeats { .. }) => true,
        })
    }
}
