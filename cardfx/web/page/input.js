// Passes the mouse, touches, keys and typing to Python, in CSS pixels from the top left.

const PIXELS_PER_NOTCH = [100, 3, 1]; // by a wheel event's deltaMode: pixels, lines, pages
const BUTTON_BITS = [1, 4, 2, 8, 16];
// A phone reports Backspace only if there is something to delete.
const PADDING = " ".repeat(64);

const modifiers = (e) => e.shiftKey | (e.ctrlKey << 1) | (e.altKey << 2) | (e.metaKey << 3);

export function listen(canvas, field, call) {
  let typed = PADDING, finger = null;

  function resetField() {
    field.value = typed = PADDING;
    field.setSelectionRange(typed.length, typed.length);
  }

  // It must happen within a tap's own event, or a phone shows no keyboard.
  function followTextFocus(y) {
    if (!call("is_typing")) {
      canvas.focus({ preventScroll: true });
    } else if (document.activeElement !== field || y !== undefined) {
      if (y !== undefined) field.style.top = `${y}px`; // what the keyboard must not cover
      field.focus({ preventScroll: true });
      resetField();
    }
  }

  function onPointer(e) {
    const kind = e.type.replace("pointer", "");
    if (kind === "down") canvas.setPointerCapture(e.pointerId);
    if (e.pointerType === "mouse") {
      // A second button's press or release comes as a move.
      const chorded = kind === "move" && e.button >= 0;
      const change = chorded ? (e.buttons & BUTTON_BITS[e.button] ? "down" : "up") : kind;
      call("mouse", change, e.clientX, e.clientY, BUTTON_BITS[e.button] ?? 0, e.buttons, modifiers(e));
    } else {
      if (kind === "down" && (finger === null || e.isPrimary)) finger = e.pointerId;
      if (e.pointerId !== finger) return;
      if (kind === "up" || kind === "cancel") finger = null;
      call("touch", kind, e.clientX, e.clientY, e.timeStamp / 1000);
    }
    if (kind === "up") followTextFocus(e.clientY);
  }

  function onKeyDown(e) {
    if (e.isComposing || e.keyCode === 229) return;
    const shortcut = (e.ctrlKey || e.metaKey) && !e.getModifierState("AltGraph");
    const typing = e.target === field;
    if (shortcut && e.key.toLowerCase() === "v" && call("is_typing")) return; // "paste" follows
    const printable = [...e.key].length === 1 && !shortcut;
    const used = call("key", true, e.key, e.code, modifiers(e), e.repeat);
    if (printable && !typing) call("send", "on_text", e.key);
    // The browser keeps its own shortcuts, unless the game has a use for them.
    const browsers = shortcut || /^F\d+$/.test(e.key) || e.key === "Tab" || e.key === "Dead";
    if (!(printable && typing) && (used || !browsers)) e.preventDefault();
    followTextFocus();
  }

  // On-screen keyboards and input methods edit the field, and send no keys.
  function onInput(e) {
    const before = [...typed], after = [...(typed = field.value)];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    for (let left = before.length - same; left > 0; left--) {
      for (const down of [true, false]) call("key", down, "Backspace", "Backspace", 0, false);
    }
    if (same < after.length) call("send", "on_text", after.slice(same).join(""));
    if (!e.isComposing && after.length < PADDING.length / 2) resetField();
  }

  function onWheel(e) {
    if (e.ctrlKey) return; // the browser's zoom
    e.preventDefault();
    const notch = PIXELS_PER_NOTCH[e.deltaMode];
    call("wheel", e.clientX, e.clientY, e.deltaX / notch, -e.deltaY / notch);
  }

  for (const kind of ["down", "move", "up", "cancel", "enter", "leave"]) {
    canvas.addEventListener(`pointer${kind}`, onPointer);
  }
  canvas.addEventListener("wheel", onWheel, { passive: false });
  // These would open a menu, or take the focus from the field.
  for (const kind of ["contextmenu", "mousedown"]) {
    canvas.addEventListener(kind, (e) => e.preventDefault());
  }
  field.addEventListener("input", onInput);
  addEventListener("keydown", (e) => globalThis.cardfx.state === "playing" && onKeyDown(e));
  addEventListener("keyup", (e) => call("key", false, e.key, e.code, modifiers(e), false));
  addEventListener("paste", (e) => {
    e.preventDefault();
    call("paste", e.clipboardData.getData("text/plain"));
  });
  addEventListener("focus", () => call("send", "on_activate"));
  addEventListener("blur", () => call("deactivate"));
}
