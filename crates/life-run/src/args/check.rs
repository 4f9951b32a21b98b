//! Checking the flags against each other and against the file system, which gives the options.

use std::path::Path;

use anyhow::{Result, bail};
use life_core::{B0, Edges, Rule};
use life_formats::{Format, Separator, WriteOptions};
use life_render::{Framing, PictureFormat};

use super::flags::{BoardArgs, CheckpointArgs, DEFAULT_ENGINE, EngineArgs, PictureArgs, RunArgs};
use super::grid::{Size, edges_and_size};
use super::values::Until;
use crate::checkpoint::CheckpointOptions;
use crate::engine::EngineOptions;
use crate::error::bad_usage;
use crate::fs::{Destination, extension, is_gzipped};
use crate::goal::Goal;
use crate::input::{BoardOptions, GLIDER, Placement, Soup, Source};
use crate::output::{OutputFile, OutputFormat, PictureOptions};
use crate::run::{OutputOptions, RunOptions};
use crate::stats::{SampleSchedule, StatsOptions};

impl EngineArgs {
    pub fn options(&self) -> EngineOptions {
        let Self { ref engine, threads, memory } = *self;
        let is_default = engine.name() == DEFAULT_ENGINE;
        EngineOptions { engine: engine.clone(), is_default, threads, memory_limit: memory }
    }
}

impl BoardArgs {
    /// Checks the flags against each other. If they name no board, it is standard input.
    pub fn check(&self) -> Result<BoardOptions> {
        let (&Self { at, b0, .. }, (edges, size)) = (self, self.edges_and_size()?);
        let is_endless = edges.is_some_and(|edges| !edges.is_finite());
        let source = match (self.soup, size, self.pattern.clone()) {
            (Some(_), None, _) => return Err(bad_usage("--soup needs --size WxH")),
            (Some(_), ..) if at.is_some() && edges != Some(Edges::Open) => {
                return Err(bad_usage("a soup fills its board, so --at needs --edges open"));
            }
            (Some(density), Some((width, height)), _) => {
                Source::Soup(Soup { width, height, density, seed: self.seed.unwrap_or(0) })
            }
            (_, Some(_), _) if is_endless => {
                let board =
                    if edges == Some(Edges::Open) { "the open plane" } else { "a tube or a strip" };
                return Err(bad_usage(format!(
                    "{board} has no --size; leave it out, or use other --edges"
                )));
            }
            (.., Some(pattern)) => Source::Pattern(pattern),
            _ => match self.census_soup.clone() {
                Some(seed) => Source::CensusSoup(seed, self.symmetry.unwrap_or_default()),
                None => Source::File { path: self.file.clone(), format: self.from },
            },
        };
        let has_golly_grid = self.rule.is_some_and(|rule| rule.grid.is_some())
            || matches!(edges, Some(Edges::Surface(_)));
        Ok(BoardOptions {
            source,
            transform: self.flip.unwrap_or_default().then_rotated(self.rotate.unwrap_or(0)),
            placement: Placement { size, at, edges },
            additions: self.add.clone(),
            rule: self.rule(),
            b0,
            has_golly_grid,
        })
    }

    /// The rule that the flags give, without its grid.
    pub fn rule(&self) -> Option<Rule> {
        self.rule.map(|rule| rule.rule)
    }

    pub fn b0(&self) -> Option<B0> {
        self.b0
    }

    /// The edges and the size that the flags give.
    pub fn edges_and_size(&self) -> Result<(Option<Edges>, Option<Size>)> {
        edges_and_size(self.rule, self.edges, self.size)
    }

    /// Like [`check`](Self::check), but `None` if the flags name no board.
    pub fn check_optional(&self) -> Result<Option<BoardOptions>> {
        if self.names_a_board() {
            self.check().map(Some)
        } else if self.size.is_some() || self.at.is_some() || self.from.is_some() {
            Err(bad_usage("--size, --at and --from need a board: a FILE, --soup or --pattern"))
        } else if self.flip.is_some() || self.rotate.is_some() || !self.add.is_empty() {
            Err(bad_usage("--flip, --rotate and --add need a board: a FILE or --pattern"))
        } else {
            Ok(None)
        }
    }

    /// These flags; or, if they name no board, a glider near the top-left of a small board.
    #[must_use]
    pub fn or_a_glider(self) -> Self {
        if self.names_a_board() {
            return self;
        }
        let is_plain = |edges| matches!(edges, None | Some(Edges::Dead | Edges::Wrap));
        let needs_size =
            self.edges_and_size().is_ok_and(|(edges, size)| is_plain(edges) && size.is_none());
        let size = self.size.or(needs_size.then_some((20, 20)));
        Self { pattern: Some(GLIDER.into()), size, at: self.at.or(Some((1, 1))), ..self }
    }

    fn names_a_board(&self) -> bool {
        let is_soup = self.soup.is_some() || self.census_soup.is_some();
        self.file.is_some() || self.pattern.is_some() || is_soup
    }
}

impl RunArgs {
    /// Checks the flags against each other, and that each output can and may be written.
    pub fn check(&self) -> Result<RunOptions> {
        let (goal, board) = (self.goal()?, self.board.check()?);
        let output = self.output(&board)?;
        let file = output.as_ref().map(|output| &output.file);
        self.check_picture_flags(file.and_then(OutputFile::picture_format))?;
        Ok(RunOptions {
            stats: self.stats(&board, file)?,
            checkpoint: self.checkpoint(&board, goal, file)?,
            engine: self.engine.options(),
            board,
            goal,
            output,
            json: self.output.json,
            quiet: self.output.quiet,
        })
    }

    fn goal(&self) -> Result<Goal> {
        match (self.until, self.generations) {
            (None, steps) => Ok(Goal::Steps(steps.unwrap_or(1))),
            (Some(Until::Stable), limit) => Ok(Goal::Stable { limit }),
            (Some(Until::Generation(generation)), None) => Ok(Goal::Generation(generation)),
            (Some(Until::Generation(_)), Some(_)) => {
                Err(bad_usage("-n and --until GEN both say where to stop; give one of them"))
            }
        }
    }

    fn output(&self, board: &BoardOptions) -> Result<Option<OutputOptions>> {
        let Self { output, stats, checkpoint, .. } = self;
        let is_default = output.path.is_none() && output.to.is_none();
        let has_other_purpose = output.json
            || board.soup().is_some()
            || stats.path.is_some()
            || checkpoint.path.is_some();
        if is_default && has_other_purpose {
            return Ok(None);
        }

        let mut file = OutputFile::new(output.path.as_deref().unwrap_or(Path::new("-")))?;
        file.format = output.to.clone().or(file.format);
        let keeps_input_format = output.to.is_none() && board.is_replaced_by(&file.destination);
        if output.json && file.destination.is_stdout() {
            let problem = "--json and the board both want standard output; give the board -o FILE";
            return Err(bad_usage(problem));
        } else if keeps_input_format {
            file.keep_the_inputs_format();
        } else {
            file.check_extension(", and --to names no format")?;
        }
        let PictureArgs { view, scale, grid, follow, frame_every } = self.picture;
        let picture =
            PictureOptions { framing: Framing { view, scale, grid }, follow, frame_every };
        Ok(Some(OutputOptions { file, is_default, keeps_input_format, picture }))
    }

    fn check_picture_flags(&self, format: Option<PictureFormat>) -> Result<()> {
        let PictureArgs { view, scale, grid, follow, frame_every } = self.picture;
        if format.is_none() && (view.is_some() || scale.is_some()) {
            Err(bad_usage("--view and --scale are for a picture: add -o FILE.png or -o FILE.gif"))
        } else if format.is_none() && (grid || follow) {
            Err(bad_usage("--grid and --follow are for a picture: add -o FILE.png or -o FILE.gif"))
        } else if format != Some(PictureFormat::Gif) && frame_every.is_some() {
            Err(bad_usage("--frame-every is for a GIF: add -o FILE.gif"))
        } else {
            Ok(())
        }
    }

    fn stats(
        &self,
        board: &BoardOptions,
        output: Option<&OutputFile>,
    ) -> Result<Option<StatsOptions>> {
        let Some(path) = &self.stats.path else { return Ok(None) };
        let refuse = |why| Err(bad_usage(format!("--stats {}: {why}", path.display())));
        let destination = Destination::check(path)?;
        let is_same_as =
            |other: Option<&Path>| other.is_some_and(|other| destination.shares_data_with(other));

        let is_added = board.additions.iter().any(|addition| is_same_as(Some(&addition.path)));
        if board.is_replaced_by(&destination) || is_same_as(board.path()) || is_added {
            return refuse("it would overwrite the input");
        } else if is_same_as(self.output.path.as_deref()) {
            return refuse("-o names the same file");
        } else if is_same_as(self.checkpoint.path.as_deref()) {
            return refuse("--checkpoint names the same file");
        } else if destination.file().is_some() && names_a_format_other_than_csv(path) {
            return refuse(
                "the statistics are plain CSV; name a .csv file, or pipe --stats - onward",
            );
        } else if destination.is_stdout() && self.uses_stdout(output) {
            let other = if self.output.json { "--json" } else { "the board" };
            return refuse(&format!("{other} wants standard output too; give --stats a FILE"));
        }
        Ok(Some(StatsOptions {
            destination,
            schedule: SampleSchedule { every: self.stats.every },
            has_other_results: output.is_some()
                || self.output.json
                || self.checkpoint.path.is_some(),
        }))
    }

    fn checkpoint(
        &self,
        board: &BoardOptions,
        goal: Goal,
        output: Option<&OutputFile>,
    ) -> Result<Option<CheckpointOptions>> {
        let CheckpointArgs { path: Some(ref path), every: interval, resume } = self.checkpoint
        else {
            return Ok(None);
        };
        let refuse = |why| Err(bad_usage(format!("--checkpoint {}: {why}", path.display())));
        let mut file = OutputFile::new(path)?;
        if file.board_format().is_none() && extension(path).is_none() {
            file.format = Some(OutputFormat::Board(WriteOptions::new(Format::Rle)));
        }
        let is_the_input = board.is_replaced_by(&file.destination);
        let output_is_gif = output.and_then(OutputFile::picture_format) == Some(PictureFormat::Gif);

        if !matches!(file.board_format(), Some(Format::Rle | Format::Macrocell | Format::Pbm)) {
            return refuse("a checkpoint is .rle, .mc or .pbm, with or without .gz");
        } else if file.destination.file().is_none() {
            return refuse("a checkpoint is a file, and not a pipe or a device");
        } else if self.output.path.as_ref().is_some_and(|path| file.destination.replaces(path)) {
            return refuse("-o names the same file; the checkpoint has the last board too");
        } else if board.additions.iter().any(|added| file.destination.replaces(&added.path)) {
            return refuse("--add names the same file");
        } else if self.uses_stdout(output) && file.destination.is_stdout() {
            return refuse("standard output goes to the same file");
        } else if is_the_input
            && self.board.from.is_some_and(|from| Some(from) != file.board_format())
        {
            return refuse("it would overwrite the input in a format other than that of --from");
        } else if is_the_input && resume && matches!(goal, Goal::Stable { .. }) {
            return refuse("to resume --until stable needs the first board, so name another file");
        } else if is_the_input && resume && output_is_gif {
            return refuse("to resume a GIF needs the first board, so name another file");
        } else if path.exists() && !is_the_input && !resume {
            bail!("{} exists: add --resume to go on from it, or remove it", path.display());
        }
        let output_is_the_input =
            output.is_some_and(|file| board.is_replaced_by(&file.destination));
        Ok(Some(CheckpointOptions {
            file,
            interval,
            resume,
            is_the_input,
            output_is_the_input,
            output_is_gif,
        }))
    }

    fn uses_stdout(&self, output: Option<&OutputFile>) -> bool {
        self.output.json || output.is_some_and(|output| output.destination.is_stdout())
    }
}

fn names_a_format_other_than_csv(path: &Path) -> bool {
    const OTHERS: [&str; 14] = [
        "bz2", "xz", "zip", "zst", "jpeg", "jpg", "pdf", "svg", "html", "jsonl", "npy", "parquet",
        "xls", "xlsx",
    ];
    let is_other = |name| extension(path).is_some_and(|found| found.eq_ignore_ascii_case(name));
    match OutputFormat::for_path(path) {
        _ if is_gzipped(path) => true,
        Some(OutputFormat::Board(options)) => !matches!(
            (options.format, options.style.separator),
            (Format::Text | Format::Csv, Separator::Comma)
        ),
        Some(OutputFormat::Picture(_)) => true,
        None => OTHERS.into_iter().any(is_other),
    }
}
