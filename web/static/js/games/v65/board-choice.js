// The host's choice between following the throws and racing on the board alone.

/** @import { Table } from "./types.js" */
import { tick } from "../../forms.js";
import { _ } from "../../words.js";

/** @param {Table} table */
export const boardTick = (table) =>
  tick(
    _("We race on the board"),
    () => table.state.rules.on_board,
    (on) => table.send({ type: "on-board", on }),
  );
