// The page's words, which the build takes from book/practice_words.py.
import course from "./practice/course.js";

export const say = (name, values = {}) => course.words[name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
