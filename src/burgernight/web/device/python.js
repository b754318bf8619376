// Starting Python in a worker, from the parts in engine/. device/building/engine_files.py makes them.

/** @typedef {any} Python Pyodide, whose types come only with the runtime */

const ENGINE = new URL("../engine/", import.meta.url);
// A download that has brought nothing for this long is given up.
const STALLED_MS = 30_000;

/** @param {unknown} cause @returns {never} */
function notDownloaded(cause) {
  throw Object.assign(new Error(String(cause)), { name: "DownloadError" });
}

/** @param {string} name */
function moduleNamed(name) {
  return import(new URL(name, ENGINE).href).catch(notDownloaded);
}

/** @type {Promise<{lock: object, sizes: Record<string, number>}>} */
const about = fetch(new URL("about.json", ENGINE))
  .then((answer) => answer.json())
  .catch(notDownloaded);
const unpacker = moduleNamed("xz.js");

/** A part, unpacked. @param {string} name @param {(bytes: number) => void} [count] told of each piece that arrives */
async function download(name, count) {
  const stalled = new AbortController();
  let timer = 0;
  const waitAgain = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALLED_MS);
  };
  const counting = new TransformStream({
    transform(piece, output) {
      waitAgain();
      count?.(piece.length);
      output.enqueue(piece);
    },
  });
  try {
    waitAgain();
    const { body } = await fetch(new URL(`${name}.bin`, ENGINE), { signal: stalled.signal });
    const packed = await new Response(body?.pipeThrough(counting)).blob();
    if (packed.size !== (await about).sizes[name]) throw new Error(`${name} did not come whole.`);
    const { XzReadableStream } = await unpacker;
    return await new Response(new XzReadableStream(packed.stream())).arrayBuffer();
  } catch (error) {
    return notDownloaded(error);
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Python} python @param {ArrayBuffer} part */
function install(python, part) {
  python.unpackArchive(part, "zip", { extractDir: python.runPython("import site; site.getsitepackages()[0]") });
}

/** @param {Python} python @param {string} name */
export async function addPart(python, name) {
  install(python, await download(name));
}

/**
 * @param {string[]} parts the standard library, and then those of site-packages
 * @param {{compiled?: WebAssembly.Module, report?: (share: number) => void}} given another worker's interpreter
 * @returns {Promise<{python: Python, compiled: WebAssembly.Module}>}
 */
export async function startPython(parts, { compiled, report }) {
  const { lock, sizes } = await about;
  const total = ["interpreter", "glue", ...parts].reduce((sum, name) => sum + sizes[name], 0);
  let arrived = 0;
  /** @param {string} name */
  const fetched = (name) =>
    download(name, (bytes) => {
      arrived += bytes;
      report?.(arrived / total);
    });
  /** @param {BlobPart} data */
  const addressOf = (data) => URL.createObjectURL(new Blob([data], { type: "text/javascript" }));
  const [interpreter, glue, { loadPyodide }, standard, ...packages] = await Promise.all([
    compiled ?? fetched("interpreter").then((bytes) => WebAssembly.compile(bytes)),
    fetched("glue").then((source) => import(addressOf(source))),
    moduleNamed("loader.js"),
    ...parts.map(fetched),
  ]);
  const stdLibURL = addressOf(standard);
  const python = await new Promise((resolve, reject) => {
    // Pyodide has no way to be handed its interpreter, and would hang if that failed to start.
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const starting = WebAssembly.instantiate(interpreter, imports);
      starting.catch(reject);
      return { module: interpreter, instance: await starting };
    };
    // With no folder to cache solves in, they are handed back to the tables, which keep them in the database.
    const env = { BURGERNIGHT_CACHE_DIR: "/dev/null" };
    const settings = { createPyodideModule: glue.default, lockFileContents: lock, indexURL: "data:,", stdLibURL, env };
    loadPyodide({ ...settings, stderr: console.error }).then(resolve, reject);
  });
  URL.revokeObjectURL(stdLibURL);
  for (const part of packages) install(python, part);
  return { python, compiled: interpreter };
}
