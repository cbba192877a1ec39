// The leaders, for screens that have room beside the track.

/** @import { Table } from "./types.js" */
import { html } from "../../dom.js";
import { liveContent } from "../../redraw.js";
import { _ } from "../../words.js";
import { cloth, ownName } from "./horses.js";

const SHOWN = 4;

/** @param {Table} table */
export function createOrder(table) {
  function read() {
    const { positions, ranks } = table.state.race;
    return Object.entries(positions)
      .filter(([, space]) => space > 0)
      .map(([horse, space]) => ({ horse, space, rank: ranks[horse], name: ownName(table.state, horse) }))
      .sort((one, other) => one.rank - other.rank)
      .slice(0, SHOWN);
  }
  return liveContent(html("ol", { class: "order", "aria-label": _("The leaders") }), read, (leaders) =>
    leaders.map(({ horse, space, rank, name }) =>
      html("li", {}, `${rank}.`, cloth(table.state, horse), html("i", {}, name), html("b", {}, space)),
    ),
  );
}
