// The three ways to give an answer: options to tap, boxes for numbers, and an editor.
import { asPython } from "./numbers.js";
import { phrase } from "./words.js";

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const VERBATIM = { autocomplete: "off", autocapitalize: "off", spellcheck: false };
const fill = (parts, values) => parts.map((part, k) => part + (values[k] ?? "")).join("");

/** The starter with the boxes' numbers in it. What is no number is kept as a string. */
function withNumbers({ parts }, typed) {
  const leniently = (text) => {
    try {
      return asPython(text);
    } catch {
      return JSON.stringify(text);
    }
  };
  return fill(parts, typed.map(leniently));
}

export function options(task, [stored], { change }) {
  const chosen = task.byLetter[stored] ?? stored;
  const buttons = task.options.map((option) => {
    const input = element("input", { type: "radio", name: task.name, value: option, checked: option === chosen });
    input.onchange = () => change({ typed: [option], code: fill(task.parts, [JSON.stringify(option)]) });
    return element("label", {}, input, option);
  });
  return element("fieldset", { className: "options" }, element("legend", {}, phrase("choose_one")), ...buttons);
}

export function boxes(task, typed, { change, title }) {
  const inputs = task.boxes.map((_, k) => element("input", { type: "text", value: typed[k] ?? "", ...VERBATIM }));
  const onInput = () => {
    const typed = inputs.map((input) => input.value);
    change({ typed, code: withNumbers(task, typed) });
  };
  const labelled = inputs.map((input, k) => element("label", {}, task.boxes[k], input));
  return element("fieldset", { className: "boxes", ariaLabel: title, oninput: onInput }, ...labelled);
}

/** A text area at first, and the full editor, which is a large download, once the reader comes near. */
export function editor(code, { change, submit, title }) {
  const label = phrase("editor", { title });
  const onChange = (code) => change({ typed: null, code });
  const area = element("textarea", { value: code, rows: code.split("\n").length, ariaLabel: label, ...VERBATIM });
  area.oninput = () => onChange(area.value);
  const keys = element("p", { className: "keys" }, phrase("editor_keys"));
  const holder = element("div", { className: "editor" }, area);
  const upgrade = async ([...sightings]) => {
    if (!sightings.some((sighting) => sighting.isIntersecting)) return;
    watcher.disconnect();
    const library = await import("./exercises/editor.js").catch(() => null);
    if (!library) return; // the text area still serves
    const view = library.makeEditor({ code: area.value, label, onChange, onSubmit: submit });
    const focused = document.activeElement === area;
    view.dispatch({ selection: { anchor: focused ? area.selectionStart : 0, head: focused ? area.selectionEnd : 0 } });
    area.replaceWith(view.dom, keys);
    if (focused) view.focus();
  };
  const watcher = new IntersectionObserver(upgrade, { rootMargin: "800px" });
  watcher.observe(holder);
  return holder;
}
