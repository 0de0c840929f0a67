// Every frame of an explorer was recorded when the site was built (book/strokes.py), once for each layout.
// A frame is a list of layers, which are painted on a canvas over the figure's fixed background.
import { phrase } from "./words.js";

async function fetchFilm(stem) {
  const ground = Object.assign(new Image(), { src: `${stem}-ground.webp` });
  const read = async (response) => {
    if (!response.ok) throw new Error(response.statusText);
    return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).json();
  };
  const [film] = await Promise.all([fetch(`${stem}.frames`).then(read), ground.decode()]);
  return { ...film, ground, paths: [] };
}

function paint(canvas, film, layers) {
  const { width, height } = canvas.getBoundingClientRect();
  canvas.width = width * devicePixelRatio; // which also clears it
  canvas.height = height * devicePixelRatio;
  canvas.style.backgroundImage = `url("${film.ground.src}")`;
  const pen = canvas.getContext("2d");
  pen.setTransform(canvas.width / film.size[0], 0, 0, -canvas.height / film.size[1], 0, canvas.height);
  for (const layer of layers) {
    const [number, shapes, steps] = film.layers[layer];
    const { clip, dashes = [], ...style } = film.styles[number];
    pen.save();
    if (clip) {
      pen.beginPath();
      pen.rect(...clip);
      pen.clip();
    }
    Object.assign(pen, style).setLineDash(dashes);
    for (let at = 0; at < steps.length / 2; at++) {
      const shape = shapes[at % shapes.length];
      const path = (film.paths[shape] ??= new Path2D(film.shapes[shape]));
      pen.translate(steps[2 * at], steps[2 * at + 1]);
      if (style.fillStyle) pen.fill(path);
      if (style.strokeStyle) pen.stroke(path);
    }
    pen.restore();
  }
}

// A mouse moves the slider at once. A finger may be scrolling the page, so it must go sideways, or tap.
function dragAcross(handle, slider) {
  const stops = JSON.parse(handle.dataset.stops);
  let from = null;
  let dragging = false;
  const follow = ({ clientX }) => {
    const { left, width } = handle.getBoundingClientRect();
    const distances = stops.map((stop) => Math.abs(left + stop * width - clientX));
    const nearest = distances.indexOf(Math.min(...distances));
    if (nearest === slider.valueAsNumber) return;
    slider.value = nearest;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  };
  handle.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    handle.setPointerCapture(event.pointerId);
    from = event;
    dragging = event.pointerType === "mouse";
    if (!dragging) return;
    event.preventDefault();
    slider.focus({ preventScroll: true }); // so that the arrow keys go on from here
    follow(event);
  };
  handle.onpointermove = (event) => {
    if (!from) return;
    dragging ||= Math.abs(event.clientX - from.clientX) > 4 + Math.abs(event.clientY - from.clientY);
    if (dragging) follow(event);
  };
  handle.onpointerup = (event) => from && follow(event);
  handle.onlostpointercapture = () => (from = null);
}

for (const explorer of document.querySelectorAll(".explorer")) {
  const [canvas, source, reading, handle] = ["canvas", "source", ".reading", ".handle"].map((selector) =>
    explorer.querySelector(selector),
  );
  const fields = [...explorer.querySelectorAll("input, select")];
  const sliders = fields.filter((field) => field.type === "range");
  const texts = new Map(sliders.map((slider) => [slider, JSON.parse(slider.dataset.texts)]));
  const narrow = matchMedia(source.media);
  const stem = () => `${explorer.dataset.frames}-${narrow.matches ? "narrow" : "wide"}`;
  const films = {};
  const load = (name) =>
    (films[name] ??= fetchFilm(name).catch(() => {
      delete films[name];
    }));
  let asked = 0;

  const label = () => {
    for (const slider of sliders) {
      slider.nextElementSibling.textContent = texts.get(slider)[slider.value];
      slider.setAttribute("aria-valuetext", texts.get(slider)[slider.value]);
    }
  };

  const show = async () => {
    const turn = ++asked;
    label();
    explorer.classList.add("waiting");
    const film = await load(stem());
    if (turn < asked) return; // a later move will be shown instead
    explorer.classList.remove("waiting");
    explorer.classList.toggle("failed", !film);
    if (!film) {
      reading.textContent = phrase("no_frames");
      return;
    }
    const frame = fields.reduce((at, field) => at * (texts.get(field) ?? field).length + +field.value, 0);
    const [text, layers] = film.frames[frame];
    paint(canvas, film, layers);
    explorer.classList.add("live");
    explorer.dataset.shown = frame;
    reading.textContent = text;
  };

  explorer.addEventListener("input", show);
  new ResizeObserver(() => asked && show()).observe(canvas); // as when a phone is turned
  new IntersectionObserver((seen) => seen.at(-1).isIntersecting && load(stem())).observe(explorer);
  if (handle) dragAcross(handle, fields[handle.dataset.control]);
  for (const [slider, all] of texts) {
    // A value that changed its width would move the slider under the reader's finger.
    const widths = all.map((text) => text.replace(/\p{sc=Han}/gu, "00").length);
    slider.nextElementSibling.style.minWidth = `${Math.max(...widths)}ch`;
  }
  label();
  explorer.classList.add("ready");
}
