use crate::run::batched;
use crate::{Rect, Result, Run, Window};

/// Small enough to stay in cache, large enough that the overhead of each window is negligible.
const WORDS_PER_WINDOW: u64 = 4096;

/// Windows that cover `area` in reading order, each filled by `read`.
pub(crate) fn windows(
    area: Rect,
    read: impl Fn(&mut Window) -> Result<()>,
) -> impl Iterator<Item = Result<Window>> {
    area.intersection(Rect::PLANE).strips_or_row_parts(WORDS_PER_WINDOW).map(move |part| {
        let mut window = Window::small(part);
        read(&mut window).map(|()| window)
    })
}

/// The runs of live cells in `area`.
pub(crate) fn runs(
    area: Rect,
    read: impl Fn(&mut Window) -> Result<()>,
) -> impl Iterator<Item = Result<Run>> {
    let mut windows = windows(area, read);
    batched(move |batch| Some(windows.next()?.map(|window| window.add_runs_to(batch))))
}
