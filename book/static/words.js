// The scripts' words, which the build takes from book/words.py in the page's language.
import phrases from "./phrases.js";

export const phrase = (name, values = {}) => phrases[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
