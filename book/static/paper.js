// Get a page ready for paper: the light theme, every fold open, and the hints and solutions at the back.
import { element } from "./answer-forms.js";
import { phrase } from "./words.js";

/** A heading's words, without the link to it. */
export const titleOf = (heading) => heading.textContent.replace(/#$/, "");

/** Under its exercise's title, a copy of each exercise's hints and solution. */
export function solutionsIn(lesson) {
  return [...lesson.querySelectorAll(".exercise")].map((exercise) => {
    const folds = [...exercise.querySelectorAll("details")].map((fold) => fold.cloneNode(true));
    for (const fold of folds) Object.assign(fold, { open: true, hidden: false });
    const title = element("h3", {}, titleOf(exercise.closest("section").querySelector("h1, h2, h3, h4")));
    return element("div", { id: `${exercise.id}-solution` }, title, ...folds);
  });
}

let undo;
addEventListener("beforeprint", () => {
  undo?.();
  const [article, settings] = [document.querySelector("article"), document.documentElement.dataset];
  const shut = article.querySelectorAll("details:not([open], .exercise *)");
  const solutions = article.querySelector(".solutions") ? [] : solutionsIn(article);
  const back = element("div", { className: "solutions" }, element("h2", {}, phrase("solutions_title")), ...solutions);
  const { theme } = settings;
  settings.theme = "light";
  for (const fold of shut) fold.open = true;
  if (solutions.length) article.append(back);
  undo = () => {
    settings.theme = theme;
    for (const fold of shut) fold.open = false;
    back.remove();
    undo = undefined;
  };
});
addEventListener("afterprint", () => undo?.());
