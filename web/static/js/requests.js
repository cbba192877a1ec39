// Asks the companion, and tells a refusal from no answer.

import { _ } from "./words.js";

// A lost request is soon tried again. But on a slow network none would ever be answered, so patience follows the pace.
const [LEAST_PATIENCE_MS, MOST_PATIENCE_MS] = [2000, 8000];
let usualPatience = LEAST_PATIENCE_MS;

export class Refusal extends Error {
  /**
   * @param {{ text: string, field?: string | null, overrulable?: boolean, overtaken?: boolean }} answer
   * @param {number} status
   */
  constructor({ text, field, overrulable = false, overtaken = false }, status) {
    super(text);
    this.field = field;
    this.overrulable = overrulable;
    this.overtaken = overtaken;
    this.status = status;
  }
}

/**
 * Gets, or posts if there is a `body`. The answer takes the type that its caller declares for it.
 * @template [Answer=unknown] @param {string} path @param {object} [body] @param {number} [patienceMs]
 * @returns {Promise<Answer>}
 */
export async function request(path, body, patienceMs) {
  const [abort, began] = [new AbortController(), Date.now()];
  const timer = setTimeout(() => abort.abort(), patienceMs ?? usualPatience);
  const post = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  try {
    const response = await fetch(path, { signal: abort.signal, ...(body && post) });
    const answer = await response.json();
    if (!response.ok) throw new Refusal(answer, response.status);
    return answer;
  } finally {
    clearTimeout(timer);
    if (!patienceMs) usualPatience = Math.min(Math.max(LEAST_PATIENCE_MS, 2 * (Date.now() - began)), MOST_PATIENCE_MS);
  }
}

/** @param {unknown} error */
export const explain = (error) => (error instanceof Refusal ? error.message : _("No answer from the companion."));
