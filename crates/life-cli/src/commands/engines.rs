use anyhow::Result;
use life_run::{all_engines, print_stdout};

pub fn list_engines() -> Result<()> {
    all_engines().enumerate().try_for_each(|(index, (engine, description))| {
        let default = if index == 0 { " (default)" } else { "" };
        print_stdout(format!("{:19}{description}{default}\n", engine.name()).as_bytes())
    })
}
