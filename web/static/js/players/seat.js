// This phone's place at the table: its seat, its wait for one, and what it last played as.

/** @import { Table } from "../types.js" */
import { redraw } from "../redraw.js";
import { request } from "../requests.js";

const { knownName = "", knownColours = "" } = document.body.dataset;
const tag = document.body.dataset.phone;
export const known = { name: knownName, colours: knownColours.split(" ") };

/** @param {{ phone: string | null }} one */
export const isOwn = ({ phone }) => phone === tag;

/** @param {Table} table */
export const ownKnock = ({ seating }) => seating.waiting.find(isOwn);

/** @param {Table} table */
export const wasRefused = ({ seating }) => seating.refused.some((phone) => isOwn({ phone }));

// The name of this phone's player, or "". It is noted for the next game.
/** @param {Table.SeatingView} seating */
export function seatIn({ players }) {
  const own = players.find(isOwn);
  if (own) Object.assign(known, { name: own.name, colours: [...new Set([own.colour, ...known.colours])] });
  return own?.name ?? "";
}

// With no colour, it asks for the seat of the player who has that name.
/** @param {string} name @param {string} [colour] */
export async function askForSeat(name, colour) {
  /** @type {{ phone: string }} */
  const { phone } = await request("/page/join", { name, colour });
  Object.assign(known, { name, colours: [...new Set([colour ?? "", ...known.colours])] });
  // Another tab has been given a cookie since this one was.
  if (phone !== tag) location.reload();
}

// For this tab only, so that the next scan offers the form again. A demo is for watching.
export const isWatching = () => Boolean(sessionStorage.getItem("watching") ?? document.body.dataset.demo);

/** @param {boolean} watching */
export function setWatching(watching) {
  sessionStorage.setItem("watching", watching ? "yes" : "");
  scrollTo(0, 0);
  redraw();
}
