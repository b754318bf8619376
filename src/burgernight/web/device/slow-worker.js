// The worker for searches, solves and files, so that the tables' own is always free for a touch.

import { shrink } from "./images.js";
import { addNumPy, startPython } from "./python.js";

/** @type {ReturnType<typeof start> | undefined} */
let starting;

/** @param {WebAssembly.Module} compiled */
async function start(compiled) {
  const { python } = await startPython(["standard", "play", "files"], { compiled });
  python.registerJsModule("browser_images", { shrink });
  return python;
}

/** @param {Uint8Array} question @param {WebAssembly.Module} compiled */
async function answerTo(question, compiled) {
  starting ??= start(compiled);
  const python = await starting;
  const report = (/** @type {number} */ progress) => postMessage({ progress });
  const carryOut = () => python.pyimport("burgernight.device.slow_work").carry_out(question, report);
  const answer = await carryOut();
  if (answer) return answer;
  await addNumPy(python);
  return carryOut();
}

self.onmessage = ({ data }) =>
  answerTo(data.question, data.interpreter).then(
    (answer) => postMessage({ answer }),
    ({ name, message }) => postMessage({ error: { name, message } }),
  );
