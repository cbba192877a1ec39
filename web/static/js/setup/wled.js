// Lists the WLED controllers on the network by name, and chooses one.

/** @import { Table } from "../types.js" */
/** @import { Settings } from "./types.js" */
import { button, html, whenChanged } from "../dom.js";
import { live, liveContent, redraw } from "../redraw.js";
import { explain, request } from "../requests.js";
import { _ } from "../words.js";

const SEARCH_MS = 30000;

/** @param {SetUp.Wifi | null} hotspot */
const noneFound = (hotspot) => [
  html("p", {}, _("No WLED answered. Check that it is on, and on the same Wi-Fi as the companion.")),
  hotspot &&
    html(
      "p",
      { class: "aside" },
      _("With no router, give WLED the companion's own Wi-Fi: {name}, with the password {password}.", { ...hotspot }),
    ),
];

/** @param {Table} table @param {Settings} settings */
export function createWledSearch(table, { get, reload }) {
  /** @type {SetUp.WledSearch | null} */
  let answer = null;
  let [searching, failure] = [false, ""];
  const condition = () => table.devices.wled?.condition;

  // A typed address may have a port after it.
  /** @param {SetUp.Found} found */
  const isChosen = ({ mac, host }) =>
    get("wled.mac") ? mac === get("wled.mac") : `${get("wled.host")}:`.startsWith(`${host}:`);

  /** @param {unknown} error */
  const fail = (error) => (failure = explain(error));

  /** @param {string} mac */
  async function choose(mac) {
    failure = "";
    await request("/page/wled", { mac }, SEARCH_MS).then(reload, fail);
    redraw();
  }

  /** @param {SetUp.Found} found */
  function choiceOf(found) {
    const { name, mac, host, leds } = found;
    const facts = html("small", {}, _("{leds} LEDs, at {host}", { leds, host }));
    const choice = button([html("b", {}, name), facts], () => choose(mac), { class: "found" });
    return live(choice, () => choice.setAttribute("aria-pressed", String(isChosen(found))));
  }

  async function search() {
    if (searching) return;
    [searching, answer, failure] = [true, null, ""];
    redraw();
    /** @type {Promise<SetUp.WledSearch>} */
    const asked = request("/page/wled/search", {}, SEARCH_MS);
    await asked.then((found) => (answer = found), fail);
    searching = false;
    redraw();
  }

  const results = liveContent(
    html("div", { class: "stack", "aria-live": "polite" }),
    () => ({ searching, answer, failure, none: answer?.found.length === 0 && condition() !== "ok" }),
    ({ searching, answer, failure, none }) => [
      searching && html("label", { class: "stack" }, _("Searching…"), html("progress")),
      answer && (none ? noneFound(answer.hotspot) : answer.found.map(choiceOf)),
      failure && html("p", { class: "field-error", role: "alert" }, failure),
    ],
  );
  const again = button(_("Search for WLED"), search);
  // Status may say to choose it again, so it must be in the list.
  const listIfAiling = whenChanged((ailing) => ailing && !answer?.found.some(isChosen) && setTimeout(search));
  const element = live(html("div", { class: "stack" }, results, again), () => {
    again.disabled = searching;
    listIfAiling(condition() === "fault" && table.devices.wled.detail);
  });
  return { element, search };
}
