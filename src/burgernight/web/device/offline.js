// Keeping the app on this device, with the service worker, and the panel on the home page that says how that stands.

import { thing } from "../lib/art.js";
import { button, problem, progress } from "../lib/controls.js";
import { h, render } from "../lib/dom.js";
import { explainServer } from "../lib/needs-server.js";
import { toast } from "../lib/sheet.js";
import { t } from "../lib/text.js";
import { isSaying } from "./status.js";

const TRY_AGAIN_MS = 30_000;
const VERSION = document.querySelector('meta[name="app-version"]')?.getAttribute("content");
/** @type {ServiceWorkerContainer | undefined} */
const workers = navigator.serviceWorker;

class Offline {
  panel = Object.assign(document.createElement("section"), { className: "panel stack app-offline" });
  /** @type {ServiceWorkerRegistration | undefined} */
  #registration;
  #isFetching = false;
  #share = 0;
  /** The key of a phrase on why the last try failed. */
  #failure = workers ? "" : "app.offline.impossible";
  /** This page came from the host just before a newer version did. */
  #isOutdated = false;
  #isBlocked = false;
  /** @type {(Event & {prompt(): void}) | null} */
  #invitation = null;

  /** Costs no download but the check for a new version. */
  async look() {
    addEventListener("languagechosen", () => this.#draw());
    addEventListener("beforeinstallprompt", (event) => {
      event.preventDefault();
      this.#invitation = /** @type {any} */ (event);
      this.#draw();
    });
    this.#draw();
    if (!workers) return;
    workers.onmessage = ({ data }) => this.#hear(data);
    const known = await workers.getRegistration().catch(() => undefined);
    // Another site may have a worker at the top of the same host.
    if (known?.scope === new URL(".", location.href).href) this.#watch(known);
    const lookAgain = () => !document.hidden && this.#registration?.update().catch(() => null);
    document.addEventListener("visibilitychange", lookAgain);
    addEventListener("online", () => (this.#failure ? this.fetchAll() : lookAgain()));
  }

  async fetchAll() {
    if (!workers || this.#isFetching || this.#registration?.active) return;
    this.#isFetching = true;
    this.#failure = "";
    this.#draw();
    try {
      this.#watch(await workers.register("service-worker.js"));
    } catch (error) {
      this.#fail(error instanceof TypeError ? "app.offline.interrupted" : "app.offline.impossible");
    }
  }

  /** @param {ServiceWorkerRegistration} registration */
  #watch(registration) {
    this.#registration = registration;
    const follow = () => {
      const worker = registration.installing ?? registration.waiting ?? registration.active;
      worker?.addEventListener("statechange", () => {
        if (worker.state === "redundant" && !registration.active) this.#fail("app.offline.interrupted");
        else this.#draw();
      });
      this.#draw();
    };
    registration.onupdatefound = follow;
    follow();
  }

  /** @param {string} why */
  #fail(why) {
    this.#isFetching = false;
    this.#failure ||= why;
    if (why !== "app.offline.impossible") setTimeout(() => this.fetchAll(), TRY_AGAIN_MS);
    this.#draw();
  }

  /** @param {{share?: number, isFull?: boolean, serving?: string, isBlocked?: boolean}} news */
  #hear({ share, isFull, serving, isBlocked }) {
    this.#share = share ?? this.#share;
    this.#isBlocked = isBlocked ?? this.#isBlocked;
    if (isFull) this.#failure = "app.offline.full";
    if (serving) this.#isOutdated = serving !== VERSION;
    if (serving === VERSION) toast(t("app.offline.ready"));
    if (this.#isOutdated && this.panel.isConnected) location.reload();
    this.#draw();
  }

  #update() {
    if (this.#isOutdated) location.reload();
    else this.#registration?.waiting?.postMessage("take over");
  }

  #draw() {
    const isInstalled = matchMedia("(display-mode: standalone)").matches;
    const isNew = this.#isOutdated || (this.#registration?.active && this.#registration.waiting);
    const install = () => {
      this.#invitation?.prompt();
      this.#invitation = null;
      this.#draw();
    };
    render(
      this.panel,
      this.#standing(),
      isNew && h("p.notice", { role: "status" }, t(this.#isBlocked ? "app.update.blocked" : "app.update.ready")),
      isNew && button(t("app.update"), () => this.#update(), { class: { primary: true } }),
      !isInstalled &&
        (this.#invitation
          ? button([thing("plus"), t("app.install")], install)
          : h("p.soft", null, t("app.install.how"))),
      button([thing("people"), t("app.server")], explainServer),
      h("div.links", null, h("a", { href: "licences.txt" }, t("app.licences"))),
    );
  }

  #standing() {
    if (this.#registration?.active?.state === "activated")
      return h("p.row", { role: "status" }, thing("check"), h("strong.grow", null, t("app.offline.ready")));
    if (!this.#failure) return progress(t("app.offline.fetching"), this.#share);
    const canRetry = this.#failure !== "app.offline.impossible";
    const isTold = this.#failure === "app.offline.interrupted" && isSaying(t("refused.not_downloaded"));
    return [
      !isTold && problem({ reason: { key: this.#failure } }),
      canRetry && button(t("app.try_again"), () => this.fetchAll()),
    ];
  }
}

export const offline = new Offline();
