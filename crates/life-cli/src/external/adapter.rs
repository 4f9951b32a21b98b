//! The adapters, which wrap a user's function in a program that implements the protocol.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use life_run::print_stderr;

use super::child_scope::ChildScope;
use super::program::Program;
use super::protocol::Transport;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    JavaScript,
    Python,
    Java,
    C,
}

impl Language {
    /// The adapter's file name, and its text.
    pub fn adapter(self) -> (&'static str, &'static str) {
        match self {
            Self::JavaScript => ("adapter.js", include_str!("../../adapters/adapter.js")),
            Self::Python => ("adapter.py", include_str!("../../adapters/adapter.py")),
            Self::Java => ("LifeAdapter.java", include_str!("../../adapters/LifeAdapter.java")),
            Self::C => ("adapter.c", include_str!("../../adapters/adapter.c")),
        }
    }
}

/// A `--source` file, with its `--function` and `--cells`.
pub struct Source {
    pub file: PathBuf,
    pub language: Language,
    pub function: Option<String>,
    pub cells: Option<String>,
}

impl Source {
    /// Writes the adapter to a new temporary folder, and compiles it with the file if need be.
    pub fn build<'a>(&self, scope: &'a ChildScope, folder: &str) -> Result<Program<'a>> {
        let (name, folder) = (self.file.display().to_string(), scope.path(folder));
        let bytes = fs::read(&self.file).with_context(|| name.clone())?;
        let text = String::from_utf8_lossy(&bytes);
        // A relative path that starts with `-` would be mistaken for a flag.
        let file = std::path::absolute(&self.file)?;
        let (adapter, code) = self.language.adapter();
        let adapter = folder.join(adapter);
        fs::create_dir(&folder).and_then(|()| fs::write(&adapter, code))?;

        let mut argv: Vec<OsString> = match self.language {
            Language::Python => vec!["python3".into(), "-B".into(), adapter.into(), file.into()],
            Language::JavaScript => vec!["node".into(), adapter.into(), file.into()],
            Language::Java => {
                let mut javac = Command::new("javac");
                javac.arg("-d").arg(&folder).arg("-sourcepath").args(file.parent());
                compile(javac.args([&adapter, &file]), &name)?;
                let class = java_class(&file, &text);
                vec!["java".into(), "-cp".into(), folder.into(), "LifeAdapter".into(), class.into()]
            }
            Language::C => vec![self.compile_c(&text, [&adapter, &file], &folder)?.into()],
        };
        let named = [("--function", self.function.as_deref()), ("--cells", self.cells.as_deref())];
        let flags = named.into_iter().filter_map(|(flag, value)| Some([flag, value?])).flatten();
        argv.extend(flags.clone().map(OsString::from));

        let transport = if self.language == Language::C { Transport::Pbm } else { Transport::Json };
        let mut program = Program::new(&name, argv, transport, scope);
        program.flags = ["--source", &name].into_iter().chain(flags).map(String::from).collect();
        Ok(program)
    }

    fn compile_c(&self, text: &str, files: [&Path; 2], folder: &Path) -> Result<PathBuf> {
        let (header, engine) = (folder.join("prototype.h"), folder.join("engine"));
        // The prototype turns any other signature into a compile error. It includes no header,
        // since the user's file may define macros that change what system headers declare.
        let function = self.function.as_deref().unwrap_or("step_board");
        let parameters = "unsigned char *rows, __SIZE_TYPE__ width, __SIZE_TYPE__ height, __UINT64_TYPE__ generations";
        let prototype =
            format!("#define LIFE_FUNCTION {function}\nint {function}({parameters});\n");
        fs::write(&header, prototype)?;

        let mut cc = Command::new(env::var_os("CC").unwrap_or("cc".into()));
        cc.args(["-O3", "-pthread", "-Dmain=unused_main", "-include"]).arg(header);
        cc.args(cfg!(target_arch = "x86_64").then_some("-march=native"));
        let uses_openmp = text.contains("omp.h") || text.contains("pragma omp");
        cc.args(uses_openmp.then_some("-fopenmp"));
        let user_flags = env::var("CFLAGS").ok().and_then(|flags| shlex::split(&flags));
        cc.args(files).args(user_flags.unwrap_or_default());
        compile(cc.args(["-lm", "-o"]).arg(&engine), &self.file.display().to_string())?;
        Ok(engine)
    }
}

fn compile(compiler: &mut Command, name: &str) -> Result<()> {
    let tool = compiler.get_program().display().to_string();
    let output = compiler.output().with_context(|| format!("cannot start {tool}"))?;
    if !output.status.success() {
        String::from_utf8_lossy(&output.stderr).lines().take(40).for_each(print_stderr);
        bail!("{name}: {tool} cannot compile it with the adapter");
    }
    Ok(())
}

/// The class that is named after the file, with its package.
fn java_class(file: &Path, text: &str) -> String {
    let class = file.file_stem().unwrap_or_default().to_string_lossy();
    let package =
        text.lines().find_map(|line| line.trim().strip_prefix("package ")?.split_once(';'));
    package.map_or(class.to_string(), |(package, _)| format!("{}.{class}", package.trim()))
}
