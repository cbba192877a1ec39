// The part of My box that lists what has been read off the odds table, to mend or forget.

/** @import { Table } from "./types.js" */
import { ask, openDialog } from "../../dialog.js";
import { button, html } from "../../dom.js";
import { amount } from "../../money.js";
import { liveContent, liveText } from "../../redraw.js";
import { _ } from "../../words.js";
import { bookedInput, OUT_OF_RANGE } from "./entries.js";
import { oddsIn, oddsText } from "./odds.js";
import { totals } from "./tote.js";

const MAX_ODDS = 300;

/** @typedef {Pick<V65.OddsEntry, "staked" | "on_winner" | "stake">} Key */

/** @param {Key} entry @returns {Key} */
const keyOf = ({ staked, on_winner, stake }) => ({ staked, on_winner, stake });

/** @param {Table} table @param {Key} key */
function row(table, key) {
  /** @param {Key} other */
  const isThis = (other) => JSON.stringify(keyOf(other)) === JSON.stringify(key);
  const entry = () => table.state.box.odds.find(isThis);
  /** @param {V65.Sent.OddsEntry[]} entries What takes its place. */
  function replaced(...entries) {
    const { box } = table.state;
    const odds = box.odds.flatMap((one) => (isThis(one) ? entries : [one]));
    return { type: /** @type {const} */ ("box"), box: { ...box, odds } };
  }
  const stake = key.stake ? _("A stake of {money} gets", { money: amount(key.stake) }) : "";
  const label = `${totals(key)} ${stake || _("Odds")}`;
  const input = bookedInput(
    table,
    () => (stake ? entry()?.pays : oddsText(entry()?.times)),
    (typed) => replaced({ ...key, ...(stake ? { pays: typed } : { times: oddsIn(typed) ?? OUT_OF_RANGE }) }),
    { "aria-label": label },
  );
  async function forget() {
    const question = `${totals(key)} ${_("This is forgotten, and asked for the next time.")}`;
    if (await ask(question, _("Forget"))) table.send(replaced());
  }
  return html(
    "tr",
    {},
    html("td", {}, amount(key.staked)),
    html("td", {}, amount(key.on_winner), stake && html("small", {}, stake)),
    html("td", {}, input),
    html("td", {}, button("✕", forget, { class: "round", "aria-label": `${_("Forget")}: ${label}` })),
  );
}

/** @param {Table} table */
export function openOddsTable(table) {
  const headings = [_("Staked in all"), _("On the winner"), _("Odds")].map((text) => html("th", {}, text));
  /** @param {Key[]} keys */
  const list = (keys) =>
    keys.length > 0 && [
      html("thead", {}, html("tr", {}, headings, html("td"))),
      html(
        "tbody",
        {},
        keys.map((key) => row(table, key)),
      ),
    ];
  openDialog(
    _("Odds table"),
    html("p", { class: "aside" }, _("What is entered after a race is kept here, and used again for the same totals.")),
    liveContent(html("table", { class: "odds-table" }), () => table.state.box.odds.map(keyOf), list),
    liveText(html("p", { class: "aside" }), () =>
      table.state.box.odds.length >= MAX_ODDS
        ? _("It is full, and learns no more until you forget something.")
        : _("A race that has been paid keeps its odds. Mend those under Corrections."),
    ),
  );
}
