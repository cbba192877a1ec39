// Two entries that were taken for one throw, and the button that makes them two.

/** @import { Table } from "./types.js" */
import { button, html } from "./dom.js";
import { liveContent, redraw } from "./redraw.js";
import { _ } from "./words.js";

const SHOWN_MS = 15000;

/** @param {Table} table */
export function createMerged(table) {
  let [closed, timer] = [0, 0];
  // A player can do nothing about it, and the bar would move their keys.
  const isPlayers = () => Boolean(table.seat) && !table.isHost;

  /** @param {number} seq */
  function close(seq) {
    closed = seq;
    redraw();
  }

  return liveContent(
    html("div", { class: "merged", role: "status" }),
    () => (isPlayers() || table.state.merged?.seq === closed ? null : table.state.merged),
    (merged) => {
      clearTimeout(timer);
      if (!merged) return null;
      timer = setTimeout(() => close(merged.seq), SHOWN_MS);
      const split = () => table.send({ type: "split", merge: merged.seq });
      return html(
        "p",
        {},
        html("span", {}, merged.text),
        table.view === "host" && button(_("Two throws"), split),
        button("✕", () => close(merged.seq), { class: "round", "aria-label": _("Close") }),
      );
    },
  );
}
