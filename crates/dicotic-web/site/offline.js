// The service worker, which keeps the site for when there is no network. A new edition takes over once every tab of
// the old one is closed, so that a page never meets another edition's engine.

/** `cargo xtask site` adds the call. @param {{ edition: string, files: string[] }} site */
// eslint-disable-next-line no-unused-vars
function keep({ edition, files }) {
  const worker = /** @type {any} */ (self);
  const prefix = `dicotic ${worker.registration.scope} `;
  /** Some hosts redirect the index to its folder. @param {string} address */
  const plain = (address) => new URL(address, location.href).pathname.replace(/index\.html$/, "");

  async function install() {
    const cache = await caches.open(prefix + edition);
    await cache.addAll(files.map((file) => new Request(plain(file), { cache: "no-cache" })));
  }

  async function activate() {
    for (const name of await caches.keys()) {
      if (name.startsWith(prefix) && name !== prefix + edition) await caches.delete(name);
    }
    await worker.clients.claim();
  }

  /** @param {Request} request */
  const respond = async (request) =>
    (await caches.match(plain(request.url), { cacheName: prefix + edition })) ?? fetch(request);

  const paths = new Set(files.map(plain));
  worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
  worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
  worker.onfetch = (/** @type {any} */ event) => {
    const { url } = event.request;
    if (url.startsWith(location.origin) && paths.has(plain(url))) event.respondWith(respond(event.request));
  };
}
