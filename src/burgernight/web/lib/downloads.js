// Files that a page hands to its reader.

import { fileAt, refusalOf } from "./api.js";
import { thing } from "./art.js";
import { button } from "./controls.js";
import { toast } from "./sheet.js";
import { keepPressed } from "./touches.js";

// A browser may ask where to save before it reads the file.
const KEPT_MS = 600_000;

/** @param {Blob} file @param {string} name */
export function saveFile(file, name) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** @param {string} label @param {string} path after "api/" @param {string} name of the file */
export function downloadButton(label, path, name) {
  const download = () =>
    fileAt(path).then(
      (file) => saveFile(file, name),
      (error) => toast(refusalOf(error).message),
    );
  return button([thing("download"), label], () => keepPressed(download()));
}
