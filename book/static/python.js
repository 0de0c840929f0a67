// Call Python from a page. It is fetched from this site at the first call, and runs in a worker.
import { phrase } from "./words.js";

const PATIENCE = 1500; // ms for which a call that can be stopped may keep others waiting

let worker; // the worker that takes the next call
let current; // the call that it has now
let latest; // what it last said of its progress
const waiting = [];
const prepared = new Set();

const failure = (name, message) => Object.assign(new Error(message), { name });

/** Send the first waiting call. If the worker seems caught in a loop, leave it to that, and start another. */
function advance() {
  if (!waiting.length || (current && !current.overdue)) return;
  if (current) forgetWorker();
  const call = (current = waiting.shift());
  call.worker = worker ??= new Worker(new URL("python-worker.js", import.meta.url), { type: "module" });
  worker.onerror = () =>
    end(call, failure("DownloadError", phrase("not_started")));
  worker.onmessage = ({ data }) => hear(call, data);
  worker.postMessage({ name: call.name, args: JSON.stringify(call.args) });
}

function forgetWorker() {
  worker = current = latest = undefined;
}

function losePatience(call) {
  call.overdue = true;
  prepared.clear(); // the next worker will know none of it
  advance();
}

function hear(call, data) {
  clearTimeout(call.timer);
  call.overdue = false;
  if (data.progress) {
    if (call === current) latest = data.progress;
    for (const each of call === current ? [call, ...waiting] : [call]) each.onProgress(data.progress);
  } else if (data.running) {
    if (call.signal) call.timer = setTimeout(losePatience, PATIENCE, call);
  } else {
    end(call, data.kind && failure(data.kind, data.error), data.value, !data.fatal);
  }
}

/** Settle a call. Its worker takes the next one only if it is still `sound`, and has not been replaced. */
function end(call, error, value, sound = false) {
  clearTimeout(call.timer);
  call.signal?.removeEventListener("abort", call.stop);
  if (waiting.includes(call)) waiting.splice(waiting.indexOf(call), 1);
  if (call === current && sound) {
    current = latest = undefined;
  } else if (call.worker) {
    call.worker.onmessage = call.worker.onerror = null;
    call.worker.terminate();
    if (call === current) forgetWorker();
  }
  if (error && !call.early) prepared.clear();
  error ? call.reject(error) : call.resolve(value);
  advance();
}

function enqueue(call) {
  return new Promise((resolve, reject) => {
    call.signal?.throwIfAborted();
    const stop = () => {
      const download = !call.worker && current?.early && current; // it may be stalled, and be why the reader stops
      end(call, call.signal.reason);
      if (download) end(download, call.signal.reason);
    };
    call.signal?.addEventListener("abort", stop);
    waiting.push(Object.assign(call, { resolve, reject, stop }));
    if (latest) call.onProgress(latest);
    advance();
  });
}

/**
 * Call a Python function by its dotted name, with arguments and a result that JSON can hold.
 *
 * `onProgress` hears {text, share} while Python is fetched and started; `share` may be absent. A call with a `signal`
 * may run for ever: it holds up no other, and aborting the signal stops it. A rejection's `name` is the Python
 * exception's, "DownloadError" or "AbortError", and after any of them a new call starts afresh.
 */
export function callPython(name, args = [], { onProgress = () => {}, signal } = {}) {
  return enqueue({ name, args, onProgress, signal });
}

/** Make a call early, and once, so that a later one is quick. If it fails, the later one will say why. */
export function preparePython(name, args = []) {
  const key = JSON.stringify([name, args]);
  if (prepared.has(key)) return;
  prepared.add(key);
  enqueue({ name, args, onProgress: () => {}, early: true }).catch(() => {});
}
