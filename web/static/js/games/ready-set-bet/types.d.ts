// The page's shared types, as they are for Ready Set Bet.

import type { Report as AnyReport, Table as AnyTable } from "../../types.js";

export type Table = AnyTable<ReadySetBet.State, ReadySetBet.Command, ReadySetBet.Reports>;
export type State = Table["state"];
export type Report = AnyReport<Table>;
export type Horse = NonNullable<ReadySetBet.OnPlaces["horse"]>;
export type VipCard = State["vip_cards"][number];

/** What each square of each bet pays, as printed. */
export type Squares = ReadySetBet.BoardReport["squares"];
