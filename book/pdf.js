// Turn the front page into the whole book. book/pdf.py runs this, and prints the result.
async () => {
  const { element } = await import("./_static/answer-forms.js");
  const { solutionsIn, titleOf } = await import("./_static/paper.js");
  const { phrase } = await import("./_static/words.js");
  const links = [...document.querySelectorAll(".bd-docs-nav a")].filter((a) => /\/notebooks\/\d\d_/.test(a.href));
  const prefixes = new Map(links.map((link, k) => [link.pathname, `lesson${k}`]));

  /** A lesson's article, with ids of its own. Its links lead within the book, or to other sites, or become text. */
  async function chapter({ href, pathname }) {
    const page = new DOMParser().parseFromString(await (await fetch(href)).text(), "text/html");
    const id = prefixes.get(pathname);
    const made = element("div", { id, className: "chapter" }, ...page.querySelector("article").children);
    const all = (selector) => made.querySelectorAll(selector);
    for (const unwanted of all("source, .buttons")) unwanted.remove();
    for (const image of all("img")) Object.assign(image, { loading: "eager", src: new URL(image.getAttribute("src"), href) });
    for (const each of all("[id]")) each.id = `${id}-${each.id}`;
    for (const link of all("a[href]")) {
      const to = new URL(link.getAttribute("href"), href);
      if (to.origin !== location.origin) continue;
      if (prefixes.has(to.pathname)) link.href = `#${prefixes.get(to.pathname)}${to.hash.replace("#", "-")}`;
      else link.replaceWith(...link.childNodes);
    }
    for (const { id } of all(".exercise")) {
      const link = element("a", { href: `#${id}-solution` }, phrase("at_the_back"));
      made.querySelector(`#${id}`).append(element("p", { className: "to-solution" }, link));
    }
    return made;
  }

  const chapters = await Promise.all(links.map(chapter));
  const contents = element("table");
  const back = element("div", { className: "solutions" }, element("h1", {}, phrase("solutions_title")));
  const row = (tag, ...cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const pageOf = ({ id }) => element("a", { href: `#${id}`, className: "page" }, "000");
  const margin = (side, content) => `@${side}-center { content: ${content}; font: 8.5pt ${font}; color: #555; }`;
  const font = getComputedStyle(document.body).fontFamily;
  const styles = [`@page { size: A4; ${margin("bottom", "counter(page)")} }`, `@page :first { ${margin("bottom", "none")} }`];
  const runningTitle = (part, name) => {
    part.style.page = name;
    styles.push(`@page ${name} { ${margin("top", JSON.stringify(titleOf(part.querySelector("h1"))))} }`);
  };

  runningTitle(back, "solutions");
  chapters.forEach((lesson, k) => {
    const [title, solutions] = [titleOf(lesson.querySelector("h1")), solutionsIn(lesson)];
    const heading = element("h2", { id: `${lesson.id}-solutions` }, title);
    if (solutions.length) back.append(heading, ...solutions);
    runningTitle(lesson, lesson.id);
    if (!links[k].parentElement.previousElementSibling) {
      const part = links[k].closest("ul").previousElementSibling.textContent;
      contents.append(row("th", part, ...(k ? ["", ""] : [phrase("page"), phrase("solutions")])));
    }
    const link = element("a", { href: `#${lesson.id}` }, title);
    contents.append(row("td", link, pageOf(lesson), solutions.length ? pageOf(heading) : ""));
  });

  const article = document.querySelector("article");
  const about = phrase("about_book");
  const cover = [...article.querySelectorAll("h1, .lead, .notice"), element("p", {}, about)];
  document.title = titleOf(cover[0]);
  article.replaceChildren(
    element("div", { className: "cover" }, ...cover),
    element("div", { className: "contents" }, element("h1", {}, phrase("contents")), contents),
    ...chapters,
    back,
  );
  document.head.append(element("style", {}, styles.join("\n")));
  for (const fold of article.querySelectorAll("details")) fold.open = true;
  await Promise.all([...document.fonts].map((face) => face.load().catch(() => {})));
  await Promise.all([...document.images].map((image) => image.complete || new Promise((done) => (image.onload = image.onerror = done))));

  const edge = article.getBoundingClientRect().right + 1;
  for (const table of article.querySelectorAll("table")) {
    const { left, right, width } = table.getBoundingClientRect();
    if (right > edge) table.style.zoom = Math.max((0.97 * (edge - left)) / width, 0.6);
  }

  // What would still be cut off at the edge of the sheet, or is missing.
  const tooWide = [...article.querySelectorAll("pre, table, mjx-math, img")].filter(
    (box) => box.getBoundingClientRect().right > edge || box.naturalWidth === 0,
  );
  return tooWide.map((box) => `${box.closest("[id]").id}: ${box.src ?? box.parentElement.textContent.slice(0, 60)}`);
};
