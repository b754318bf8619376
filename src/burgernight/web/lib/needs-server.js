// What the app says wherever a server would offer other phones.

import { h } from "./dom.js";
import { host } from "./host.js";
import { openSheet } from "./sheet.js";
import { t } from "./text.js";

export function explainServer() {
  return openSheet(
    () => t("app.server"),
    () => [
      h("p", null, t("app.server.why")),
      h("p", null, t("app.server.how")),
      h("code", null, "python run.py"),
      h("p", null, t("app.server.then")),
    ],
  );
}

/** @param {() => unknown} offer something for other devices */
export function ifServed(offer) {
  return host.isServer ? offer : explainServer;
}
