// Runs Python off the page's thread. python.js is its only caller.
import { phrase } from "./words.js";

const FOLDER = new URL("python/", import.meta.url);
const download = self.fetch.bind(self);
let listing, pyodide, bridge;

async function get(path, options) {
  const response = await download(new URL(path, FOLDER), options);
  if (!response.ok) throw new Error(`${response.status} for ${path}`);
  return response;
}

// Fetch a group of files whole before any is used, so that a broken connection always ends in one clear error.
async function fetchGroup(group) {
  const what = { python: "Python", sympy: "SymPy" }[group];
  try {
    postMessage({ progress: { text: phrase("fetching", { what }) } });
    listing ??= await (await get("files.json", { cache: "no-cache" })).json();
    const files = listing[group];
    const total = files.reduce((sum, file) => sum + file.size, 0);
    let loaded = 0;
    const fetchFile = async ({ name, path, size, hash }, cache = "force-cache") => {
      const reader = (await get(`${path}?v=${hash.slice(0, 12)}`, { cache })).body.getReader();
      const chunks = [];
      for (let chunk; (chunk = (await reader.read()).value); ) {
        chunks.push(chunk);
        loaded += chunk.length;
        const text = phrase("fetching_size", { what, size: Math.round(total / 1e6) });
        postMessage({ progress: { text, share: loaded / total } });
      }
      const blob = new Blob(chunks, { type: name.endsWith(".wasm") ? "application/wasm" : "text/javascript" });
      if (blob.size === size) return [name, blob];
      if (cache === "reload") throw new Error(phrase("incomplete", { name }));
      return fetchFile({ name, path, size, hash }, "reload"); // the cache may hold a bad copy
    };
    const blobs = Object.fromEntries(await Promise.all(files.map((file) => fetchFile(file))));
    postMessage({ progress: { text: phrase("starting", { what }) } });
    return blobs;
  } catch (error) {
    const values = { what, reason: error.message };
    const message = phrase("not_fetched", values);
    throw Object.assign(new Error(message), { name: "DownloadError" });
  }
}

async function install(archives) {
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(await archive.arrayBuffer(), "zip", { extractDir });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
}

async function start() {
  const files = await fetchGroup("python");
  self.fetch = async (url) => new Response(files[String(url).split("/").pop()]); // Pyodide asks for its own files
  const load = (name) => import(URL.createObjectURL(files[name]));
  pyodide = await (await load("pyodide.mjs")).loadPyodide({
    indexURL: FOLDER.href,
    env: listing.env,
    createPyodideModule: (await load("pyodide.asm.mjs")).default,
    lockFileContents: { info: listing.info, packages: {} },
  });
  await install(Object.keys(files).filter((name) => /^(?!python_).*\.zip$/.test(name)).map((name) => files[name]));
  pyodide.runPython("import fmlearn");
  bridge = pyodide.pyimport("book.browser.bridge");
}

onmessage = async ({ data: { name, args } }) => {
  try {
    if (!bridge) await start();
    for (;;) {
      postMessage({ running: true });
      const reply = JSON.parse(bridge.call(name, args));
      if (!reply.needs) return postMessage(reply);
      await install(Object.values(await fetchGroup(reply.needs)));
    }
  } catch (error) {
    postMessage({ error: error.message, kind: error.name, fatal: true });
  }
};
