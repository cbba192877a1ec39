// The page's texts in the table's language, from the same gettext catalogues as the caller's.

export let words = { language: null, languages: {}, games: {}, plurals: [], texts: {} };

export async function loadWords(language) {
  const response = await fetch(`/page/words/${encodeURIComponent(language)}`);
  words = { ...(await response.json()), language };
  document.documentElement.lang = language.replace("_", "-");
}

const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_match, name) => values[name]);

export function _(text, values = {}) {
  return fill(words.texts[text] ?? text, values);
}

export function ngettext(one, many, count, values = {}) {
  const form = words.plurals[count < 200 ? count : 100 + (count % 100)];
  return fill(words.texts[one]?.[form] || (count === 1 ? one : many), { count, ...values });
}

export const percent = (chance) =>
  new Intl.NumberFormat(document.documentElement.lang, { style: "percent" }).format(chance);
