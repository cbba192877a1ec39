// How the races of this game have ended so far.

import { racesUpTo } from "../races.js";

// For each race up to `last`, the horses' spaces at the finish, or nothing if those are not known.
export const finishes = (report, last) =>
  racesUpTo(last).map((number) => {
    const race = report(`reports/rolls-${number}`);
    return race?.finished ? race.positions : undefined;
  });

export const rankIn = (positions, horse) =>
  1 + Object.values(positions).filter((space) => space > positions[horse]).length;
