// Downloads the packs, and starts Python with their files in place.

const BYTECODE_CACHE = "cardfx-bytecode";

class DownloadError extends Error {
  name = "DownloadError";
}

async function download({ url }, counted) {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, output) {
        counted(chunk.length);
        output.enqueue(chunk);
      },
    });
    const inflated = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(inflated).arrayBuffer());
  } catch (error) {
    const message = "The game could not be downloaded. Check the connection, and start again.";
    throw new DownloadError(message, { cause: `${url}: ${error.message}` });
  }
}

// See cardfx/web/export/packs.py.
function unpack(bytes) {
  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return index.map(([path, length]) => [path, bytes.subarray(at, (at += length))]);
}

function install(FS, files) {
  let folder;
  for (const [path, content] of files) {
    if (folder !== (folder = path.slice(0, path.lastIndexOf("/")))) FS.mkdirTree(folder);
    FS.writeFile(path, content, { canOwn: true });
  }
}

export async function loadPython({ files }, progress) {
  const names = Object.keys(files).filter((name) => name.endsWith(".bin"));
  const total = names.reduce((sum, name) => sum + files[name].size, 0);
  let received = 0;
  const counted = (bytes) => progress((received += bytes) / total);
  const packs = Object.fromEntries(names.map((name) => [name, download(files[name], counted)]));
  const downloads = Promise.all(Object.values(packs));
  const address = (name) => new URL(files[name].url, document.baseURI).href;
  const load = (name) => import(address(name));

  async function startPyodide() {
    const [{ loadPyodide }, wasm, lock] = await Promise.all(
      ["pyodide.js", "pyodide.asm.js", "lock.js"].map(load));
    // Pyodide asks for these two by name, and needs a type that not every server gives.
    const folder = new URL(".", address("pyodide.js")).href;
    const ours = { "pyodide.asm.wasm": "python.bin", "python_stdlib.zip": "stdlib.bin" };
    const usualFetch = globalThis.fetch;
    globalThis.fetch = async (url, options) => {
      const name = ours[String(url).replace(folder, "")];
      const headers = { "Content-Type": "application/wasm" };
      return name ? new Response(await packs[name], { headers }) : usualFetch(url, options);
    };
    try {
      return await loadPyodide({
        indexURL: folder,
        packageBaseUrl: folder,
        lockFileContents: lock.default,
        createPyodideModule: wasm.default,
        stderr: (line) => console.warn(line),
      });
    } finally {
      globalThis.fetch = usualFetch;
    }
  }

  const [python, bytecode] = await Promise.all([startPyodide(), loadBytecode(files), downloads]);
  const gameFiles = unpack(await packs["game.bin"]);
  for (const name of ["libraries.bin", "cardfx.bin"]) install(python.FS, unpack(await packs[name]));
  install(python.FS, gameFiles);
  return { python, gameFiles, bytecode };
}

// Compiling is most of a start, so its results are kept for the next visit, where that is allowed.

async function loadBytecode(files) {
  try {
    const kept = await (await caches.open(BYTECODE_CACHE)).match(location.pathname);
    if (kept.headers.get("Runtime") === files["python.bin"].url) {
      return new Uint8Array(await kept.arrayBuffer());
    }
  } catch {}
  return new Uint8Array();
}

export async function saveBytecode({ files }, take) {
  try {
    const cache = await caches.open(BYTECODE_CACHE);
    const headers = { Runtime: files["python.bin"].url };
    const bytes = take();
    if (bytes) await cache.put(location.pathname, new Response(bytes, { headers }));
  } catch {}
}
