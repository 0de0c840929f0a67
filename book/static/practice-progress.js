// A learner's progress, and when each kind is due again. A test holds this to fmlearn/practice/progress.py.
import { say } from "./practice-words.js";
import course from "./practice/course.js";

const FORMAT = 1;
const DAY = 86400;
const LATEST = 1e11; // seconds. A time beyond this is no date.

export const empty = () => ({ fmlearn_practice: FORMAT, kinds: {}, start: null });

/** A miss is due again at once. A right answer earns a longer gap, but only if the kind was due. */
export function afterAnswer(progress, kind, right, now) {
  let { level, due, tries } = progress.kinds[kind] ?? { level: 0, due: 0, tries: 0 };
  if (!right || due <= now) {
    level = right ? Math.min(level + 1, course.gaps.length - 1) : 0;
    due = now + course.gaps[level] * DAY;
  }
  return { ...progress, kinds: { ...progress.kinds, [kind]: { level, due, tries: tries + 1, at: now } } };
}

/** Keep the later record of each kind, and the later result of "Where should I start?". */
export function merged(ours, theirs) {
  const later = (a, b) => (!a || b?.at > a.at ? b : a);
  const kinds = new Map(Object.entries(ours.kinds));
  for (const [name, entry] of Object.entries(theirs.kinds)) kinds.set(name, later(kinds.get(name), entry));
  return { ...empty(), kinds: Object.fromEntries(kinds), start: later(ours.start, theirs.start) };
}

const hasCounts = (record, ...keys) =>
  keys.every((key) => Number.isInteger(record?.[key]) && record[key] >= 0 && record[key] < LATEST);

/** Read a file of progress. A RangeError says why it cannot be used. */
export function parse(text) {
  let found = null;
  try {
    found = JSON.parse(text);
  } catch {}
  if (!hasCounts(found, "fmlearn_practice")) throw new RangeError(say("not_progress"));
  if (found.fmlearn_practice > FORMAT) throw new RangeError(say("later_version"));
  const { kinds, start = null } = found;
  const kindsAreWhole =
    kinds instanceof Object &&
    !Array.isArray(kinds) &&
    Object.values(kinds).every((entry) => hasCounts(entry, "level", "due", "tries", "at"));
  const startIsWhole =
    start === null ||
    (hasCounts(start, "at") && Array.isArray(start.known) && start.known.every((lesson) => typeof lesson === "string"));
  if (!kindsAreWhole || !startIsWhole) throw new RangeError(say("damaged"));
  return { ...empty(), kinds, start };
}
