// Loads the game, and turns its frames. Python's side of this is cardfx/web/host.

import { loadPython, saveBytecode } from "./loading.js";
import { SAVES_FOLDER, forgiveSpelling, keepSaves } from "./files.js";
import { makeContext } from "./graphics.js";
import { listen } from "./input.js";
import { audio, decodeSounds } from "./sound.js";

const manifest = JSON.parse(document.getElementById("manifest").textContent);
const canvas = document.getElementById("game");
const cover = document.getElementById("cover");
const part = (selector) => cover.querySelector(selector);
const DOWNLOAD_SHARE = 0.75; // of the bar
const RESTORE_PATIENCE = 10000; // ms

// The page's handle for scripts of its own. `state` is "loading", "playing" or "stopped".
// If it has `beforeGame` already, that is awaited with Pyodide once the host is ready.
const page = (globalThis.cardfx ??= {});
page.state = "loading";

let host, gl;
let lost = false;

function show(message, details = "") {
  cover.hidden = false;
  part("progress").hidden = true;
  part("#message").textContent = message;
  part("pre").textContent = details;
  part("pre").hidden = !details;
  part("pre").scrollTop = part("pre").scrollHeight;
  part("button").hidden = false;
}

function stop(message, details) {
  if (page.state === "stopped") return;
  // A context that is lost in mid-frame fails that frame, and no more.
  if (page.state === "playing" && gl.isContextLost()) return;
  page.state = "stopped";
  if (details) console.error(details);
  audio.close();
  show(message, details);
}

const crash = (error) => stop("The game has stopped with an error.", String(error?.stack ?? error));

// Python reports its own exceptions. What comes through here has ended Python itself.
function call(name, ...values) {
  if (page.state === "stopped" || !host) return undefined;
  try {
    return host[name](...values);
  } catch (error) {
    return crash(error);
  }
}

function size() {
  const { clientWidth, clientHeight } = document.documentElement;
  return [Math.max(clientWidth, 1), Math.max(clientHeight, 1), devicePixelRatio];
}

function openContext(antialias) {
  gl ??= makeContext(canvas, antialias);
  if (!gl) {
    stop("This game needs WebGL 2, which this browser lacks or has turned off. " +
      "Turn on hardware acceleration, or try another browser.");
  }
  return Boolean(gl);
}

let lastTime, lastSize = "";

function frame(time) {
  if (page.state === "stopped") return;
  requestAnimationFrame(frame);
  const seconds = lastTime === undefined ? 0 : (time - lastTime) / 1000;
  lastTime = time;
  if (lost || gl.isContextLost()) return;
  // No one event tells of every change, such as a move to a screen of another density.
  const now = size();
  if (lastSize !== (lastSize = now.join())) call("resize", ...now);
  if (call("frame", seconds)) setTimeout(() => call("paint"));
  if (page.state === "loading") {
    page.state = "playing";
    performance.mark("cardfx-first-frame");
    cover.hidden = true;
    canvas.focus();
    setTimeout(() => saveBytecode(manifest, () => call("new_bytecode")), 3000);
  }
}

function survive() {
  let patience;
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // or the browser never restores it
    lost = true;
    const say = () => show("The graphics were interrupted. Waiting for them to come back…");
    patience = setTimeout(say, RESTORE_PATIENCE);
  });
  canvas.addEventListener("webglcontextrestored", () => {
    clearTimeout(patience);
    gl.rebuild();
    lost = false;
    cover.hidden = page.state === "playing";
    call("context_restored");
  });
  document.addEventListener("visibilitychange", () => {
    lastTime = undefined; // the game waits while nobody sees it
    call("send", document.hidden ? "on_hide" : "on_show");
  });
  // A game may save as its window closes.
  addEventListener("pagehide", (event) => event.persisted || call("send", "on_close"));
}

async function start() {
  const probe = document.createElement("canvas").getContext("webgl2");
  if (!probe) return openContext(false);
  probe.getExtension("WEBGL_lose_context")?.loseContext();
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) {
    return stop("This browser is too old for this game. Update it, or try another.");
  }
  const progress = (share) => (part("progress").value = share);
  const { python, gameFiles, bytecode } = await loadPython(manifest, (share) =>
    progress(share * DOWNLOAD_SHARE));
  page.python = python;
  part("#message").textContent = "Starting…";
  forgiveSpelling(python.FS, manifest.folder);
  document.getElementById("unsaved").hidden = keepSaves(python.FS);
  const sounds = await decodeSounds(python.FS, gameFiles);
  python.registerJsModule("cardfx_page", {
    canvas, size, openContext, stop, audio, sounds, bytecode,
    savesFolder: SAVES_FOLDER,
    manifest: JSON.stringify(manifest),
    canSuspend: "Suspending" in WebAssembly,
  });
  const step = (share) => new Promise((done) => setTimeout(done, 0, progress(share)));
  await step(0.8);
  host = python.pyimport("cardfx.web.host.entry");
  call("prepare");
  await page.beforeGame?.(python);
  await step(0.92);
  if (!call("start")) return undefined;
  survive();
  listen(canvas, document.getElementById("typing"), (...values) => (lost ? false : call(...values)));
  return requestAnimationFrame(frame);
}

start().catch((error) =>
  error.name === "DownloadError" ? stop(error.message, String(error.cause)) : crash(error));
