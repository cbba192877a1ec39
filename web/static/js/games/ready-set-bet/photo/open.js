// Fetches and opens the photo's sheet, also when a reload has cut it short.

/** @import { Errand, Table } from "../types.js" */
import { notFetched } from "../../../lost-modules.js";
import { noted } from "./camera.js";

let interrupted = noted();

/** @param {Table} table @param {Errand} errand @param {File} [file] */
export const openPhotoSheet = (table, errand, file) =>
  import("./sheet.js").then(({ open }) => open(table, errand, file), notFetched);

/** Takes up what a reload has cut short. @param {Table} table */
export function resumePhoto(table) {
  if (interrupted?.game === table.state.number) openPhotoSheet(table, interrupted);
  interrupted = null;
}
