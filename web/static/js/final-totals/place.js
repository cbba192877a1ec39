// Where the final totals of paper money are entered. Only the end of such a game needs it, so it is fetched then.

/** @import { Table } from "../types.js" */
import { html } from "../dom.js";
import { notify } from "../notices.js";
import { liveContent, redraw, shownWhile } from "../redraw.js";
import { explain } from "../requests.js";

/** @param {Table} table */
export function finalTotals(table) {
  function fetched() {
    const place = html("div");
    import("./counting.js").then(
      ({ createCounting }) => (place.append(createCounting(table)), redraw()),
      (error) => notify(explain(error)),
    );
    return place;
  }
  const isCounting = () => Boolean(table.state.totals);
  return shownWhile(
    liveContent(html("div"), isCounting, (counting) => counting && fetched()),
    isCounting,
  );
}
