// Which questions to ask, and which lessons to read. A test holds this to fmlearn/practice/rounds.py.
import course from "./practice/course.js";

export const lessonOf = (kind) => kind.slice(0, 2);

function mixed(kinds) {
  const keyed = kinds.map((kind) => [Math.random(), kind]);
  return keyed.sort(([a], [b]) => a - b).map(([, kind]) => kind);
}

/** The kinds that have gone longest without an answer. */
export function practiceRound(offered, progress) {
  const answeredAt = (kind) => progress.kinds[kind]?.at ?? 0;
  const stalestFirst = mixed(offered).sort((a, b) => answeredAt(a) - answeredAt(b));
  return mixed(stalestFirst.slice(0, course.round));
}

/** The kinds that are due, lowest level first, and then the untried kinds of the lessons done so far. */
export function reviewRound(offered, progress, studied, now) {
  const records = progress.kinds;
  const done = new Set([...studied, ...Object.keys(records).map(lessonOf), ...(progress.start?.known ?? [])]);
  const due = mixed(offered).filter((kind) => records[kind]?.due <= now);
  due.sort((a, b) => records[a].level - records[b].level);
  const untried = mixed(offered).filter((kind) => !records[kind] && done.has(lessonOf(kind)));
  return mixed([...due, ...untried].slice(0, course.round));
}

/** The lessons of the short route that are still to read. One that had no question is skipped if a known one needs it. */
export function route(known) {
  const needed = course.lessons.filter(({ number }) => known.includes(number)).flatMap(({ needs }) => needs);
  const skipped = ["00", ...known, ...needed.filter((number) => !course.asked.includes(number))];
  return course.lessons.filter(({ number, spine }) => spine && !skipped.includes(number));
}
