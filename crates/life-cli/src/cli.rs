//! The subcommands, and the examples that their help begins with.

use clap::Parser;
use clap_complete::Shell;
use life_run::{EngineArgs, RunArgs};

use crate::commands::bench::BenchArgs;
use crate::commands::census::CensusArgs;
use crate::commands::identify::IdentifyArgs;
use crate::commands::info::InfoArgs;
use crate::commands::play::PlayArgs;
use crate::commands::verify::VerifyArgs;

const EXAMPLES_FIRST: &str = "{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}";

const EXAMPLES: &str = "\
Examples:
  life play --pattern gosper-gun                  watch a pattern
  life run --pattern gosper-gun -n 90 -o gun.gif  make a GIF of it
  life run board.rle -n 1000 -o later.rle         step a file
  life run --soup 0.5 --size 32768x32768 -n 100   step a billion random cells
  life identify --pattern acorn                   see how long it lives, and what it leaves
  life census --seed mine --soups 100000          look for rare objects in random soups
  life verify --source life.js                    test an engine of your own
  life run --help                                 more examples, and the flags";

const RUN_EXAMPLES: &str = "\
Examples:
  life run --pattern acorn -n 5206 -o ash.rle
  echo '[[1,0,1],[0,1,0]]' | life run -
  life run glider.cells -n 0 -o glider.rle.gz
  life run --pattern gosper-gun -n 120 -o gun.gif
  life run --pattern lwss -n 4 --follow --grid -o lwss.gif
  life run --pattern diehard --until stable --stats population.csv
  life run --soup 0.5 --size 32768x32768 -n 100 --json
  life run big.pbm -n 1e7 --checkpoint saved.pbm --resume";

const PLAY_EXAMPLES: &str = "\
Examples:
  life play
  life play --pattern gosper-gun
  life play --soup 0.3 --size 16384x16384 --edges wrap
  life play board.rle --paused
  printf '10\\nquit\\n' | life play board.txt";

const INFO_EXAMPLES: &str = "\
Examples:
  life info saved.pbm
  life run --pattern acorn -n 100 | life info --json";

const IDENTIFY_EXAMPLES: &str = "\
Examples:
  life identify ship.rle
  life identify --pattern r-pentomino
  life identify --pattern xq7_3nw17862z6952 --json
  life identify --pattern glider --rotate 180 --at 9,11 --add glider@0,0";

const CENSUS_EXAMPLES: &str = "\
Examples:
  life census --seed mine --soups 100000
  life census --seed mine --soups 1e4 --symmetry D8_1
  life census --seed mine --soups 1000 --rule HighLife --json";

const ENGINES_EXAMPLES: &str = "\
Examples:
  life engines
  life run board.rle -n 1000 --engine sparse";

const VERIFY_EXAMPLES: &str = "\
Examples:
  life verify
  life verify --source life.js
  life verify --source Solution.java --skip empty-boards --keep-going
  life verify --source life.py --function Life.step --max-size 100x100
  life verify --command './engine --serve' --edges wrap --time 5m
  life verify --print-adapter java > LifeAdapter.java";

const BENCH_EXAMPLES: &str = "\
Examples:
  life bench
  life bench --source life.js --source life.py
  life bench --source life.py --function slow --source life.py --function fast
  life bench --command ./engine --transport pbm --threads 1 --csv
  life bench --workload soup-2048 --engine dense:avx2 --engine dense:portable
  life bench breeder.rle -n 10000";

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  life completions bash > ~/.local/share/bash-completion/completions/life
  life completions zsh > ~/.zfunc/_life
  life completions fish > ~/.config/fish/completions/life.fish";

const MAN_EXAMPLES: &str = "\
Examples:
  life man | man -l -
  life man > ~/.local/share/man/man1/life.1";

/// Conway's Game of Life, fast and exact to the cell
#[derive(Parser)]
#[command(name = "life", version, max_term_width = 100)]
#[command(before_help = EXAMPLES, help_template = EXAMPLES_FIRST)]
#[command(mut_subcommands = |command| command.help_template(EXAMPLES_FIRST))]
pub enum Command {
    /// Step a board
    #[command(before_help = RUN_EXAMPLES)]
    Run(Box<RunArgs>),

    /// Watch a board, or step it by hand; with no FILE, a glider. In the viewer, ? lists the keys
    #[command(before_help = PLAY_EXAMPLES)]
    Play(Box<PlayArgs>),

    /// Describe a file: its format, size, population, rule and digest
    #[command(before_help = INFO_EXAMPLES)]
    Info(InfoArgs),

    /// Say what a pattern is, or how long it lives and what it leaves
    #[command(before_help = IDENTIFY_EXAMPLES)]
    Identify(Box<IdentifyArgs>),

    /// Count the objects that random soups leave, and list the rare ones first
    #[command(before_help = CENSUS_EXAMPLES)]
    Census(CensusArgs),

    /// List the engines that this machine can run
    #[command(before_help = ENGINES_EXAMPLES)]
    Engines,

    /// Test an engine, ours or yours, against the reference
    #[command(before_help = VERIFY_EXAMPLES)]
    Verify(Box<VerifyArgs>),

    /// Time engines side by side, and check their answers
    #[command(before_help = BENCH_EXAMPLES)]
    Bench(Box<BenchArgs>),

    /// Run one of our engines as a child process of `life bench`. For internal use only
    #[command(name = "internal-worker", hide = true)]
    Worker(EngineArgs),

    /// Print the script that lets a shell complete these commands
    #[command(before_help = COMPLETIONS_EXAMPLES)]
    Completions {
        /// The shell
        shell: Shell,
    },

    /// Print the man page
    #[command(before_help = MAN_EXAMPLES)]
    Man,
}

pub fn shown_subcommands(life: &clap::Command) -> impl Iterator<Item = &clap::Command> {
    life.get_subcommands().filter(|command| !command.is_hide_set())
}
