// Reloads a page that was left open while the companion was upgraded, as soon as that loses nothing.

/** @import { Outbox } from "./types.js" */
import { request } from "./requests.js";
import { _ } from "./words.js";

/** @param {Outbox} outbox @param {() => boolean} isVoice */
export function watchForUpgrades(outbox, isVoice) {
  const { edition: own } = document.body.dataset;
  let [served, asked, reloading] = [own, false, false];
  /** Boxes whose entries have yet to be sent. One outside a form sends itself. @type {Set<HTMLInputElement>} */
  const typedIn = new Set();
  addEventListener("input", ({ target }) => target instanceof HTMLInputElement && typedIn.add(target));
  addEventListener(
    "change",
    ({ target }) => target instanceof HTMLInputElement && !target.form && typedIn.delete(target),
  );
  addEventListener("submit", () => typedIn.clear());

  // What has failed is kept for the tab, and is offered again after the reload.
  const isSending = () => outbox.items().some(({ failed }) => !failed);
  const isTyping = () => [...typedIn].some((box) => box.value && box.offsetWidth > 0);

  function reload() {
    reloading = true;
    // A browser plays nothing until it has been tapped.
    if (isVoice()) sessionStorage.setItem("notice", _("Race Companion has been upgraded. Tap Sound on again."));
    location.reload();
  }

  return {
    // An upgrade ends every stream.
    suspect: () => (asked = false),
    // For whatever comes on the stream, so never while the companion is away.
    async check() {
      if (!asked) {
        asked = true;
        served = await request("/page/edition").then(String, () => ((asked = false), served));
      }
      if (served !== own && !reloading && !isSending() && !isTyping()) reload();
    },
  };
}
