// What V65's modules hand one another.

import type { Child, Command as Seen, Table as AnyTable } from "../../types.js";

export type Table = AnyTable<V65.State, V65.Command, V65.Reports>;
export type State = Table["state"];
export type Command = Seen<V65.Command>;
type WithRace<C> = C extends unknown ? ("race" extends keyof C ? C : never) : never;
/** A command that may name an earlier race. */
export type AboutARace = WithRace<Command>;
export type Send = (command: AboutARace) => Promise<boolean>;
export type Form = V65.Horse["form"];
export type Colour = V65.Runner["colour"];

/** A horse, or a player, as far as a label needs it. */
export interface Named {
  name: string;
  colour: Colour;
}

/** A printed part of the box. A horse's card and a race have a `number`. */
export interface BoxPart {
  part: NonNullable<V65.Sent.Copying["part"]>;
  number?: number;
}

/** The controls of one step, and what goes `below` its panel. */
export interface StepForm {
  content: Child;
  below?: Child;
  /** With two sides, the key that turns it over. */
  turnKey?: HTMLElement;
  /** What stands in the way of going on. It stays in view, above the gold key. */
  warning?(): string | false;
  /** A player's own gold key. */
  onward?: HTMLElement;
  /** What the host's gold key says and does for now, in place of going on. */
  beforeGoingOn?(): false | [label: string, act: () => unknown];
  /** Whether it has a plainer next action than going on. */
  isBusy?(): boolean;
}
