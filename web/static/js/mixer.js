// Plays the companion's voice over its racecourse, as companion/sound/mixer.py does for the speaker.

/** @typedef {Map<string, Promise<AudioBuffer | undefined>>} Sounds */

const DUCKED = 0.2;
// Time constants, in seconds.
const [DUCK, UNDUCK, SWELL] = [0.008, 0.22, 0.6];
// In the order in which they are fetched.
const EFFECTS = ["gates", "crowd", "gallop", "trot", "bugle", "gasp", "cheering", "bets-closed", "roar", "fanfare"];
const TOO_LATE_MS = 1500;
const FETCH_MS = 16000;
const CLIPS_KEPT = 80;

export function createMixer() {
  // Else an iPhone's silent switch mutes it, and its lock screen stops it.
  const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
  if (audioSession) audioSession.type = "playback";
  const context = new AudioContext();
  const limiter = new DynamicsCompressorNode(context, { threshold: -4, knee: 2, ratio: 20, attack: 0.001 });
  const [voice, racecourse, duck, out] = [1, 1, 1, 0.8].map((gain) => new GainNode(context, { gain }));
  duck.connect(racecourse).connect(limiter);
  voice.connect(limiter).connect(out).connect(context.destination);
  /** @type {[Sounds, Sounds]} */
  const [effects, clips] = [new Map(), new Map()];
  /** @type {Map<string, { level: GainNode, source: AudioBufferSourceNode }>} */
  const loops = new Map();
  /** @type {Map<string, AudioBufferSourceNode>} */
  const playing = new Map();
  /** @type {{ sources: AudioBufferSourceNode[] } | null} */
  let line = null;
  /** @type {Omit<Table.Ambience, "loops" | "level"> & { loops: Record<string, number> }} */
  let ambience = { loops: {}, voice: 1, racecourse: 1 };
  /** @type {string | undefined} */
  let edition;

  /** @param {string} path */
  async function load(path) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), FETCH_MS);
    try {
      const response = await fetch(`/page/sounds/${path}`, { signal: abort.signal });
      return await context.decodeAudioData(await response.arrayBuffer());
    } finally {
      clearTimeout(timer);
    }
  }

  // A failed fetch is forgotten, so that the sound is asked for again when it is next wanted.
  /** @param {Sounds} store @param {string} path */
  function kept(store, path) {
    const loading = store.get(path) ?? load(path).catch(() => void store.delete(path));
    store.delete(path);
    store.set(path, loading);
    if (store.size > CLIPS_KEPT) store.delete([...store.keys()][0]);
    return loading;
  }

  /** @param {string} name */
  const effect = (name) => kept(effects, `effects/${name}`);
  /** @param {GainNode} node @param {number} gain @param {number} seconds */
  const ease = (node, gain, seconds) => node.gain.setTargetAtTime(gain, context.currentTime, seconds);

  /** @param {AudioBuffer} buffer @param {AudioNode} into @param {AudioBufferSourceOptions} [options] @param {number} [at] */
  function start(buffer, into, options, at) {
    const source = new AudioBufferSourceNode(context, { buffer, ...options });
    source.connect(into);
    source.start(at);
    return source;
  }

  /** @param {string} name */
  async function swell(name) {
    const buffer = !loops.has(name) && (await effect(name));
    if (buffer && !loops.has(name)) {
      const level = new GainNode(context, { gain: 0 });
      level.connect(duck);
      loops.set(name, { level, source: start(buffer, level, { loop: true }) });
    }
    const loop = loops.get(name);
    if (loop) ease(loop.level, ambience.loops[name] ?? 0, SWELL);
  }

  /** @param {string} name */
  async function play(name) {
    const asked = Date.now();
    const buffer = await effect(name);
    if (!buffer || Date.now() - asked > TOO_LATE_MS) return;
    // The race will not wait for the bugler.
    for (const other of name === "gates" ? [name, "bugle"] : [name]) playing.get(other)?.stop();
    playing.set(name, start(buffer, duck));
  }

  // One at a time, so that a call's own clip never waits behind them.
  /** @param {string} latest */
  async function renew(latest) {
    edition = latest;
    effects.clear();
    loops.forEach(({ source }) => source.stop());
    loops.clear();
    for (const name of EFFECTS) await effect(name);
  }

  /** @param {boolean} on */
  const ducked = (on) => ease(duck, on ? DUCKED : 1, on ? DUCK : UNDUCK);

  function hush() {
    line?.sources.forEach((source) => source.stop());
    line = null;
    ducked(false);
  }

  return {
    hush,
    ducked,
    get running() {
      return context.state === "running";
    },
    // The first call must be inside a tap.
    resume: () => context.state === "running" || context.resume().catch(() => {}),
    close: () => context.close(),
    // For a sound that is played before the companion has given an order.
    /** @param {{ voice: number, racecourse: number }} gains */
    setVolumes(gains) {
      ambience = { ...ambience, ...gains };
      voice.gain.setValueAtTime(gains.voice, context.currentTime);
      racecourse.gain.setValueAtTime(gains.racecourse, context.currentTime);
    },
    /** @param {Table.Order} order */
    stage(order) {
      ambience = order.ambience;
      ease(voice, ambience.voice, DUCK);
      ease(racecourse, ambience.racecourse, DUCK);
      if (!ambience.racecourse) return;
      if (order.edition !== edition) renew(order.edition);
      new Set([...loops.keys(), ...Object.keys(ambience.loops)]).forEach(swell);
      order.effects.forEach(play);
    },
    play,
    // Each sentence follows the last as soon as it has come. Resolves to "said", "cut" or "failed".
    /** @param {string[]} paths */
    async call(paths) {
      hush();
      line = { sources: [] };
      const own = line;
      /** @param {string} path */
      const fetchClip = (path) => (path.startsWith("clips/") ? kept(clips, path) : load(path).catch(() => {}));
      let ends = 0;
      let ended;
      for (const path of paths) {
        const buffer = await fetchClip(path);
        if (line !== own) return "cut";
        if (!buffer) continue;
        const at = Math.max(ends, context.currentTime);
        const source = start(buffer, voice, {}, at);
        own.sources.push(source);
        ends = at + buffer.duration;
        ended = new Promise((resolve) => source.addEventListener("ended", resolve));
        ducked(ambience.voice !== 0);
      }
      await ended;
      if (line !== own) return "cut";
      hush();
      return ended ? "said" : "failed";
    },
  };
}
