// The page for a reader's own model. The table goes to Python in this browser, and nowhere else.
import { callPython } from "./python.js";

const LARGEST = 100e6; // bytes
const $ = (id) => document.getElementById(id);
const form = $("columns");
const fields = form.elements;
const shown = $("shown").attachShadow({ mode: "open" }); // out of the theme's reach

let source; // the File that the reader gave
let file; // and the same as Python takes it
let turn = 0; // only the latest piece of work may change the page
let again;
let typing;
let replaced = true; // whether the text box holds a new table, and not the last one mended

function say(text, share) {
  $("status").textContent = text;
  $("progress").hidden = share === undefined;
  share === null || share === undefined ? $("progress").removeAttribute("value") : ($("progress").value = share);
}

/** A link to a lesson, found in the site's own contents. It opens a new tab, so that the report is not lost. */
function lessonLink(number, text) {
  const entry = [...document.querySelectorAll("nav a")].find((a) => a.pathname.includes(`/${number}_`));
  if (!entry) return text;
  return Object.assign(document.createElement("a"), { href: entry.href, target: "_blank", textContent: text });
}

/** Run `work`, which gets a function for calling Python and returns what to say when it is done. */
async function begin(doing, work) {
  const mine = ++turn;
  const current = (value) => (mine === turn ? value : new Promise(() => {}));
  const onProgress = ({ text, share }) => mine === turn && say(text, share ?? null);
  const python = (name, ...args) => {
    say(doing, null);
    return callPython(`book.browser.report.${name}`, args, { onProgress }).then(current);
  };
  $("problem").textContent = "";
  $("retry").hidden = $("result").hidden = true;
  try {
    say(await work(python, current));
  } catch (error) {
    if (mine !== turn) return;
    say("");
    const tooLarge = error.name === "MemoryError";
    const message = tooLarge ? "The table is too large for this browser. Use the command." : error.message;
    const parts = message.split(/(lesson \d\d)/);
    $("problem").replaceChildren(...parts.map((text, k) => (k % 2 ? lessonLink(text.slice(-2), text) : text)));
    $("problem").scrollIntoView({ block: "nearest" });
    if (/“(Format|Encoding|Decimal mark|Quotation)/.test(message)) $("reading").open = true;
    $("retry").hidden = error.name === "ValueError";
    again = () => begin(doing, work);
  }
}

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("That could not be read. Choose a file again, and not a folder."));
    reader.readAsDataURL(blob);
  });
}

const reading = () => ({
  format: $("format").value || null,
  encoding: source.pasted ? "utf-8-sig" : $("encoding").value,
  quotes: !$("plain").checked,
});

/** Fill a list. The reader's earlier choice stays if it is still on offer. */
function offer(select, nothing, choices, suggested) {
  const earlier = select.value;
  select.replaceChildren(new Option(nothing, ""), ...choices.map(([value, text]) => new Option(text, value)));
  select.value = choices.some(([value]) => value === earlier) ? earlier : (suggested ?? "");
}

/** Offer only the fields that apply. A disabled field is hidden, and is not sent. */
function tidy() {
  fields.predicted_probability.disabled = fields.kind.value === "score";
  const scored = fields.kind.value === "score" || Boolean(fields.predicted_probability.value);
  fields.positive.required = scored && fields.positive.length === 3; // with any other count, Python says why not
  fields.positive.options[0].text = scored ? "Choose…" : "None";
  fields.threshold.disabled = fields.codes.disabled = !scored;
  fields.versus_threshold.disabled = fields.versus_predicted.disabled = !scored || !fields.versus.value;
  fields.independent.disabled = Boolean(fields.group.value);
}

/** Forget every choice, since those made for one table would be wrong for the next. */
function forget() {
  form.reset();
  for (const select of $("reading").querySelectorAll("select")) select.selectedIndex = 0;
  $("plain").checked = $("reading").open = false;
}

const labelsDue = () => fields.label.value && fields.positive.length === 1; // their count was cut short

async function offerLabels(python) {
  const earlier = fields.positive.value;
  offer(fields.positive, "", []);
  tidy();
  if (!fields.label.value) return;
  const { labels, positive } = await python("labels", file, reading(), fields.label.value);
  offer(fields.positive, "", labels, labels.some(([value]) => value === earlier) ? earlier : positive);
  tidy();
}

async function survey(python, current) {
  form.hidden = true;
  $("reading").hidden = false;
  if (source.size > LARGEST) {
    const message = `The file is over this page's limit of ${LARGEST / 1e6} MB. Use the command, or a sample of the rows.`;
    throw Object.assign(new Error(message), { name: "ValueError" });
  }
  file = { name: source.name, data: await base64(source).then(current) };
  const found = await python("columns", file, reading());
  const names = found.names.map((name) => [name, name]);
  if (!found.names.includes(fields.output.value)) fields.kind.value = found.kind;
  for (const role of ["label", "output"]) offer(fields[role], "Choose…", names, found[role]);
  for (const role of ["predicted_probability", "group", "by", "weight", "versus", "versus_predicted"]) {
    offer(fields[role], "None", names);
  }
  await offerLabels(python);
  form.hidden = false;
  return `Found ${names.length} columns in ${source.pasted ? "the pasted rows" : source.name}. Check which is which.`;
}

function take(given) {
  clearTimeout(typing);
  if (given !== source && (!given.pasted || replaced)) forget();
  replaced = !given.pasted;
  source = given;
  if (!source.pasted) $("pasted").value = "";
  begin("Reading the table…", survey);
}

function pastedFile() {
  const text = $("pasted").value;
  $("file").value = "";
  return Object.assign(new File([text], /^\s*\{/.test(text) ? "pasted.jsonl" : "pasted.csv"), { pasted: true });
}

async function make(python) {
  if (labelsDue()) await offerLabels(python);
  const { output, kind, independent, ...chosen } = Object.fromEntries(new FormData(form));
  const options = Object.entries({ ...chosen, [kind]: output, decimal: $("decimal").value });
  const given = Object.fromEntries(options.filter(([, value]) => value.trim()));
  const made = await python("report", file, { ...given, independent: Boolean(independent), ...reading() });
  shown.innerHTML = `<style>a { color: inherit }</style>${made.shown}`; // Python has escaped all of the reader's text
  for (const mention of shown.querySelectorAll("[data-lesson]")) {
    mention.replaceWith(lessonLink(mention.dataset.lesson, mention.textContent));
  }
  for (const [format, type] of [["html", "text/html"], ["json", "application/json"]]) {
    const link = $(`save-${format}`);
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([made[format]], { type }));
  }
  $("result").hidden = false;
  $("result").focus({ preventScroll: true });
  $("result").scrollIntoView();
  return "The report is ready.";
}

// Forgetting the choice lets the same file, mended, be chosen again.
$("file").addEventListener("click", () => ($("file").value = ""));
$("file").addEventListener("change", () => $("file").files.length && take($("file").files[0]));
$("pasted").addEventListener("beforeinput", ({ target, inputType }) => {
  const all = target.selectionEnd - target.selectionStart >= target.value.trim().length;
  replaced ||= all || inputType === "insertFromPaste";
});
$("pasted").addEventListener("input", () => {
  clearTimeout(typing);
  source = undefined;
  form.hidden = true;
  begin("", async () => "");
  if ($("pasted").value.trim()) typing = setTimeout(() => take(pastedFile()), 400);
});
$("example").addEventListener("click", () => {
  clearTimeout(typing);
  begin("Simulating patients…", async (python, current) => {
    const text = await python("example");
    source = new File([text], "simulated.csv");
    source.pasted = true;
    forget();
    replaced = false;
    $("file").value = "";
    $("pasted").value = text;
    await survey(python, current);
    const choices = { label: "truth", output: "new_model", group: "patient", by: "clinic", versus: "old_model" };
    for (const [name, value] of Object.entries(choices)) fields[name].value = value;
    await offerLabels(python);
    fields.positive.value = "ill";
    return make(python);
  });
});
$("reading").addEventListener("change", () => source && take(source));
$("retry").addEventListener("click", () => again());
form.addEventListener("input", ({ target }) => {
  tidy();
  begin("Counting the labels…", async (python) => {
    if (target === fields.label || labelsDue()) await offerLabels(python);
    return "";
  });
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  begin("Working out the report…", make);
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    $("judge").classList.toggle("dragging", type === "dragover");
    if (type !== "drop" || !event.dataTransfer.files.length) return;
    const only = new DataTransfer();
    only.items.add(event.dataTransfer.files[0]);
    $("file").files = only.files;
    take(only.files[0]);
  });
}
$("judge").hidden = false;
