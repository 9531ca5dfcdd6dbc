//! The files of the page.

const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! files {
    ($($name:literal: $media_type:expr),* $(,)?) => {
        &[$(($name, $media_type, include_str!(concat!("../page/", $name)))),*]
    };
}

/// Each file's name, media type and content.
pub(crate) const FILES: &[(&str, &str, &str)] = files! {
    "index.html": "text/html; charset=utf-8",
    "style.css": "text/css; charset=utf-8",
    "icon.svg": "image/svg+xml",
    "api.js": SCRIPT,
    "app.js": SCRIPT,
    "dom.js": SCRIPT,
    "formula.js": SCRIPT,
    "calculator/cell.js": SCRIPT,
    "calculator/completion.js": SCRIPT,
    "calculator/details.js": SCRIPT,
    "calculator/view.js": SCRIPT,
    "hackenbush/canvas.js": SCRIPT,
    "hackenbush/gallery.js": SCRIPT,
    "hackenbush/pen.js": SCRIPT,
    "hackenbush/sketch.js": SCRIPT,
    "hackenbush/view.js": SCRIPT,
    "play/boards.js": SCRIPT,
    "play/hydra.js": SCRIPT,
    "play/view.js": SCRIPT,
};
