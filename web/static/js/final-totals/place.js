// Where the final totals of paper money are entered. Only the end of such a game needs it, so it is fetched then.

/** @import { Table } from "../types.js" */
import { html } from "../dom.js";
import { reloadIfStuck } from "../lost-modules.js";
import { liveContent, redraw, shownWhile } from "../redraw.js";

const RETRY_MS = 1000;

/** @param {Table} table */
export function finalTotals(table) {
  // No tap has asked for it, so nobody could ask again if the Wi-Fi lost it.
  function fetched(place = html("div")) {
    import("./counting.js").then(
      ({ createCounting }) => (place.append(createCounting(table)), redraw()),
      (error) => {
        reloadIfStuck(error);
        setTimeout(() => place.isConnected && fetched(place), RETRY_MS);
      },
    );
    return place;
  }
  const isCounting = () => Boolean(table.state.totals);
  return shownWhile(
    liveContent(html("div"), isCounting, (counting) => counting && fetched()),
    isCounting,
  );
}
