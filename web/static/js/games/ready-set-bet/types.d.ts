// The page's shared types, as they are for Ready Set Bet.

import type { Child, Report as AnyReport, Table as AnyTable } from "../../types.js";

export type Table = AnyTable<ReadySetBet.State, ReadySetBet.Command, ReadySetBet.Reports>;
export type State = Table["state"];
export type Report = AnyReport<Table>;
export type Horse = NonNullable<ReadySetBet.OnPlaces["horse"]>;
export type VipCard = State["vip_cards"][number];

/** What each square of each bet pays, as printed. */
export type Squares = ReadySetBet.BoardReport["squares"];

/** What this phone is doing with a photo. The tab keeps it through a reload. */
export interface Errand {
  game: number;
  race: number;
  /** The companion's id for it. */
  draft?: string;
  /** The latest photo, shrunk and in base64, and whether that has arrived. */
  jpeg?: string;
  sent?: boolean;
  atCamera?: boolean;
}

export type Reviewed = Table.Reviewed & { review: ReadySetBet.Review | null };

/** What the photo's sheet has been turned to. With nothing, it shows the next question, or else the whole. */
export interface Focus {
  ring?: string;
  spot?: [string, number];
  slot?: string;
  difference?: string;
  corners?: boolean;
  /** A further photo was refused, and the earlier one is shown. */
  despiteTrouble?: boolean;
}

/** What each screen of a photo's review is drawn from. */
export interface Scene {
  table: Table;
  shown: Reviewed;
  review: ReadySetBet.Review;
  turnTo(focus: Focus): void;
  answer(change: (answers: Table.Answers) => Partial<Table.Answers>, then?: () => void): unknown;
  back: Child;
  anotherPhoto: Child;
}
