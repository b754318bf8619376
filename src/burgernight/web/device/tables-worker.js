// The worker that holds this tab's tables. It only passes things between engine.js and device/engine.py.
// Each request or live connection comes with a port of its own.

import * as database from "./database.js";
import { notDownloaded, startPython } from "./python.js";

/** @type {WebAssembly.Module} */
let interpreter;

/** One slow-worker.js. It is asked one thing at a time. */
function startHelper() {
  const worker = new Worker(new URL("slow-worker.js", import.meta.url), { type: "module" });
  const failed = new Promise((_, reject) => {
    worker.onerror = () => reject(notDownloaded("The worker did not load."));
  });
  const helper = {
    progress: 0,
    end: () => worker.terminate(),
    /** @param {Uint8Array} question */
    run(question) {
      helper.progress = 0;
      worker.postMessage({ question, interpreter });
      const answered = new Promise((resolve, reject) => {
        worker.onmessage = ({ data: { progress, answer, error } }) => {
          if (error) reject(Object.assign(new Error(), error));
          else if (answer) resolve(answer);
          else helper.progress = progress;
        };
      });
      return Promise.race([answered, failed]);
    },
  };
  return helper;
}

/** Pyodide would wait for ever on a promise that fails with a DOMException. @param {Error} error @returns {never} */
function asPlainError({ name, message }) {
  throw Object.assign(new Error(message), { name });
}

const forPython = {
  /** @param {string} shelf @param {string} key */
  get: (shelf, key) => database.get(shelf, key).catch(asPlainError),
  /** @param {string} shelf @param {string} key @param {unknown} value */
  put: (shelf, key, value) => database.put(shelf, key, value).catch(asPlainError),
  /** @param {string} table @param {number} first */
  read: (table, first) => database.read(table, first).then(JSON.stringify, asPlainError),
  /** @param {string} table @param {number} first @param {string} texts @param {string} images */
  add(table, first, texts, images) {
    const adding = database.add(table, first, JSON.parse(texts), JSON.parse(images));
    // A bot's move has nobody to be refused to, so the page is told how each write went.
    adding.then(
      () => postMessage({ type: "wrote", error: null }),
      ({ name }) => postMessage({ type: "wrote", error: { name } }),
    );
    return adding.catch(asPlainError);
  },
};

async function start() {
  const report = (/** @type {number} */ progress) => postMessage({ type: "loading", progress });
  const { python, compiled } = await startPython(["standard-for-play", "play"], { report });
  interpreter = compiled;
  const engine = python.pyimport("burgernight.device.engine").Engine({ database: forPython, startHelper });
  database.changes.onmessage = ({ data }) => engine.note_change(data);
  postMessage({ type: "ready" });
  return engine;
}

const starting = start();

/** Python catches its own errors, so after any that gets here it cannot go on. @param {Error} error */
function giveUp({ name, message }) {
  postMessage({ type: "failed", error: { name, message } });
}

/** @param {MessageEvent} event */
async function serve({ data, ports: [port] }) {
  const engine = await starting;
  if (data.hello) {
    const watching = engine.watch(data.table, data.hello, (/** @type {string} */ text) => port.postMessage(text));
    port.onmessage = () => {
      watching.cancel();
      port.close();
    };
  } else {
    // A move comes as text, since reading a blob is a round trip to another process.
    const isText = typeof data.body === "string";
    const body = isText ? new TextEncoder().encode(data.body) : new Uint8Array(await data.body.arrayBuffer());
    port.postMessage(await engine.answer(data.method, data.path, data.tokens.join(","), body));
    port.close();
  }
}

starting.catch(giveUp);
self.onmessage = (event) => serve(event).catch(giveUp);
