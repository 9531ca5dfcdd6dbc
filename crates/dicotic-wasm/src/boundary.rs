//! What passes between the module and `site/worker.js` of `dicotic-web`.

#![expect(unsafe_code, reason = "the imports and the export of a WebAssembly module")]

use std::time::Duration;

use serde_json::Value;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds since the worker started.
    safe fn now() -> f64;
    /// Writes the question's bytes there.
    fn read_question(bytes: *mut u8);
    /// Copies the answer's bytes from there.
    fn write_answer(bytes: *const u8, length: usize);
}

pub(crate) fn clock() -> Duration {
    Duration::from_secs_f64(now() / 1e3)
}

pub(crate) fn send(answer: &Value) {
    let text = answer.to_string();
    // SAFETY: the host reads just these bytes, before it returns.
    unsafe { write_answer(text.as_ptr(), text.len()) }
}

/// Answers the question that the host holds, which has `length` bytes, within so many seconds.
#[unsafe(no_mangle)]
extern "C" fn answer(length: usize, seconds: u32) {
    let mut question = vec![0; length];
    // SAFETY: the host writes as many bytes as it has said.
    unsafe { read_question(question.as_mut_ptr()) };
    send(&crate::respond(&question, Duration::from_secs(seconds.into())));
}
