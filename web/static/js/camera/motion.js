// Tells whether the picture has changed, from a thumbnail of it. A change of exposure alone is no change.

const [WIDTH, HEIGHT] = [96, 72];
// Of 255, and how many values must differ by that much. The smallest die that can be read covers some eight pixels.
const [CHANGE, LEAST_CHANGED] = [20, 6];

export function createMotionSensor() {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  pen.imageSmoothingQuality = "high";
  /** @type {{ values: Uint8ClampedArray, light: number } | undefined} */
  let known;

  // Against the last picture that had changed, so that a slow change adds up.
  /** @param {HTMLCanvasElement} picture */
  return function hasMoved(picture) {
    pen.drawImage(picture, 0, 0, WIDTH, HEIGHT);
    const values = pen.getImageData(0, 0, WIDTH, HEIGHT).data.filter((_value, at) => at % 4 < 3);
    const light = values.reduce((sum, value) => sum + value, 1);
    let changed = known ? 0 : Infinity;
    if (known) {
      const gain = known.light / light;
      for (let at = 0; at < values.length; at += 1)
        if (Math.abs(values[at] * gain - known.values[at]) > CHANGE) changed += 1;
    }
    if (changed >= LEAST_CHANGED) known = { values, light };
    return changed >= LEAST_CHANGED;
  };
}
