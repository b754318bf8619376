// A worker that fetches and unpacks parts of engine/, and is then ended. That frees at once the tens of megabytes
// which unpacking leaves behind, and which a worker that lives on would keep.

const ENGINE = new URL("../engine/", import.meta.url);
// A download that has brought nothing for this long is given up.
const STALLED_MS = 30_000;

/** @param {string} name @param {(bytes: number) => void} count told of each piece that arrives */
async function download(name, count) {
  const stalled = new AbortController();
  let timer = setTimeout(() => stalled.abort(), STALLED_MS);
  const counting = new TransformStream({
    transform(piece, output) {
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(), STALLED_MS);
      count(piece.length);
      output.enqueue(piece);
    },
  });
  const { body } = await fetch(new URL(`${name}.bin`, ENGINE), { signal: stalled.signal });
  return new Response(body?.pipeThrough(counting)).blob();
}

/** @param {string[]} names */
async function unpack(names) {
  const { lock, sizes } = await (await fetch(new URL("about.json", ENGINE))).json();
  const decoder = import(new URL("xz.js", ENGINE).href);
  const total = names.reduce((sum, name) => sum + sizes[name][0], 0);
  let arrived = 0;
  const unpacked = async (/** @type {string} */ name) => {
    const packed = await download(name, (bytes) => {
      arrived += bytes;
      postMessage({ progress: arrived / total });
    });
    if (packed.size !== sizes[name][0]) throw new Error(`${name} did not come whole.`);
    const part = new Uint8Array(sizes[name][1]);
    const reader = new (await decoder).XzReadableStream(packed.stream()).getReader();
    for (let at = 0, piece = await reader.read(); !piece.done; piece = await reader.read()) {
      part.set(piece.value, at);
      at += piece.value.length;
    }
    return name === "interpreter" ? WebAssembly.compile(part) : part.buffer;
  };
  const parts = await Promise.all(names.map(unpacked));
  postMessage({ lock, parts }, { transfer: parts.filter((part) => part instanceof ArrayBuffer) });
}

self.onmessage = ({ data }) =>
  unpack(data).catch((error) => {
    const name = error instanceof WebAssembly.CompileError ? error.name : "DownloadError";
    postMessage({ error: { name, message: error.message } });
  });
