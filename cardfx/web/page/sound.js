// Web Audio. A browser keeps a page silent until the player has touched it.

const RATE = 48000; // as in cardfx/audio/synthesis.py
const SOUND_FILE = /\.(wav|ogg|oga|opus|mp3|flac|m4a|aac)$/i;
const LONGEST = 60; // seconds, as in cardfx/audio/sound_files.py

let context, closed = false;
const voices = new Set();

export const audio = {
  get context() {
    return (context ??= new AudioContext());
  },

  get running() {
    return context?.state === "running";
  },

  // `samples` is a Python buffer of floats: all of the left side, and then all of the right.
  play(samples, delay, owner) {
    const view = samples.getBuffer("f32");
    const length = view.data.length / 2;
    const buffer = context.createBuffer(2, length, RATE);
    for (const side of [0, 1]) {
      buffer.getChannelData(side).set(view.data.subarray(side * length, (side + 1) * length));
    }
    view.release();
    const voice = { owner, node: new AudioBufferSourceNode(context, { buffer }) };
    voices.add(voice);
    voice.node.onended = () => voices.delete(voice);
    voice.node.connect(context.destination);
    voice.node.start(context.currentTime + delay);
  },

  stop(owner) {
    for (const voice of voices) if (voice.owner === owner) voice.node.stop();
  },

  close() {
    closed = true;
    context?.suspend();
  },
};

for (const gesture of ["pointerdown", "pointerup", "touchend", "keydown"]) {
  const wake = () => {
    if (!closed && !audio.running && navigator.userActivation?.isActive !== false) {
      audio.context.resume();
    }
  };
  addEventListener(gesture, wake, { capture: true });
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden) context?.suspend();
  else if (!closed) context?.resume();
});

// A browser decodes only in the background, and a game expects its sounds at once.
// Gives, by inode, each sound file's length in seconds, and its channels unless it is music.
export async function decodeSounds(FS, files) {
  const sounds = new Map();
  for (const [path, content] of files.filter(([path]) => SOUND_FILE.test(path))) {
    try {
      const decoder = new OfflineAudioContext(2, 1, RATE);
      const buffer = await decoder.decodeAudioData(content.slice().buffer);
      const length = buffer.duration > LONGEST ? 0 : Math.min(buffer.numberOfChannels, 2);
      const channels = Array.from({ length }, (_, side) => buffer.getChannelData(side));
      sounds.set(FS.stat(path).ino, { seconds: buffer.duration, channels });
    } catch {} // it is an error only if the game loads it
  }
  return sounds;
}
