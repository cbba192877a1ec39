// A setting goes by its path, such as "wled.strip.leds". The settings' own types are derived from Python.

import type { loadSettings } from "./saving.js";

type Paths<T> = T extends unknown[]
  ? never
  : T extends object
    ? { [Key in keyof T & string]: Key | `${Key}.${Paths<T[Key]>}` }[keyof T & string]
    : never;

type At<T, P> = P extends `${infer Key}.${infer Rest}` ? At<NonNullable<T[Key & keyof T]>, Rest> : T[P & keyof T];

export type Path = Paths<SetUp.Settings>;

export type Setting<P extends Path> = At<SetUp.Settings, P>;

/** The paths of the settings that hold a `T`, or nothing. */
export type PathTo<T> = { [P in Path]: NonNullable<Setting<P>> extends T ? P : never }[Path];

export type Get = <P extends Path>(path: P) => Setting<P>;

/** Values as they were entered, which the companion checks. */
export type Changes = Partial<Record<Path, unknown>>;

export type StripPath = "strip" | "wled.strip";

export type Settings = Awaited<ReturnType<typeof loadSettings>>;
