// Sphinx finds the pages. This writes each result's snippet, and opens the result at the term.
import { phrase } from "./words.js";

const NOT_PROSE = "script, style, mjx-container, .headerlink, .downloads, form";
const FOLDED = "details > :not(summary)"; // hints, solutions and the answers to questions
const AROUND = document.documentElement.lang === "en" ? 120 : 45; // characters on each side of the term
const HAN = /\p{sc=Han}+/gu;

/** Patterns for the terms: the whole query first, and then its words and their stems. */
function patterns(terms) {
  const literal = (term) => term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  const word = (term) => (/^\w/.test(term) ? `(?<![a-z])${literal(term)}[a-z]*` : literal(term));
  return terms.filter((term) => term.trim()).map(word);
}

function textNodes(root) {
  const walker = root.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes.filter((node) => !node.parentElement.closest(NOT_PROSE));
}

const isFolded = (node) => node.parentElement.matches("details") || node.parentElement.closest(FOLDED);

function snippet(html, terms, anchor) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const nodes = textNodes(page.getElementById(anchor.slice(1)) ?? page.querySelector("article"));
  const join = (nodes) => nodes.map((node) => node.data).join("").replace(/\s+/g, " ").trim();
  const place = (text) => patterns(terms).map((p) => text.search(new RegExp(p, "i"))).find((at) => at >= 0);
  const text = join(nodes.filter((node) => !isFolded(node)));
  if (place(text) === undefined && place(join(nodes)) !== undefined) return phrase("folded");
  const start = Math.max((place(text) ?? 0) - AROUND, 0);
  const part = text.slice(start, start + 2 * AROUND);
  const more = start + part.length < text.length;
  return part.replace(/^\w*/, start ? "…" : "$&").replace(/\w*$/, more ? "…" : "$&");
}

function improveResults(query) {
  // Chinese is sought by pairs of characters, but marked whole: 精确率 shares a pair with 准确率.
  const whole = (terms) => new Set([...(query.match(HAN) ?? []), ...[...terms].filter((term) => !term.match(HAN))]);
  const parse = Search._parseQuery;
  Search._parseQuery = (text) => parse(text).map((part, place) => (place === 3 ? whole(part) : part));
  const [, stems, , words] = Search._parseQuery(query);
  // "accuracies" has the stem "accuraci", which is not how "accuracy" begins.
  const terms = [...new Set([query.toLowerCase(), ...words, ...[...whole(stems)].map((s) => s.replace(/(?<=\w{3})i$/, ""))])];
  Search.makeSearchSummary = (html, _, anchor) =>
    Object.assign(document.createElement("p"), { className: "context", textContent: snippet(html, terms, anchor) });
  const results = document.getElementById("search-results");
  new MutationObserver(() => {
    for (const link of results.querySelectorAll("li > a")) {
      link.search ||= new URLSearchParams(terms.map((term) => ["find", term]));
    }
  }).observe(results, { childList: true, subtree: true });
}

/** Mark the terms, and return what to scroll to. A fold stays shut, so its title is marked in place of its text. */
function mark(terms) {
  const all = patterns(terms);
  const nodes = textNodes(document.querySelector("article"));
  const first = (nodes) => all.map((p) => nodes.find((node) => new RegExp(p, "i").test(node.data))).find(Boolean);
  const open = nodes.filter((node) => !isFolded(node));
  const best = first(open);
  if (!best) {
    const title = first(nodes)?.parentElement.closest("details").querySelector("summary");
    title?.classList.add("found");
    return title?.closest(".exercise") ?? title; // a later hint is hidden
  }
  let target;
  for (const node of open) {
    // From the last match to the first, so that the earlier positions still hold.
    for (const match of [...node.data.matchAll(new RegExp(all.join("|"), "gi"))].reverse()) {
      const range = new Range();
      range.setStart(node, match.index);
      range.setEnd(node, match.index + match[0].length);
      const marked = Object.assign(document.createElement("mark"), { className: "found" });
      range.surroundContents(marked);
      if (node === best) target = marked;
    }
  }
  return target;
}

const address = new URL(location);
if (document.getElementById("search-results")) {
  improveResults((address.searchParams.get("q") ?? "").trim());
} else {
  const target = mark(address.searchParams.getAll("find"));
  address.searchParams.delete("find"); // so that a reload keeps the reader's place
  history.replaceState(null, "", address);
  await document.fonts.ready;
  if (!address.hash) target?.scrollIntoView({ block: "center", behavior: "instant" });
}
