// What the app says wherever a server would offer other phones.

import { h } from "./dom.js";
import { openSheet } from "./sheet.js";
import { t } from "./text.js";

export function needsServer() {
  return h(
    "div.stack",
    null,
    h("p", null, t("app.server.why")),
    h("p", null, t("app.server.how")),
    h("code", null, "python run.py"),
    h("p", null, t("app.server.then")),
  );
}

export function explainServer() {
  return openSheet(() => t("app.server"), needsServer);
}
