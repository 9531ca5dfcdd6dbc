// A worker of the static site. Its first message is the compiled engine, and each of the others a question.

/** @type {{ memory: WebAssembly.Memory, answer: (length: number, seconds: number) => void }} */
let engine;
/** @type {WebAssembly.Module} */
let compiled;
let asked = new Uint8Array();
let answered = "";

/** Addresses arrive as signed numbers. @param {number} address @param {number} length */
const bytesAt = (address, length) => new Uint8Array(engine.memory.buffer, address >>> 0, length);

/** What `boundary.rs` of dicotic-wasm imports. */
const host = {
  now: () => performance.now(),
  /** @param {number} address */
  read_question: (address) => bytesAt(address, asked.length).set(asked),
  /** @param {number} address @param {number} length */
  write_answer: (address, length) => (answered = new TextDecoder().decode(bytesAt(address, length))),
};

/** The refusal for what stopped the engine. With no panic, that is a want of stack or of memory. @param {unknown} error */
function failure(error) {
  if (answered) return JSON.parse(answered);
  const isStack = /stack|recursion|out of bounds/i.test(String(error));
  const message = isStack
    ? "this is nested too deeply for the browser's stack"
    : `this needs more memory than the browser gives (${error})`;
  return { error: { kind: "limit", message, help: "the installed dicotic has more room" } };
}

onmessage = ({ data }) => {
  if (data instanceof WebAssembly.Module) return (compiled = data);
  [asked, answered] = [new TextEncoder().encode(data.question), ""];
  try {
    engine ??= /** @type {any} */ (new WebAssembly.Instance(compiled, { host }).exports);
    engine.answer(asked.length, data.seconds);
    postMessage({ answer: JSON.parse(answered), size: engine.memory.buffer.byteLength });
  } catch (error) {
    // An engine that was stopped halfway cannot be trusted again.
    postMessage({ answer: failure(error), size: Infinity });
  }
};
