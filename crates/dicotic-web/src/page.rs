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
    "libraries.txt": "text/plain; charset=utf-8",
    "api.js": SCRIPT,
    "app.js": SCRIPT,
    "dom.js": SCRIPT,
    "files.js": SCRIPT,
    "formula.js": SCRIPT,
    "host.js": SCRIPT,
    "libraries.js": SCRIPT,
    "store.js": SCRIPT,
    "calculator/cell.js": SCRIPT,
    "calculator/details.js": SCRIPT,
    "calculator/editor.js": SCRIPT,
    "calculator/help.js": SCRIPT,
    "calculator/notebook.js": SCRIPT,
    "calculator/result.js": SCRIPT,
    "calculator/script.js": SCRIPT,
    "calculator/sheet.js": SCRIPT,
    "calculator/shelf.js": SCRIPT,
    "calculator/view.js": SCRIPT,
    "hackenbush/canvas.js": SCRIPT,
    "hackenbush/drafts.js": SCRIPT,
    "hackenbush/duel.js": SCRIPT,
    "hackenbush/gallery.js": SCRIPT,
    "hackenbush/pen.js": SCRIPT,
    "hackenbush/sketch.js": SCRIPT,
    "hackenbush/view.js": SCRIPT,
    "play/boards.js": SCRIPT,
    "play/hydra.js": SCRIPT,
    "play/picture.js": SCRIPT,
    "play/saved.js": SCRIPT,
    "play/setup.js": SCRIPT,
    "play/view.js": SCRIPT,
};
