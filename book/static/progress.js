// Show in the contents how many of each lesson's exercises are solved.
import { element } from "./answer-forms.js";
import { load, watch } from "./answers.js";
import names from "./exercises/names.js";
import { phrase } from "./words.js";

function show() {
  for (const link of document.querySelectorAll(":is(.bd-docs-nav, .toctree-wrapper) a.reference")) {
    const lesson = /\/notebooks\/(\d\d)_/.exec(link.pathname)?.[1];
    const all = names[lesson] ?? [];
    const solved = all.filter((name) => load(lesson, name).solved).length;
    link.querySelector(".tally")?.remove();
    if (!solved) continue;
    const tally = element("span", { className: "tally", role: "img" });
    tally.textContent = solved === all.length ? "✓" : `${solved}/${all.length}`;
    tally.ariaLabel = phrase("tally", { solved, count: all.length });
    link.append(tally);
  }
  for (const exercise of document.querySelectorAll(".exercise")) {
    const { lesson, name } = JSON.parse(exercise.dataset.exercise);
    const links = document.querySelectorAll(`.bd-toc-nav a[href="#${exercise.closest("section").id}"]`);
    for (const link of links) {
      link.classList.toggle("solved", Boolean(load(lesson, name).solved));
      link.dataset.solved = phrase("solved_in_contents");
    }
  }
}

show();
watch(show);
addEventListener("solved", show);
