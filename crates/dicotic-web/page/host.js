// Where the answers come from: the server. The static site has a file of its own in place of this one.

/** How long to wait before each new try, while every worker is busy. */
const WAITS = [200, 600, 1500];

/**
 * The answer or the refusal. Aborting the request stops its work.
 * @param {string} route @param {object} question @param {AbortSignal} [signal] @returns {Promise<any>}
 */
export async function send(route, question, signal) {
  const headers = { "content-type": "application/json" };
  const post = () =>
    fetch(`api/${route}`, { method: "POST", headers, body: JSON.stringify(question), signal });
  try {
    let response = await post();
    for (const wait of WAITS) {
      if (response.status !== 503) break;
      await new Promise((resolve) => setTimeout(resolve, wait));
      response = await post();
    }
    return await response.json();
  } catch {
    return { error: { kind: "host", message: "the server does not answer: is dicotic serve running?" } };
  }
}
