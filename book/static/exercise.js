// Make each exercise live: take an answer, keep it, and have the lesson's own checker judge it.
import { boxes, editor, element, options } from "./answer-forms.js";
import { load, save, watch } from "./answers.js";
import { asPython } from "./numbers.js";
import { callPython, preparePython } from "./python.js";
import { phrase } from "./words.js";

let rendering;
let attempts = 0;

/** The renderer of feedback. A browser remembers a failed import, so each new attempt has a new address. */
function renderer(lesson) {
  const formulas = async () => (await fetch(new URL(`exercises/${lesson}.html`, import.meta.url))).text();
  rendering ??= Promise.all([import(`./exercises/feedback.js?${attempts++}`), formulas()]).then(
    ([{ renderer }, typeset]) => renderer(typeset),
    () => {
      rendering = undefined;
      throw new Error(phrase("no_checker"));
    },
  );
  return rendering;
}

/** Show the hints that the reader has opened, and one more. */
function oneHintAtATime(root, { lesson, name }) {
  const hints = [...root.querySelectorAll(".hint")];
  const show = () => hints.forEach((hint, k) => (hint.hidden = k > (load(lesson, name).hints ?? 0)));
  hints.forEach((hint, k) => {
    hint.ontoggle = () => {
      if (hint.open && k >= (load(lesson, name).hints ?? 0)) save(lesson, name, { hints: k + 1 });
      show();
    };
  });
  show();
}

/** Feedback names a number by its key in the code, which is English. A Chinese reader sees only its box's label. */
function nameBoxes(message, { parts, boxes }) {
  if (document.documentElement.lang === "en") return;
  for (const code of message.querySelectorAll("code")) {
    const label = boxes.find((_, k) => parts[k].endsWith(`"${code.textContent}": `));
    if (label) code.replaceWith(`“${label}”`);
  }
}

function makeLive(root, task) {
  const { lesson, name } = task;
  const button = (text, onclick) => element("button", { type: "button", onclick }, text);
  const check = element("button", { className: "primary" }, phrase("check"));
  const stop = button(phrase("stop"), () => running.abort());
  const python = button(phrase("use_python"), () => replace({ typed: null, code: code() }));
  const again = button(phrase("start_again"), () => {
    const { typed, code, changed = false } = load(lesson, name);
    replace(discarded ?? { typed: null, code: null }, discarded ? null : { typed, code, changed });
  });
  const answer = element("div");
  const status = element("div", { className: "feedback", role: "status" });
  const unkept = element("p", { className: "keys", hidden: true }, phrase("not_kept"));
  const done = element("span", { className: "done" }, phrase("solved"));
  const actions = element("div", { className: "actions" }, check, stop, python, again, done);
  const form = element("form", {}, answer, actions, unkept, status);
  const title = root.closest("section").querySelector("h1, h2, h3, h4").textContent.replace(/#$/, "");
  let running, discarded;

  const code = () => load(lesson, name).code ?? task.starter;
  const say = (kind, ...content) => {
    status.dataset.status = kind;
    status.classList.remove("outdated");
    status.replaceChildren(...content);
  };
  const showButtons = () => {
    stop.hidden = !running;
    check.ariaDisabled = Boolean(running);
    done.hidden = !load(lesson, name).solved || Boolean(load(lesson, name).changed);
    root.classList.toggle("solved", !done.hidden);
    python.hidden = !answer.querySelector(".boxes");
    again.hidden = !discarded && load(lesson, name).code == null;
    again.textContent = discarded ? phrase("undo") : phrase("start_again");
  };

  function change(changes, replaced = null) {
    const changed = load(lesson, name).changed || changes.code !== code();
    unkept.hidden = save(lesson, name, { changed, ...changes });
    discarded = replaced;
    status.classList.add("outdated");
    showButtons();
  }

  /** The reader is giving an answer, so Python and the renderer can get ready for its check. */
  function edit(changes) {
    change(changes);
    preparePython("book.browser.checking.prepare", [lesson, name]);
    if (!attempts) renderer(lesson).catch(() => {}); // the check will try again
  }

  function showAnswer() {
    const { typed, code: written } = load(lesson, name);
    // An answer that was written in Python, or for a form that has since changed, is shown as code.
    const fits = written == null || typed?.length === task.parts?.length - 1;
    const simple = fits && (task.options ? options : task.boxes && boxes);
    const settings = { change: edit, submit, title };
    answer.replaceChildren(simple ? simple(task, typed ?? [], settings) : editor(code(), settings));
    showButtons();
  }

  function replace(changes, replaced) {
    change(changes, replaced);
    say("");
    showAnswer();
    answer.querySelector("input, textarea").focus();
  }

  /** What can be said of the form without Python. */
  function fault() {
    const inputs = [...answer.querySelectorAll("input")];
    const blank = (text) => ["not attempted", element("strong", {}, phrase("not_attempted")), ` ${text}`];
    if (answer.querySelector(".options")) return !inputs.some((input) => input.checked) && blank(phrase("no_option"));
    try {
      const empty = inputs.map((input) => asPython(input.value)).includes("...");
      return empty && blank(inputs.length > 1 ? phrase("no_numbers") : phrase("no_number"));
    } catch (error) {
      return ["unread", error.message];
    }
  }

  async function submit() {
    if (running) return;
    const found = fault();
    if (found) return say(found[0], element("p", {}, ...found.slice(1)));
    running = new AbortController();
    const [words, bar, checked] = [element("p", {}, phrase("checking")), element("progress", { ariaLabel: phrase("progress") }), code()];
    const onProgress = ({ text, share }) => {
      if (words.textContent !== text) words.textContent = text;
      share === undefined ? bar.removeAttribute("value") : (bar.value = share);
    };
    say("waiting", words, bar);
    showButtons();
    try {
      const [result, render] = await Promise.all([
        callPython("book.browser.checking.check", [lesson, name, checked], { onProgress, signal: running.signal }),
        renderer(lesson),
      ]);
      const pre = (className, text, title = "") => (text ? element("pre", { className, title }, text) : "");
      const message = element("div", { innerHTML: render(result.markdown) });
      if (answer.querySelector(".boxes")) nameBoxes(message, task);
      say(result.status, message, pre("error", result.error), pre("printed", result.printed, phrase("output")));
      status.classList.toggle("outdated", code() !== checked);
      if (result.status === "correct") save(lesson, name, { solved: true, changed: code() !== checked });
      else save(lesson, name, { changed: true });
    } catch (error) {
      const stopped = phrase("stopped");
      say("failed", element("p", {}, error.name === "AbortError" ? stopped : error.message));
      running.abort();
    } finally {
      running = undefined;
      if (document.activeElement === stop) check.focus();
      showButtons();
    }
  }

  form.onsubmit = (event) => (event.preventDefault(), submit());
  root.firstElementChild.replaceWith(form);
  showAnswer();
  watch(showAnswer, lesson, name);
}

/** The lesson's notebook, with each answer in the cell that set its exercise. */
async function withAnswers(address, tasks) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.status);
  const notebook = await response.json();
  for (const { lesson, name, before, starter, after } of tasks) {
    const { code } = load(lesson, name);
    const cell = notebook.cells.find((cell) => [cell.source].flat().join("").endsWith(after));
    if (code == null || code === starter) continue;
    Object.assign(cell, { source: before + code.trimEnd() + after, outputs: [], execution_count: null });
  }
  return new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
}

function offerDownload(plain, tasks) {
  const link = element("a", { href: plain.href }, phrase("download"));
  link.onclick = async (event) => {
    event.preventDefault();
    try {
      const href = URL.createObjectURL(await withAnswers(plain.href, tasks));
      element("a", { href, download: plain.pathname.split("/").pop() }).click();
      link.textContent = phrase("download");
    } catch {
      link.textContent = phrase("download_failed");
    }
  };
  plain.after(link);
}

const tasks = [...document.querySelectorAll(".exercise")].map((root) => {
  const task = JSON.parse(root.dataset.exercise);
  makeLive(root, task);
  oneHintAtATime(root, task);
  return task;
});
if (tasks.length) offerDownload(document.querySelector(".buttons a[download][href$='.ipynb']"), tasks);
