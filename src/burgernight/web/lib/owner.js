// The person who started the server. It opens their browser at "#/owner/KEY", and this device keeps the key.
// A device with no key never asks the server about any of this.

import { call, refusalOf, server } from "./api.js";
import { thing } from "./art.js";
import { button, problem } from "./controls.js";
import { h } from "./dom.js";
import { host } from "./host.js";
import { Screen } from "./screen.js";
import { toast } from "./sheet.js";
import { listOf, t } from "./text.js";

/** @import {Refused} from "./api.js" */
/** @import {Content} from "./dom.js" */
/** @import {Schemas} from "./types.js" */

const STORED_KEY = "burgernight:owner";

/** What the server tells its owner, or null for everyone else. @type {Schemas["OwnerInfo"] | null} */
export let owner = null;
let key = "";
let asked = false;
let switching = false;
/** @type {Refused | null} */
let failure = null;

/** The owner's key, as a call takes it. */
export function asOwner() {
  return { tokens: [key] };
}

/** Ask the server whether this device is its owner's, and what has changed. */
export async function findOwner() {
  asked = true;
  failure = null;
  const given = location.hash.match(/^#\/owner\/([\w-]+)/)?.[1];
  // At once, so that the key is in no address that the owner might copy for a friend.
  if (given) history.replaceState(null, "", "#/");
  const tried = given ?? (key || storedKey());
  if (!tried || !host.isServer) return;
  try {
    const answer = await call("GET", "owner", { tokens: [tried] });
    // Only now, or any other site could replace a good key by opening a link with a bad one.
    keep(tried);
    learn(answer);
  } catch (error) {
    const { status, message } = refusalOf(error);
    if (given) toast(status === 403 ? t("owner.old_link") : message);
    if (status === 403 && given) await findOwner();
    else if (status === 403) learn(null);
  }
}

function storedKey() {
  try {
    return localStorage.getItem(STORED_KEY);
  } catch {
    return null;
  }
}

/** @param {string} accepted */
function keep(accepted) {
  key = accepted;
  try {
    localStorage.setItem(STORED_KEY, key);
  } catch {
    // It lasts as long as the page, and the server hands it over again at its next start.
  }
}

/** @param {Schemas["OwnerInfo"] | null} answer */
function learn(answer) {
  owner = answer;
  if (answer) server.address = answer.addresses[0] ?? null;
  redraw();
}

function redraw() {
  const screen = document.querySelector("#screen > *");
  if (screen instanceof Screen) screen.draw();
}

/** @param {boolean} on */
async function switchPhones(on) {
  if (switching) return;
  switching = true;
  failure = null;
  try {
    learn(await call("PUT", "owner/phones", { ...asOwner(), body: { on } }));
  } catch (error) {
    failure = refusalOf(error);
    redraw();
  } finally {
    switching = false;
  }
}

/** The button that lets phones in, or shuts them out again. @param {Content} [otherwise] for those who cannot */
export function phonesSwitch(otherwise = null) {
  if (!asked) queueMicrotask(() => asked || findOwner());
  if (!owner?.can_switch) return otherwise;
  const [address, ...others] = owner.addresses.map((each) => each.replace(/^http:\/\/|\/$/g, ""));
  return h(
    "div.stack",
    { key: "phones" },
    h("p.soft", { role: "status" }, address ? t("phones.are_in", { address }) : t("phones.are_out")),
    button(address ? t("phones.keep_out") : [thing("people"), t("phones.let_in")], () => switchPhones(!address), {
      class: { primary: !address },
    }),
    failure && problem(failure),
    address &&
      h(
        "details",
        null,
        h("summary", null, t("phones.trouble")),
        h("p", null, t("phones.trouble.how")),
        others.length > 0 && h("p", null, t("phones.trouble.others", { addresses: listOf(others) })),
      ),
  );
}

// A restart shuts phones out, and another tab may have let them in.
addEventListener("focus", () => key && findOwner());
