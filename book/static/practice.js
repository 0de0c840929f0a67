// The practice page: a menu, a round of questions, and its result. The address says which round is open.
import { element } from "./answer-forms.js";
import { load, save, watch } from "./answers.js";
import exercises from "./exercises/names.js";
import { mark } from "./practice-marking.js";
import { afterAnswer, empty, merged, parse } from "./practice-progress.js";
import { lessonOf, practiceRound, reviewRound, route } from "./practice-rounds.js";
import { say } from "./practice-words.js";
import course from "./practice/course.js";

const $ = (id) => document.getElementById(id);
const now = () => Math.floor(Date.now() / 1000);
const lessons = Object.fromEntries(course.lessons.map((lesson) => [lesson.number, lesson]));
const files = new Map();
let opened; // the query in the address
let shownAt = -Infinity; // when the page last changed under the pointer
let round; // its kinds, the position in it, the open question, and whether each first answer was right

function progress() {
  try {
    return parse(JSON.stringify(load("practice", "progress")));
  } catch {
    return empty();
  }
}

function keep(changed) {
  if (save("practice", "progress", changed)) return;
  $("trouble").textContent = say("not_kept");
}

function dueRound() {
  const solved = (lesson) => exercises[lesson].some((name) => load(lesson, name).solved);
  return reviewRound(course.kinds, progress(), Object.keys(exercises).filter(solved), now());
}

function link({ number, title, name }) {
  return element("a", { href: `notebooks/${name}.html` }, `${number} ${title}`);
}

function show(view) {
  shownAt = performance.now();
  for (const id of ["menu", "asking", "ending"]) $(id).hidden = id !== view;
  $("keeping").hidden = view === "asking";
  const { start } = progress();
  $("route").hidden = !start || !(view === "menu" || (view === "ending" && round.placing));
  $("steps").replaceChildren();
  for (const lesson of start ? route(start.known) : []) {
    const minutes = element("span", {}, say("minutes", lesson));
    $("steps").append(element("li", {}, link(lesson), " ", minutes));
  }
  if (view === "menu") return;
  $(view).focus({ preventScroll: true });
  scrollTo({ top: 0, behavior: "instant" });
}

function showMenu() {
  round = null;
  const { kinds } = progress();
  const next = Math.min(...course.kinds.map((kind) => kinds[kind]?.due ?? Infinity));
  $("review").disabled = !dueRound().length;
  if (!$("review").disabled) $("due").textContent = say("due_now");
  else if (next === Infinity) $("due").textContent = say("nothing_done");
  else {
    const when = new Date(1000 * next).toLocaleString(document.documentElement.lang, { dateStyle: "long", timeStyle: "short" });
    $("due").textContent = say("due_later", { when });
  }
  show("menu");
}

function fetchKind(kind) {
  if (!files.has(kind)) {
    const file = fetch(new URL(`practice/${kind}.json`, import.meta.url)).then((response) => response.json());
    file.catch(() => files.delete(kind));
    files.set(kind, file);
  }
  return files.get(kind);
}

function fill(place, html) {
  place.innerHTML = html.replace(/<span data-formula="(\d+)"><\/span>/g, (_, k) => round.formulas[k]);
  for (const box of place.querySelectorAll(".math, table")) if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
}

async function ask(asked, position) {
  const kind = asked.kinds[position];
  const file = await fetchKind(kind).catch(() => null);
  if (round !== asked || round.position >= position) return; // the reader has gone elsewhere, or clicked twice
  $("trouble").textContent = file ? "" : say("not_fetched");
  if (!file) return position || showMenu();
  // Versions come in turn, so none comes again until all have been seen.
  const turn = round.placing ? Math.floor(Math.random() * file.versions.length) : (progress().kinds[kind]?.tries ?? 0);
  const version = turn % file.versions.length;
  const question = file.versions[version];
  Object.assign($("question").dataset, { kind, version });
  Object.assign(round, { position, question, formulas: file.formulas });
  show("asking");
  const where = say("position", { number: position + 1, count: round.kinds.length });
  $("where").replaceChildren(where, " · ", link(lessons[lessonOf(kind)]));
  fill($("question"), question.text);
  const options = Object.entries(question.options).map(
    ([letter, html]) => `<label><input type="radio" name="option" value="${letter}"><span>(${letter}) ${html}</span></label>`,
  );
  fill($("options"), options.join(""));
  $("options").hidden = !options.length;
  $("number").hidden = options.length > 0;
  $("typed").value = $("feedback").textContent = "";
  $("give-up").textContent = say("give_up");
  $("next").hidden = true;
  if (!options.length && matchMedia("(pointer: fine)").matches) $("typed").focus({ preventScroll: true });
  if (round.kinds[position + 1]) fetchKind(round.kinds[position + 1]);
}

/** Only the first answer to a question counts. */
function respond(status, heading, html) {
  $("feedback").dataset.status = status;
  fill($("feedback"), heading ? `<p><b>${heading}</b></p>${html}` : html);
  if (status !== "unread" && round.results.length === round.position) {
    round.results.push(status === "correct");
    if (!round.placing) keep(afterAnswer(progress(), round.kinds[round.position], status === "correct", now()));
    $("give-up").textContent = say("solution");
    $("next").hidden = false;
  }
  if (status === "correct") $("next").focus({ preventScroll: true });
  $("feedback").scrollIntoView({ block: "nearest" });
}

function finish() {
  const right = round.kinds.filter((_, position) => round.results[position]);
  if (round.placing) keep({ ...progress(), start: { at: now(), known: right.map(lessonOf) } });
  $("score").textContent = say("score", { right: right.length, count: round.kinds.length });
  $("again").hidden = round.placing || !kindsAskedFor().length;
  show("ending");
}

function kindsAskedFor() {
  const query = new URLSearchParams(location.search);
  if (query.has("review")) return dueRound();
  if (query.has("start")) return course.placement;
  const wanted = (kind) => lessonOf(kind) === query.get("lesson") || lessons[lessonOf(kind)].part === query.get("part");
  return practiceRound(course.kinds.filter(wanted), progress());
}

function begin() {
  opened = location.search;
  const kinds = kindsAskedFor();
  if ([...$("topic").options].some(({ value }) => value === location.search)) $("topic").value = location.search;
  if (!kinds.length) return showMenu();
  $("loaded").textContent = "";
  round = { kinds, position: -1, results: [], placing: kinds === course.placement };
  ask(round, 0);
}

function go(query) {
  if (query !== location.search) history.pushState(null, "", location.pathname + query);
  begin();
}

/** The second half of a double click would land on whatever has just taken the button's place. */
function dropSecondClick(event) {
  if (event.detail < 2 || performance.now() - shownAt > 500) return;
  event.preventDefault();
  event.stopPropagation();
}

function saveFile() {
  const href = `data:application/json,${encodeURIComponent(JSON.stringify(progress(), null, 1))}`;
  element("a", { href, download: "practice-progress.json" }).click();
}

async function loadFile([file]) {
  try {
    const theirs = parse(await file.text());
    keep(merged(progress(), theirs));
    $("loaded").textContent = say("loaded");
    go("");
  } catch (error) {
    $("loaded").textContent = say("not_loaded", { reason: error.message });
  }
  $("file").value = ""; // so that the same file can be chosen again
}

const practised = course.lessons.filter(({ number }) => course.kinds.some((kind) => lessonOf(kind) === number));
for (const part of new Set(practised.map((lesson) => lesson.part))) {
  const group = $("topic").appendChild(element("optgroup", { label: course.parts[part] }));
  for (const { number, title } of practised.filter((lesson) => lesson.part === part)) {
    group.append(new Option(`${number} ${title}`, `?lesson=${number}`));
  }
  group.append(new Option(say("whole_part", { part: course.parts[part].split(/[:：]/)[0] }), `?part=${part}`));
}

$("topics").onsubmit = (event) => {
  event.preventDefault();
  go($("topic").value);
};
$("answering").onsubmit = (event) => {
  event.preventDefault();
  const typed = $("options").hidden ? $("typed").value : ($("options").querySelector(":checked")?.value ?? "");
  const { status, html } = mark(round.question, typed);
  respond(status, status === "unread" ? "" : say(status), html);
};
$("give-up").onclick = () => {
  const { key, options, solution } = round.question;
  respond("shown", say("key", { key: options.a ? `(${key})` : key }), solution);
};
$("next").onclick = () => (round.position + 1 < round.kinds.length ? ask(round, round.position + 1) : finish());
$("review").onclick = () => go("?review");
$("place").onclick = () => go("?start");
$("again").onclick = begin;
$("stop").onclick = $("back").onclick = () => go("");
$("save").onclick = saveFile;
$("load").onclick = () => $("file").click();
$("file").onchange = ({ target }) => target.files.length && loadFile(target.files);
addEventListener("click", dropSecondClick, { capture: true });
addEventListener("popstate", () => opened !== location.search && begin()); // not for a link within the page
watch(() => round || showMenu());
$("trainer").hidden = false;
begin();
