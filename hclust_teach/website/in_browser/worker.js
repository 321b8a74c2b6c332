// Python, in a worker. It answers each request in turn, and posts each reply as soon as it has it.

/* global PARTS */
/** @import { Part, Request } from "./types.js" */

const CACHE = "hclust-teach";
const BROKEN = "Python could not do that. If it happens again, reload the page.";

/**
 * Fetches one part of Python, from the cache if it is there. A part's name holds its hash, so a
 * stored copy is never out of date.
 * @param {Cache | undefined} cache
 * @param {Part} part
 * @param {(bytes: number) => void} onBytes
 */
async function fetchPart(cache, { name, size }, onBytes) {
  const address = new URL(name, location.href);
  const stored = await cache?.match(address);
  const response = stored ?? (await fetch(address, { cache: cache ? "default" : "force-cache" }));
  if (!response.ok || !response.body) throw new Error(`${name} is missing`);
  const chunks = [];
  for (const reader = response.body.getReader(); ; ) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    onBytes(value.length);
  }
  const packed = new Blob(chunks);
  if (packed.size !== size) throw new Error(`${name} is not whole`);
  const whole = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
  if (!stored) cache?.put(address, new Response(packed)).catch(() => {}); // The disk may be full.
  return whole;
}

/** @returns {Promise<Record<string, Promise<Blob>>>} */
async function fetchParts() {
  // Only secure pages have this store, and a private window may refuse it.
  const cache = await self.caches?.open(CACHE).catch(() => undefined);
  const parts = Object.values(PARTS);
  const folder = new URL(".", location.href).href;
  for (const old of (await cache?.keys()) ?? []) {
    const isNeeded = parts.some(({ name }) => old.url === folder + name);
    if (old.url.startsWith(folder) && !isNeeded) cache?.delete(old);
  }
  const total = parts.reduce((sum, { size }) => sum + size, 0);
  let [loaded, told] = [0, 0];
  /** @param {number} bytes */
  function count(bytes) {
    loaded += bytes;
    if (loaded < told + total / 100 && loaded < total) return;
    told = loaded;
    postMessage({ to: "python", loaded, total });
  }
  return Object.fromEntries(
    Object.entries(PARTS).map(([role, part]) => [role, fetchPart(cache, part, count)]),
  );
}

/** @param {string} hostClass */
async function startPython(hostClass) {
  const parts = await fetchParts();
  /** @type {(blob: Blob, type: string) => string} */
  const addressFor = (blob, type) => URL.createObjectURL(new Blob([blob], { type }));
  /** @param {Promise<Blob>} part */
  const moduleOf = async (part) => import(addressFor(await part, "text/javascript"));
  const started = (async () => {
    const [loader, glue, wasm, stdlib] = await Promise.all([
      moduleOf(parts.loader),
      moduleOf(parts.glue),
      parts.wasm,
      parts.stdlib,
    ]);
    return loader.loadPyodide({
      // Pyodide appends a file's name to this address. After the #, that name is ignored.
      indexURL: `${addressFor(wasm, "application/wasm")}#`,
      stdLibURL: addressFor(stdlib, "application/zip"),
      lockFileContents: await (await parts.lock).text(),
      createPyodideModule: glue.default,
    });
  })();
  const [python, ...archives] = await Promise.all([started, parts.libraries, parts.package]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) {
    python.unpackArchive(await archive.arrayBuffer(), "zip", { extractDir });
  }
  return python.pyimport(`hclust_teach.website.in_browser.${hostClass}`)();
}

/** @type {Promise<{ answer(request: string): Iterable<string> & { destroy(): void } }>} */
const starting = startPython(self.name);
starting.then(
  () => postMessage({ to: "python", isReady: true }),
  (error) => postMessage({ to: "python", failure: String(error?.message ?? error) }),
);

/** @param {MessageEvent<Request & { isQuiet?: boolean }>} event */
onmessage = async ({ data: { isQuiet, ...request } }) => {
  const host = await starting.catch(() => null);
  try {
    for (const reply of host?.answer(JSON.stringify(request)) ?? []) {
      if (!isQuiet) postMessage(JSON.parse(reply));
    }
  } catch (error) {
    console.error(error);
    postMessage({ to: request.to, notice: BROKEN });
  }
};
