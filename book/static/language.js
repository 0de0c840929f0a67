// The switch between the languages keeps the reader's place. Both editions give a section the same id and blocks.
const blocks = (section) => [...section.querySelectorAll(":scope > :not(section)")];
const top = () => document.querySelector(".bd-header-article").getBoundingClientRect().bottom;

/** The first block in view: its section, its number there, and the share of it that has been scrolled past. */
function place() {
  for (const section of document.querySelectorAll("article section")) {
    for (const [number, block] of blocks(section).entries()) {
      const box = block.getBoundingClientRect();
      if (box.height && box.bottom > top()) return [section.id, number, ((top() - box.top) / box.height).toFixed(2)];
    }
  }
}

const link = document.querySelector("a.language[data-same]");
for (const event of ["pointerdown", "click"]) {
  link?.addEventListener(event, () => {
    const [query, here] = [new URLSearchParams(location.search), scrollY && place()];
    if (here) query.set("place", here.join(" "));
    link.search = query;
  });
}

const address = new URL(location);
if (address.searchParams.has("place")) {
  const [id, number, share] = address.searchParams.get("place").split(" ");
  address.searchParams.delete("place"); // so that a reload keeps the reader's later place
  history.replaceState(null, "", address);
  const go = () => {
    const section = document.getElementById(id);
    const box = section && (blocks(section)[number] ?? section).getBoundingClientRect();
    if (box) scrollBy({ top: box.top + (Number(share) || 0) * box.height - top(), behavior: "instant" });
  };
  go();
  // Fonts and editors arrive later, and move the text. Hold the place until the reader moves.
  const holder = new ResizeObserver(go);
  holder.observe(document.querySelector("article"));
  const release = () => holder.disconnect();
  for (const event of ["wheel", "pointerdown", "keydown"]) addEventListener(event, release, { once: true });
  setTimeout(release, 3000);
}
