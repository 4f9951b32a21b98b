use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use clap_mangen::Man;
use life_run::print_stdout;

use crate::cli::{Command, shown_subcommands};

/// One page, with a section for each subcommand.
pub fn print_man_page() -> Result<()> {
    let mut life = Command::command().disable_help_subcommand(true);
    life.build();
    let (man, mut page) = (Man::new(life.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    write_examples(&life, ".SH", &mut page)?;
    man.render_options_section(&mut page)?;

    for command in shown_subcommands(&life) {
        let (man, mut sections) = (Man::new(command.clone()), Vec::new());
        man.render_description_section(&mut sections)?;
        write_examples(command, ".SS", &mut sections)?;
        man.render_options_section(&mut sections)?;
        let heading = format!("\n.SH \"LIFE {}\"", command.get_name().to_uppercase());
        let subsections = String::from_utf8(sections)?.replace("\n.SH", "\n.SS");
        page.extend(subsections.replace("\n.SS DESCRIPTION", &heading).bytes());
    }
    print_stdout(&page)
}

fn write_examples(command: &clap::Command, heading: &str, page: &mut Vec<u8>) -> io::Result<()> {
    let examples = command.get_before_help().map(ToString::to_string).unwrap_or_default();
    writeln!(page, "{heading} EXAMPLES\n.nf")?;
    for line in examples.lines().skip(1) {
        // Unless they are escaped, roff turns these into look-alikes that break a pasted command.
        let line = line.trim().replace('\\', r"\e").replace('-', r"\-");
        writeln!(page, "{}", line.replace('\'', r"\(aq").replace('~', r"\(ti"))?;
    }
    writeln!(page, ".fi")
}
