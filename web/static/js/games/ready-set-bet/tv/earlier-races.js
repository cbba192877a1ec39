// How the races of this game have ended so far.

/** @import { Report } from "../types.js" */
import { racesUpTo } from "../races.js";

// For each race up to `last`, the horses' spaces at the finish, or nothing if those are not known.
/** @param {Report} report @param {number} last */
export const finishes = (report, last) =>
  racesUpTo(last).map((number) => {
    const race = report(`reports/rolls-${number}`);
    return race?.finished ? race.positions : undefined;
  });

/** @param {Record<string, number>} positions @param {string} horse */
export const rankIn = (positions, horse) =>
  1 + Object.values(positions).filter((space) => space > positions[horse]).length;
