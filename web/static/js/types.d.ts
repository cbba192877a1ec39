// What the page's modules hand one another. The snapshot's own types are derived from Python.

import type { createOutbox } from "./outbox.js";

type Nothing = false | null | undefined | "" | 0;

/** What an element can hold. False, null, undefined and "" are left out. */
export type Child = Node | string | number | false | null | undefined | readonly Child[];

type Listeners = { [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => unknown };

/** An element's attributes, listeners (`onclick`) and custom properties (`--space`). */
export type Properties = Listeners &
  Record<string, string | number | boolean | undefined | ((event: never) => unknown)>;

/** A snapshot as the page holds it. With `rerun` it is a past race that is being shown again. */
export type Shown<Snapshot> = Snapshot & { rerun?: true };

/** What is in every game's snapshot. */
export type State = Shown<Table.State>;

/** `seen` is the `seq` that its sender was looking at, if that is older than the page's. */
export type Command<C = Table.AnyCommand> = C & { seen?: number };

/** What can be fetched from /page/, by name: a game's reports `R`, and the address at which to watch. */
export type Answers<R> = { [Name in keyof R as `reports/${Name & string}`]: R[Name] } & { watch: { link: string } };

export type Rolls = NonNullable<State["preferences"]["rolls"]>;

export type Devices = Table.HealthView["devices"];

export type Outbox = ReturnType<typeof createOutbox>;

/**
 * All that this phone knows of the table, and its way of changing it.
 * A game's own is `Table<V65.State, V65.Command, V65.Reports>`, and may be given wherever any table will do.
 */
export interface Table<S extends Table.State = Table.State, C = Table.AnyCommand, R = object> {
  /** Always of the game whose page is on the screen. Read it when drawing or at a tap, and keep no copy. */
  readonly state: Shown<S>;
  /** The caller's latest line. The page is redrawn when one comes that `unveils` a part of a show. */
  readonly caption: Table.Utterance | null;
  readonly devices: Devices;
  readonly connected: boolean;
  readonly goingDown: boolean;
  readonly isHost: boolean;
  readonly view: "host" | "watcher" | "tv";
  readonly canShutDown: boolean;
  /** The name of the player whose phone this is, or "". */
  readonly seat: string;
  /** The players in any game, which of them have a phone, and who waits for the host. */
  readonly seating: Table.SeatingView;
  /** Whether photos of a betting board can be read here, and whose are being checked. */
  readonly photos: Table.PhotosView;
  readonly outbox: Outbox;
  /**
   * Resolves to whether the command was taken. A sheet about one thing gives the `seen` of when it was opened.
   * `again` lets it count twice. `words` name it if it is not saved, where the label of its control would not do.
   * With `asked`, that is given the table's question about a drastic command, and no sheet opens.
   */
  send(
    command: Command<C>,
    options?: { again?: boolean; words?: string; asked?(question: string): void },
  ): Promise<boolean>;
  /**
   * The newest answer from `/page/<name>`, or undefined until there is one. It is asked for again when the table has
   * changed, and the page is redrawn when it comes. An answer from another game is never given, nor one that was
   * fetched under another `about`: a race's number, say, or `state.seq` where nothing older will do.
   */
  report<Name extends keyof Answers<R>>(name: Name, about?: string | number): Answers<R>[Name] | undefined;
}

/** The frame's elements that a game places in its own layout. */
export interface FrameParts {
  captions: HTMLElement;
  strip: HTMLElement;
}

/** What `createGame` returns. */
export interface Game<S extends State = State> {
  element: HTMLElement;
  inHeader?: Child;
  title(state: S): string;
  /** A horse and its place, for the bar that says what a correction has moved. */
  figure(state: S, horse: string): Child;
  canRoll(state: S): boolean;
  /** On a TV: the payout or the awards are being unveiled, and have the screen to themselves. */
  isInShow?(): boolean;
  /** What this phone can use: under Play for a host, and else in the menu itself. */
  menuItems(): Child;
  openRules?(): Promise<unknown>;
}

export type CreateGame<T extends Table = Table> = (table: T, parts: FrameParts) => Game<T["state"]>;

/** The fields of `new-game` among a game's commands `C`. */
export type Opening<C = Table.AnyCommand> = Omit<Extract<C, { type: "new-game" }>, "type" | "game">;

/** The first screen's answers. `rolls` is one of `Rolls`, or of the game's `ownRolls`. */
export interface Ways {
  game: string;
  rolls: string;
  money: "paper" | "bank";
}

/** One answer on the first screen. Its picture is made of the shapes in setup/pictures.js. */
export interface Tile {
  label: string;
  hint?: string;
  picture(): SVGElement;
}

export type Person = Pick<Table.SeatedPlayer, "name" | "colour">;

/** A game's part of the first screen. */
export interface SetUp<C = Table.AnyCommand> {
  picture(): SVGElement;
  /** Ways of playing that need neither the camera nor the automatic dice. */
  ownRolls?: Record<string, Tile>;
  /** What each answer means here. Without it, the question is not put. */
  money?: Record<Ways["money"], string>;
  /** The most that can play. */
  seats?: number;
  /** The answers of the game on the table, if it is this one. */
  present?: Partial<Ways>;
  /** `people` are those of the game on the table. */
  opening(ways: Ways, people: readonly Person[]): Opening<C>;
  /** Opens a sheet with its rarer choices. */
  openMore?(ways: Ways, start: (opening: Opening<C>) => Promise<unknown>): unknown;
}

/** `setUp` in games/<name>/setup/index.js. Any game may be on meanwhile, so it has only the shared styles. */
export type CreateSetUp<C = Table.AnyCommand> = (table: Table) => SetUp<C>;

/** One of the TV's screens. `draw` gives a new element, or the same one updated. */
export interface Screen {
  name: string;
  draw(): HTMLElement;
  title?: string;
  note?: string | Nothing;
  /** For each of its pages. */
  seconds?: number;
  /** Left out after the first round. */
  once?: boolean;
  /** It stays up until this is false, or somebody turns the page. */
  held?: boolean;
}

/** The screens that the TV shows in turn. It starts afresh when `step` changes, and else stays where it is. */
export interface Programme {
  step: string;
  screens: (Screen | Nothing)[];
}

/** `Table.report`, for answers that are about the programme's present step. */
export type Report<T extends Table = Table> = T["report"];

/** What `createScreens` returns. */
export interface Screens<T extends Table = Table> extends Pick<
  Game<T["state"]>,
  "title" | "figure" | "menuItems" | "openRules"
> {
  programme(state: T["state"], report: Report<T>): Programme;
  /** What to do about a throw that the camera could not read. */
  remedy: string;
}

/** games/<name>/tv/index.js. Its `styles` are in css/games/<name>/tv/. */
export interface ScreensModule<T extends Table = Table> {
  createScreens(table: T): Screens<T>;
  styles?: string[];
}

/** What a game adds to the Players sheet. */
export interface PlayerParts<T extends Table = Table, C = Table.AnyCommand> {
  /** A few words under a player's name in the list. */
  note?(table: T, player: string): string;
  /** For a player's own sheet. `submit` acts on the table as that sheet found it, and closes it. */
  rows?(table: T, player: string, submit: (command: C) => Promise<boolean>): Child;
  /** For Add a name: more controls, and the fields that they add to `join`. */
  newcomer?(table: T): { element: Child; fields(): object };
}

/** games/<name>/index.js. */
export interface GameModule<T extends Table = Table, C = Table.AnyCommand> {
  createGame: CreateGame<T>;
  /** Its sheets in css/games/<name>/. They follow the shared ones, in this order. */
  styles?: string[];
  loadPlayerParts?(): Promise<PlayerParts<T, C>>;
  loadScreens?(): Promise<ScreensModule<T>>;
}

/** What the frame needs of a game: its `createGame`, and the folders whose styles then apply. */
export interface Page {
  createGame: CreateGame;
  folders: string[];
}
