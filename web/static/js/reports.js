// What parts of the page fetch from the companion. A part draws with what is known, and again when more arrives.

/** @import { State, Table } from "./types.js" */
import { redraw } from "./redraw.js";
import { request } from "./requests.js";

/** @typedef {{ name: string, asked: number, seq?: number, answer?: unknown }} Entry */

const RETRY_MS = 2000;
// Some answers change while the table does not, as the address does when a network comes up.
const FRESH_MS = 10000;

/** @param {Entry} entry @param {number} seq */
async function refresh(entry, seq) {
  Object.assign(entry, { seq, asked: performance.now() });
  const answer = await request(`/page/${entry.name}`).catch(() => null);
  if (entry.seq !== seq) return;
  if (answer) entry.answer = answer;
  else {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    entry.seq = undefined;
  }
  redraw();
}

/** @param {() => State} shown @returns {Table["report"]} */
export function createReports(shown) {
  /** @type {Map<string, Entry>} */
  const known = new Map();

  return (name, about = "") => {
    const { number, seq, rerun } = shown();
    const key = `${name} ${number} ${about}`;
    const entry = known.get(key) ?? { name, asked: -Infinity };
    // The companion reports on the live game only.
    if (!rerun && (entry.seq !== seq || performance.now() - entry.asked > FRESH_MS)) {
      for (const [old, other] of known) if (other.name === name && other.seq !== seq) known.delete(old);
      known.set(key, entry);
      refresh(entry, seq);
    }
    return /** @type {never} */ (entry.answer); // it has the type that goes with its name
  };
}
