// Lists the WLED controllers on the network by name, and chooses one.

import { button, html, show } from "../dom.js";
import { explain, request } from "../requests.js";
import { _ } from "../words.js";

const SEARCH_MS = 30000;

const noneFound = (hotspot) => [
  html("p", {}, _("No WLED answered. Check that it is on, and on the same Wi-Fi as the companion.")),
  hotspot &&
    html(
      "p",
      { class: "aside" },
      _("With no router, give WLED the companion's own Wi-Fi: {name}, with the password {password}.", hotspot),
    ),
];

export function createWledSearch(settings) {
  const results = html("div", { class: "stack", "aria-live": "polite" });
  const again = button(_("Search for WLED"), search);
  const failure = (error) => html("p", { class: "field-error", role: "alert" }, explain(error));
  let choices = [];

  function mark() {
    for (const [mac, choice] of choices) choice.setAttribute("aria-pressed", mac === settings.get("wled.mac"));
  }

  async function choose(mac) {
    results.querySelector(".field-error")?.remove();
    await request("/page/wled", { mac }, SEARCH_MS).then(settings.reload, (error) => results.append(failure(error)));
    mark();
  }

  function choiceOf({ name, mac, host, leds }) {
    const facts = html("small", {}, _("{leds} LEDs, at {host}", { leds, host }));
    return [mac, button([html("b", {}, name), facts], () => choose(mac), { class: "found" })];
  }

  async function search() {
    again.disabled = true;
    show(results, html("label", { class: "stack" }, _("Searching…"), html("progress")));
    try {
      const { found, hotspot } = await request("/page/wled/search", {}, SEARCH_MS);
      choices = found.map(choiceOf);
      show(results, found.length ? choices.map(([, choice]) => choice) : noneFound(hotspot));
      mark();
    } catch (error) {
      show(results, failure(error));
    }
    again.disabled = false;
  }

  return { element: html("div", { class: "stack" }, results, again), search, mark };
}
