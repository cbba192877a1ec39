// Asks the companion, and tells a refusal from no answer.

import { _ } from "./words.js";

const ATTEMPT_MS = 2000;

export class Refusal extends Error {
  constructor(answer, status) {
    super(answer.text);
    Object.assign(this, answer, { status });
  }
}

export async function request(path, body, patienceMs = ATTEMPT_MS) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patienceMs);
  const post = { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  try {
    const response = await fetch(path, { signal: abort.signal, ...(body && post) });
    const answer = await response.json();
    if (!response.ok) throw new Refusal(answer, response.status);
    return answer;
  } finally {
    clearTimeout(timer);
  }
}

export const explain = (error) => (error instanceof Refusal ? error.message : _("No answer from the companion."));
