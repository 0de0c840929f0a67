// Whatever scrolls sideways must show it, and be within reach of the keyboard.
function mark({ target: box }) {
  if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  else box.removeAttribute("tabindex");
  box.classList.toggle("has-more", box.scrollWidth - box.scrollLeft > box.clientWidth + 2);
}
const watcher = new ResizeObserver((changes) => changes.forEach(mark));
const scrollers = "article :is(.math, pre, .output, .output div, .pst-scrollable-table-container)";
for (const box of document.querySelectorAll(scrollers)) {
  watcher.observe(box);
  box.addEventListener("scroll", mark);
  document.fonts.addEventListener("loadingdone", () => mark({ target: box })); // a stand-in font may have overflowed
}

// On a phone, each row becomes a card in the reference's wide tables, and elsewhere in a table of long passages.
// A grid, which has a blank corner, stays a grid.
const width = (text) => text.replace(/\p{sc=Han}/gu, "...").length; // a Chinese character says about three letters' worth
for (const table of document.querySelectorAll("article table.table:has(thead)")) {
  const headings = [...table.tHead.rows[0].cells].map((cell) => cell.textContent.trim());
  const wide = headings.length > 3 || table.offsetWidth > table.parentElement.clientWidth;
  const wordy = headings.length > 2 && [...table.querySelectorAll("td")].some((cell) => width(cell.textContent) > 55);
  if (!headings[0] || !(table.closest("#reference") ? wide : wordy)) continue;
  table.classList.add("stacked");
  for (const cell of table.querySelectorAll("td")) cell.dataset.heading = headings[cell.cellIndex];
}

// A search result opens at the term that was sought.
if (new URLSearchParams(location.search).has("find")) import("./search.js");

// On a phone, "On this page" is a drawer, which would go on hiding the section that was chosen.
document.addEventListener("click", ({ target }) => target.closest("a[href^='#']")?.closest("dialog")?.close());
