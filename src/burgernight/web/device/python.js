// Starting Python in a worker, from the parts in engine/. device/building/engine_files.py makes them.

import { collectGarbageSoon } from "./garbage.js";

/** @typedef {any} Python Pyodide, whose types come only with the runtime */

/** @param {unknown} cause */
export function notDownloaded(cause) {
  return Object.assign(new Error(String(cause)), { name: "DownloadError" });
}

/** @param {string[]} names @param {(share: number) => void} [report]
 * @returns {Promise<{lock: object, parts: any[]}>} the interpreter compiled, and the others as bytes */
function unpacked(names, report) {
  const worker = new Worker(new URL("unpacker.js", import.meta.url), { type: "module" });
  worker.postMessage(names);
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(notDownloaded("The unpacker did not load."));
    worker.onmessage = ({ data }) => {
      if (data.error) reject(Object.assign(new Error(), data.error));
      else if (data.parts) resolve(data);
      else report?.(data.progress);
    };
  }).finally(() => worker.terminate());
}

/** @param {Python} python @param {ArrayBuffer} part */
function install(python, part) {
  // By way of a file that takes the bytes over, since Python's own memory never shrinks again.
  python.FS.writeFile("/tmp/part.zip", new Uint8Array(part), { canOwn: true });
  python.runPython(`
import os, site, zipfile
with zipfile.ZipFile("/tmp/part.zip") as part:
    part.extractall(site.getsitepackages()[0])
os.remove("/tmp/part.zip")`);
}

/** @param {Python} python */
export async function addNumPy(python) {
  install(python, (await unpacked(["numpy"])).parts.pop());
  // Files lie in memory, and those that are loaded are not read again.
  python.runPython(`
import numpy, os, sys
for file in {getattr(module, "__file__", None) for name, module in sys.modules.items() if name.startswith("numpy.")} - {None}:
    os.remove(file)`);
  await collectGarbageSoon();
}

/**
 * @param {string[]} names the standard library, and then the parts of site-packages
 * @param {{compiled?: WebAssembly.Module, report?: (share: number) => void}} given another worker's interpreter
 * @returns {Promise<{python: Python, compiled: WebAssembly.Module}>}
 */
export async function startPython(names, { compiled, report }) {
  const [{ lock, parts }, { loadPyodide }] = await Promise.all([
    unpacked([...(compiled ? [] : ["interpreter"]), "glue", ...names], report),
    import(new URL("../engine/loader.js", import.meta.url).href).catch((error) => Promise.reject(notDownloaded(error))),
  ]);
  /** @type {WebAssembly.Module} */
  const interpreter = compiled ?? parts.shift();
  const [glue, stdLibURL] = parts
    .splice(0, 2)
    .map((part) => URL.createObjectURL(new Blob([part], { type: "text/javascript" })));
  // Where stacks can be switched, Pyodide gives each callback a new one, and nothing here needs that.
  Reflect.deleteProperty(WebAssembly, "Suspending");
  const createPyodideModule = (await import(glue)).default;
  const python = await new Promise((resolve, reject) => {
    // Pyodide has no way to be handed its interpreter, and would hang if that failed to start.
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const starting = WebAssembly.instantiate(interpreter, imports);
      starting.catch(reject);
      return { module: interpreter, instance: await starting };
    };
    // With no folder to cache solves in, they are handed back to the tables, which keep them in the database.
    const env = { BURGERNIGHT_CACHE_DIR: "/dev/null" };
    const settings = { createPyodideModule, lockFileContents: lock, indexURL: "data:,", stdLibURL, env };
    loadPyodide({ ...settings, stderr: console.error }).then(resolve, reject);
  });
  for (const address of [glue, stdLibURL]) URL.revokeObjectURL(address);
  for (const part of parts.splice(0)) install(python, part);
  collectGarbageSoon();
  return { python, compiled: interpreter };
}
