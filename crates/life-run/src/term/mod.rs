//! What the user sees: messages, and the progress bar.

pub mod interrupt_message;
mod print;
pub mod progress;
mod text;

pub use print::{is_muted, mute, print_stderr, print_stdout, warn};
pub use progress::Progress;
pub use text::{escape_control, pluralize, si_suffix, suggestion};
