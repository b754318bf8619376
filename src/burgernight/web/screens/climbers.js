// The home page's panel on how far each name has climbed. It is loaded once there is something to show.

import { server } from "../lib/api.js";
import { art, thing } from "../lib/art.js";
import { climbers, forgetClimber, isSameName, standingOf, TOP_LEVEL } from "../lib/climb.js";
import { button, form, iconButton } from "../lib/controls.js";
import { prefer } from "../lib/device.js";
import { h, loadStyle, times, valueFrom } from "../lib/dom.js";
import { confirm } from "../lib/sheet.js";
import { botText, t } from "../lib/text.js";

await loadStyle(new URL("../style/climbers.css", import.meta.url));

let typed = "";

/** @param {string} player who "Play now" seats @param {() => void} redraw */
export function climbersPanel(player, redraw) {
  const known = climbers();
  const names = known.some((name) => isSameName(name, player)) ? known : [...known, player];
  const choose = (/** @type {string} */ name) => {
    if (/[^\p{C}\p{Z}]/u.test(name)) prefer({ name });
    typed = "";
    redraw();
  };
  const forget = async (/** @type {string} */ name) => {
    const title = t("climb.forget", { name });
    if (!(await confirm(title, t("climb.forget.question"), title))) return;
    forgetClimber(name);
    if (isSameName(name, player)) prefer({ name: "" });
    redraw();
  };
  const row = (/** @type {string} */ name) =>
    h(
      "li",
      { key: name },
      h(
        "div.row.climber",
        null,
        h("strong.grow", null, h("bdi", null, name)),
        isSameName(name, player)
          ? h("span.soft", null, t("climb.playing"))
          : button(t("climb.choose"), () => choose(name), { "aria-label": `${t("climb.choose")}: ${name}` }),
        iconButton("close", t("climb.forget", { name }), () => forget(name)),
      ),
      Object.keys(server.games).map((game) => server.games[game].levels.length > 0 && track(name, game)),
    );
  const oninput = (/** @type {Event} */ event) => {
    typed = valueFrom(event);
  };
  const field = { value: typed, oninput, maxlength: server.max_name_length, autocomplete: "off", dir: "auto" };
  return h(
    "section.panel.stack.climbers",
    { key: "climbers" },
    h("h2", null, t("climb")),
    h("ul.rows", null, names.sort((a, b) => a.localeCompare(b)).map(row)),
    form(
      () => choose(typed.normalize().trim().replace(/\s+/g, " ")),
      h("label", { for: "climber" }, t("climb.other")),
      h("div.row", null, h("input.grow", { id: "climber", ...field }), h("button.button", null, t("ok"))),
    ),
  );
}

/** @param {string} name @param {string} game */
function track(name, game) {
  const { level, beaten } = standingOf(name, game);
  const face = (/** @type {number} */ number) =>
    h(
      "span",
      { title: botText(`level${number}`), class: { beaten: number <= beaten, next: number === level } },
      art("levels", `level${number}`),
    );
  const words = t(beaten === TOP_LEVEL ? "climb.all" : "climb.beaten", { count: beaten, of: TOP_LEVEL });
  return h(
    "div.climbed",
    { key: game },
    h("p.soft", null, `${server.games[game].title}: ${words}`, beaten === TOP_LEVEL && thing("trophy")),
    h(
      "div.faces",
      { "aria-hidden": true },
      times(TOP_LEVEL, (index) => face(index + 1)),
    ),
  );
}
