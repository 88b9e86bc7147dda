// Python's files, which are in memory: made to behave as a desktop's do.

export const SAVES_FOLDER = "/saves";
const PREFIX = "cardfx:";
const NO_SPACE = 51; // Emscripten's ENOSPC

// Keeps the folder of saves in local storage, which is written at once and whole, so a reload
// straight after a save finds it. A `SaveFile` only ever renames a finished file into place, or
// removes one. Returns whether the browser allows it.
export function keepSaves(FS) {
  const { rename, unlink } = FS;
  const keyOf = (path) =>
    path.startsWith(`${SAVES_FOLDER}/`) ? PREFIX + path.slice(SAVES_FOLDER.length + 1) : null;

  function fetchKey(key) {
    if (!key?.startsWith(PREFIX)) return;
    const path = `${SAVES_FOLDER}/${key.slice(PREFIX.length)}`, text = localStorage.getItem(key);
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    if (FS.analyzePath(path).exists) unlink(path);
    if (text !== null) FS.writeFile(path, text);
  }

  const fetchAll = () => Object.keys(localStorage).forEach(fetchKey);
  try {
    fetchAll();
  } catch {
    return false;
  }
  // Another tab may save meanwhile. A page that the Back button revives has heard nothing of it.
  addEventListener("storage", (event) => fetchKey(event.key));
  addEventListener("pageshow", (event) => event.persisted && fetchAll());

  FS.rename = (from, to) => {
    if (keyOf(to) && FS.isFile(FS.stat(from).mode)) {
      try {
        localStorage.setItem(keyOf(to), new TextDecoder().decode(FS.readFile(from)));
      } catch {
        throw new FS.ErrnoError(NO_SPACE);
      }
    }
    rename(from, to);
    if (keyOf(from) && from !== to) localStorage.removeItem(keyOf(from));
  };
  FS.unlink = (path) => {
    unlink(path);
    if (keyOf(path)) localStorage.removeItem(keyOf(path));
  };
  return true;
}

// A game from Windows or macOS may spell a name in another case, or with backslashes.
export function forgiveSpelling(FS, folder) {
  const { lookupNode } = FS;
  const folded = (name) => name.normalize().toLowerCase();
  FS.lookupNode = (parent, name) => {
    try {
      return lookupNode(parent, name);
    } catch (error) {
      if (!`${FS.getPath(parent)}/`.startsWith(`${folder}/`)) throw error;
      return name.split("\\").reduce((node, part) => {
        if (part === "" || part === ".") return node;
        const names = FS.isDir(node.mode) ? Object.keys(node.contents) : [];
        const real = names.find((each) => folded(each) === folded(part));
        if (real === undefined) throw error;
        return node.contents[real];
      }, parent);
    }
  };
}
