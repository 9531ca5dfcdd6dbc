// Where the answers come from on the static site: workers that run the engine as WebAssembly.

/** The seconds that one question may take, and after which a worker that has not obeyed is ended. */
const [TIMEOUT, GRACE] = [60, 2];
/** Values are never freed, so a worker retires once it holds this much. */
const RETIRING_SIZE = 256 << 20;

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.statusText}`);
  return response.arrayBuffer();
}

/** Both are held in memory, so that no later worker needs the network. No header is relied on. */
async function load() {
  const [engine, script] = await Promise.all([
    download("engine.wasm").then(WebAssembly.compile),
    download("worker.js"),
  ]);
  // It waits for the first answers. A frame in another site's page may be refused one, and works without.
  setTimeout(
    () => navigator.serviceWorker?.register(new URL("offline.js", import.meta.url)).catch(() => {}),
    1000,
  );
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const start = () => {
    const worker = new Worker(address);
    worker.postMessage(engine);
    return worker;
  };
  idle.push(start());
  return start;
}

/** @type {Worker[]} */
const idle = [];
let loaded = load();

async function take() {
  const start = await (loaded = loaded.catch(load));
  return idle.pop() ?? start();
}

/** @param {string} kind @param {string} message */
const refusal = (kind, message) => ({ error: { kind, message } });

/**
 * The answer or the refusal. Aborting the question ends its worker.
 * @param {string} route @param {object} question @param {AbortSignal} [signal] @returns {Promise<any>}
 */
export async function send(route, question, signal) {
  /** @type {Worker} */
  let worker;
  try {
    worker = await take();
  } catch (error) {
    return refusal("host", `the engine could not be loaded (${error})`);
  }
  if (signal?.aborted) return (idle.push(worker), refusal("host", "stopped"));
  return new Promise((resolve) => {
    /** @param {object} answer */
    const finish = (answer, isFit = false) => {
      clearTimeout(deadline);
      signal?.removeEventListener("abort", stop);
      if (isFit) idle.push(worker);
      else worker.terminate();
      resolve(answer);
    };
    const stop = () => finish(refusal("host", "stopped"));
    const late = () => finish(refusal("limit", `stopped at the time limit of ${TIMEOUT} s`));
    const deadline = setTimeout(late, 1000 * (TIMEOUT + GRACE));
    signal?.addEventListener("abort", stop);
    worker.onmessage = ({ data }) => finish(data.answer, data.size < RETIRING_SIZE);
    worker.onerror = ({ message }) => finish(refusal("host", `the engine could not be started (${message})`));
    worker.postMessage({ question: JSON.stringify([route, question]), seconds: TIMEOUT });
  });
}
