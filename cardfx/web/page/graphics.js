// The WebGL context, taught to take what Arcade and pyglet send it.

import { makeRestorable, TEXEL_ARRAYS } from "./restoring.js";

// Where each call has its data, and the kind of its numbers.
const UPLOADS = {
  texImage2D: [8, 7], texSubImage2D: [8, 7], texImage3D: [9, 8], texSubImage3D: [10, 9],
  bufferData: [1], bufferSubData: [2],
};

export function makeContext(canvas, antialias) {
  // With alpha, since WebGL will not copy an RGB screen to the RGBA texture of a post effect.
  // The page behind is black, so it looks the same.
  const gl = canvas.getContext("webgl2", { alpha: true, antialias, stencil: true });
  if (!gl) return null;
  makeRestorable(gl);

  // Arcade passes Python's buffers as they are, which WebGL refuses. A view saves a copy, too.
  for (const [name, [at, typeAt]] of Object.entries(UPLOADS)) {
    const upload = gl[name];
    gl[name] = (...values) => {
      const view = values[at]?.getBuffer?.("u8");
      if (!view) return upload(...values);
      try {
        const Texels = TEXEL_ARRAYS[values[typeAt]] ?? Uint8Array;
        const size = Texels.BYTES_PER_ELEMENT;
        const bytes = view.data.byteOffset % size ? view.data.slice() : view.data;
        values[at] = new Texels(bytes.buffer, bytes.byteOffset, bytes.length / size);
        return upload(...values);
      } finally {
        view.release();
      }
    };
  }

  // Arcade will not start without two extensions that cardfx has no use for, and some phones lack.
  // pyglet is denied one with methods of its own, as those would die with a lost context.
  const getExtension = gl.getExtension;
  const optional = ["OES_texture_float_linear", "EXT_texture_filter_anisotropic"];
  gl.getExtension = (name) =>
    name === "WEBGL_multi_draw" ? null : (getExtension(name) ?? (optional.includes(name) || null));
  return gl;
}
