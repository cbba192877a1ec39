// What screens fetch from the companion. A screen draws with what is known, and is drawn again when more arrives.

import { request } from "../requests.js";

const RETRY_MS = 2000;
// Some answers change while the table does not, as the address does when a network comes up.
const FRESH_MS = 10000;

export function createReports(table, onNews) {
  let known = new Map();

  async function refresh(entry, path, seq) {
    Object.assign(entry, { seq, asked: performance.now() });
    const answer = await request(path).catch(() => null);
    if (entry.seq !== seq) return;
    if (answer) entry.answer = answer;
    else {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      entry.seq = undefined;
    }
    onNews();
  }

  return {
    // The newest answer from `/page/<name>`, if any. It is asked for again whenever the table has changed.
    get(name) {
      if (!known.has(name)) known.set(name, {});
      const entry = known.get(name);
      const stale = entry.seq !== table.state.seq || performance.now() - entry.asked > FRESH_MS;
      if (stale) refresh(entry, `/page/${name}`, table.state.seq);
      return entry.answer;
    },
    forget: () => (known = new Map()),
  };
}
