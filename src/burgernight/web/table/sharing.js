// Links to a table, as text and as QR codes.

import { call, refusalOf, sharedAddress } from "../lib/api.js";
import { thing } from "../lib/art.js";
import { button } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { phonesSwitch } from "../lib/owner.js";
import { openSheet, toast } from "../lib/sheet.js";
import { t } from "../lib/text.js";

/** @import {Snapshot} from "../lib/types.js" */

const QUIET_ZONE = 3;

/** @type {Map<string, HTMLElement>} */
const codes = new Map();

/** @param {string} text @param {string} place */
function qrCode(text, place) {
  const key = `${place} ${text}`;
  const known = codes.get(key);
  if (known) return known;
  const box = Object.assign(document.createElement("div"), { className: "qr" });
  codes.set(key, box);
  const draw = (/** @type {{rows: string[]}} */ { rows }) => {
    const size = rows.length + 2 * QUIET_ZONE;
    const d = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : ""))).join("");
    const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
    render(box, h("svg", { viewBox, role: "img", "aria-label": t("share.qr") }, h("path", { d })));
  };
  call("POST", "qr", { body: { text } }).then(draw, (error) => refusalOf(error) && codes.delete(key));
  return box;
}

/** The clipboard API exists only on HTTPS and localhost, and a family's server is neither. @param {HTMLInputElement} input */
async function copy(input) {
  input.select();
  const done = navigator.clipboard
    ? await navigator.clipboard.writeText(input.value).then(
        () => true,
        () => false,
      )
    : document.execCommand("copy");
  toast(t(done ? "share.copied" : "share.copy_yourself"));
}

/** A link with its QR code. The server's owner can also let phones in here, so that it works for them.
 * @param {string} route after the "#/"
 * @param {string} [place] the lobby and a sheet over it may show the same link, and cannot share its elements */
export function linkBox(route, place = "sheet") {
  const address = sharedAddress();
  const link = `${address ?? location.origin + location.pathname}#/${route}`;
  const id = `link-${place}-${route.replace(/\W/g, "").slice(-12)}`;
  const copyLink = () => copy(/** @type {HTMLInputElement} */ (document.getElementById(id)));
  return [
    address ? qrCode(link, place) : phonesSwitch(h("p.notice", null, t("phones.ask_owner"))),
    h(
      "div.row",
      null,
      h("input.grow.link", { id, readonly: true, value: link, "aria-label": t("share.link") }),
      button([thing("link"), t("share.copy")], copyLink),
    ),
  ];
}

/** @param {Snapshot} table @param {string} [place] */
export function invitation(table, place) {
  const address = sharedAddress()?.replace(/^https?:\/\/|\/$/g, "");
  const code = table.code && `${table.code.slice(0, 3)} ${table.code.slice(3)}`;
  return [
    linkBox(`t/${table.id}`, place),
    code &&
      h("p.centred", null, address ? t("share.code_at", { address }) : t("share.code"), h("strong.code", null, code)),
    address && phonesSwitch(),
  ];
}

/** @param {string} title @param {string} explanation @param {string} route */
export function openLinkSheet(title, explanation, route) {
  return openSheet(title, () => [h("p", null, explanation), linkBox(route)]);
}
