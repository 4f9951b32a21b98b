//! The adapters, which let a plain function in another language speak the protocol.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use life_run::{OneOf, bad_usage, print_stderr};

use super::{ChildScope, Program, Transport};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    JavaScript,
    Python,
    Java,
    C,
}

impl Language {
    pub fn choices() -> OneOf<Self> {
        OneOf::new([
            ("javascript", Self::JavaScript),
            ("js", Self::JavaScript),
            ("python", Self::Python),
            ("py", Self::Python),
            ("java", Self::Java),
            ("c", Self::C),
        ])
    }

    /// The adapter's file name, and its text.
    pub fn adapter(self) -> (&'static str, &'static str) {
        match self {
            Self::JavaScript => ("adapter.js", include_str!("../../adapters/adapter.js")),
            Self::Python => ("adapter.py", include_str!("../../adapters/adapter.py")),
            Self::Java => ("LifeAdapter.java", include_str!("../../adapters/LifeAdapter.java")),
            Self::C => ("adapter.c", include_str!("../../adapters/adapter.c")),
        }
    }

    fn of(file: &Path) -> Result<Self> {
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        let extension = if extension == "mjs" || extension == "cjs" { "js" } else { &extension };
        Self::choices().find(extension).map_err(|_| {
            bad_usage(format!(
                "{}: --source takes .js, .py, .java and .c; for any other, use --command",
                file.display()
            ))
        })
    }
}

/// A user's file, and what the flags say of the function in it.
pub(super) struct Source<'a> {
    pub file: &'a Path,
    pub function: Option<&'a str>,
    pub cells: Option<&'a str>,
}

impl Source<'_> {
    /// Puts the adapter in a folder of the scope, and compiles both if the language needs that.
    pub fn build<'a>(&self, scope: &'a ChildScope, folder: &str) -> Result<Program<'a>> {
        let (language, folder) = (Language::of(self.file)?, scope.path(folder));
        let name = self.file.display().to_string();
        let text = String::from_utf8_lossy(&fs::read(self.file).with_context(|| name.clone())?)
            .into_owned();
        // No tool can take an absolute path for a flag.
        let file = std::path::absolute(self.file)?;
        let (adapter, code) = language.adapter();
        let adapter = folder.join(adapter);
        fs::create_dir(&folder).and_then(|()| fs::write(&adapter, code))?;

        let mut words: Vec<OsString> = match (language, self.cells) {
            (Language::Python, _) => {
                vec!["python3".into(), "-B".into(), adapter.into(), file.into()]
            }
            (_, Some("numpy")) => return Err(bad_usage("--cells numpy is for Python")),
            (Language::JavaScript, _) => vec!["node".into(), adapter.into(), file.into()],
            (Language::Java, _) => {
                let mut javac = Command::new("javac");
                javac.arg("-d").arg(&folder).arg("-sourcepath").args(file.parent());
                compile(javac.args([&adapter, &file]), &name)?;
                let class = java_class(&file, &text);
                vec!["java".into(), "-cp".into(), folder.into(), "LifeAdapter".into(), class.into()]
            }
            (Language::C, _) => vec![self.compile_c(&text, [&adapter, &file], &folder)?.into()],
        };
        let named = [("--function", self.function), ("--cells", self.cells)];
        let flags = named.into_iter().filter_map(|(flag, value)| Some([flag, value?])).flatten();
        words.extend(flags.clone().map(OsString::from));

        let transport = if language == Language::C { Transport::Pbm } else { Transport::Json };
        let mut program = Program::new(&name, words, transport, scope);
        program.flags = ["--source", &name].into_iter().chain(flags).map(String::from).collect();
        Ok(program)
    }

    fn compile_c(&self, text: &str, files: [&Path; 2], folder: &Path) -> Result<PathBuf> {
        let (header, engine) = (folder.join("prototype.h"), folder.join("engine"));
        // It makes any other signature an error. It includes nothing, since the user's file may
        // define macros that change what the system's headers declare.
        let function = self.function.unwrap_or("step_board");
        let takes = "unsigned char *rows, __SIZE_TYPE__ width, __SIZE_TYPE__ height, __UINT64_TYPE__ generations";
        fs::write(
            &header,
            format!("#define LIFE_FUNCTION {function}\nint {function}({takes});\n"),
        )?;

        let mut cc = Command::new(env::var_os("CC").unwrap_or("cc".into()));
        cc.args(["-O3", "-pthread", "-Dmain=unused_main", "-include"]).arg(header);
        cc.args(cfg!(target_arch = "x86_64").then_some("-march=native"));
        cc.args(
            ["omp.h", "pragma omp"].iter().any(|sign| text.contains(sign)).then_some("-fopenmp"),
        );
        cc.args(files).args(
            env::var("CFLAGS").ok().and_then(|flags| shlex::split(&flags)).unwrap_or_default(),
        );
        compile(cc.args(["-lm", "-o"]).arg(&engine), &self.file.display().to_string())?;
        Ok(engine)
    }
}

fn compile(compiler: &mut Command, name: &str) -> Result<()> {
    let tool = compiler.get_program().display().to_string();
    let output = compiler.output().with_context(|| format!("cannot start {tool}"))?;
    if !output.status.success() {
        String::from_utf8_lossy(&output.stderr).lines().take(40).for_each(print_stderr);
    }
    ensure!(output.status.success(), "{name}: {tool} cannot compile it with the adapter");
    Ok(())
}

/// The class that is named after the file, with its package.
fn java_class(file: &Path, text: &str) -> String {
    let class = file.file_stem().unwrap_or_default().to_string_lossy();
    let package =
        text.lines().find_map(|line| line.trim().strip_prefix("package ")?.split_once(';'));
    package.map_or(class.to_string(), |(package, _)| format!("{}.{class}", package.trim()))
}
