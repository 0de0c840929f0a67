// The page's own words. A Chinese page has put the translations in `globalThis.translations`; see book/chinese.py.

/** A message in the page's language. Each {name} in it is replaced by that one of the values. */
export function tr(message, values = {}) {
  return (globalThis.translations?.[message] ?? message).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
