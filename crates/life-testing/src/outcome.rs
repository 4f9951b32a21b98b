use std::process::Output;

use serde_json::Value;

/// The exit status and the output of a command.
#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code().expect("killed by a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Outcome {
    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, 0, "{self:?}");
        self.stdout
    }

    /// The JSON of a run that must have succeeded.
    #[track_caller]
    pub fn summary(self) -> Value {
        serde_json::from_str(&self.success()).unwrap()
    }

    /// The JSON on standard output, whatever the status.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    #[track_caller]
    pub fn assert_stdout(&self, status: i32, words: &str) {
        assert!(self.status == status && self.stdout.contains(words), "{words:?}: {self:?}");
    }

    #[track_caller]
    pub fn assert_stderr(&self, status: i32, words: &str) {
        assert!(self.status == status && self.stderr.contains(words), "{words:?}: {self:?}");
    }

    /// Checks for this status, no output, and one line of error that holds `words`.
    #[track_caller]
    pub fn assert_refused(&self, status: i32, words: &str) {
        let line = self.stderr.strip_suffix('\n').unwrap_or("no line end");
        assert_eq!((self.status, self.stdout.as_str()), (status, ""), "{self:?}");
        assert!(line.starts_with("error: ") && !line.contains(char::is_control), "{self:?}");
        assert!(line.contains(words), "{words:?} is not in {line:?}");
    }
}
