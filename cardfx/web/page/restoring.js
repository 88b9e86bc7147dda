// Lets a game outlive its WebGL context, which a phone takes away when it is short of memory.
//
// Each object remembers the calls that set it up, and a copy of what was uploaded to it.
// `gl.rebuild()` makes them all again. Python keeps its first handles, which stand for the new ones.
// Only what was drawn into a texture is lost.

export const TEXEL_ARRAYS = {
  0x1400: Int8Array, 0x1401: Uint8Array, 0x1402: Int16Array, 0x1403: Uint16Array,
  0x1404: Int32Array, 0x1405: Uint32Array, 0x1406: Float32Array, 0x140b: Uint16Array,
};
const CHANNELS = { 0x1903: 1, 0x8d94: 1, 0x8227: 2, 0x8228: 2, 0x1907: 3, 0x8d98: 3 }; // or 4
// In the order in which they depend on each other.
const KINDS = [
  "Buffer", "Texture", "Renderbuffer", "Sampler", "Framebuffer", "VertexArray", "Shader", "Program",
];
// Calls that set the context's own state, each with how many of its arguments say which.
const STATE = {
  blendFunc: 0, blendFuncSeparate: 0, blendEquation: 0, blendEquationSeparate: 0, viewport: 0,
  scissor: 0, clearColor: 0, clearDepth: 0, depthMask: 0, depthFunc: 0, colorMask: 0, cullFace: 0,
  frontFace: 0, stencilFunc: 0, stencilOp: 0, stencilMask: 0, useProgram: 0, pixelStorei: 1,
  bindSampler: 1, bindBufferBase: 2, bindBufferRange: 2,
};
const TAKES_HANDLES =
  /^(bind|uniform|useProgram|framebuffer|sampler|attach|detach|shaderSource|compile|link|validate|transformFeedbackV|is(?!Context|Enabled)|delete|get(Program|Shader|Active|Attrib|Uniform|FragData))/;

export function makeRestorable(gl) {
  const raw = {};
  for (const name in gl) if (typeof gl[name] === "function") raw[name] = gl[name].bind(gl);
  const records = new Map(); // by first handle
  const successors = new WeakMap();
  const locations = new WeakMap(); // a uniform's program and name
  const state = new Map();
  const extensions = new Set();
  const bound = new Map(); // handles by target
  let unit = gl.TEXTURE0, hasSuccessors = false;

  const current = (value) => successors.get(value) ?? value;
  const run = ([name, ...values]) => raw[name](...values.map(current));
  const at = (target) => records.get(bound.get(target));
  const texture = (target) => at(unit * 0x10000 + target);
  // A call replaces the last one with its key, and goes to the end.
  const keep = (calls, key, ...list) => calls && (calls.delete(key), calls.set(key, list));

  for (const name of Object.keys(raw).filter((name) => TAKES_HANDLES.test(name))) {
    gl[name] = (...values) => raw[name](...(hasSuccessors ? values.map(current) : values));
  }

  // Has `note` called after each call, with its arguments, its name and its result.
  function watch(names, note) {
    for (const name of names) {
      const call = Object.hasOwn(gl, name) ? gl[name] : raw[name];
      gl[name] = (...values) => {
        const result = call(...values);
        note(values, name, result);
        return result;
      };
    }
  }

  // Objects, and what is bound.

  for (const kind of KINDS) {
    watch([`create${kind}`], (values, name, handle) =>
      records.set(handle, { kind, make: [name, ...values], calls: new Map() }));
    watch([`delete${kind}`], ([handle]) => records.delete(handle) && successors.delete(handle));
  }
  watch(["getExtension"], ([name]) => extensions.add(name));
  watch(Object.keys(STATE), (values, name) =>
    keep(state, name + values.slice(0, STATE[name]), [name, ...values]));
  watch(["enable", "disable"], ([flag], name) => keep(state, flag, [name, flag]));
  watch(["activeTexture"], ([which]) => (unit = which));
  watch(["bindTexture"], ([target, handle]) => {
    const key = unit * 0x10000 + target;
    bound.set(key, handle);
    if (records.has(handle)) records.get(handle).bind ??= ["bindTexture", target, handle];
    keep(state, key, ["activeTexture", unit], ["bindTexture", target, handle]);
  });
  watch(["bindFramebuffer", "bindRenderbuffer", "bindBuffer"], ([target, handle], name) => {
    bound.set(target, handle);
    if (target === gl.FRAMEBUFFER) {
      bound.set(gl.READ_FRAMEBUFFER, handle).set(gl.DRAW_FRAMEBUFFER, handle);
    }
    if (records.has(handle)) records.get(handle).bind ??= [name, target, handle];
    const calls = target === gl.ELEMENT_ARRAY_BUFFER ? at("vertices")?.calls : state;
    keep(calls, target, [name, target, handle]);
  });
  watch(["bindBufferBase", "bindBufferRange"], ([target, , handle]) => bound.set(target, handle));
  watch(["bindVertexArray"], ([handle], name) => {
    bound.set("vertices", handle);
    if (records.has(handle)) records.get(handle).bind = [name, handle];
    keep(state, name, [name, handle]);
  });

  // Arcade makes every buffer as one of vertices, which WebGL never lets hold indices.
  // Its later writes go through a target that takes either kind.
  const bindBuffer = gl.bindBuffer;
  let redirected = false;
  const through = (target) =>
    redirected && target === gl.ARRAY_BUFFER ? gl.COPY_WRITE_BUFFER : target;
  gl.bindBuffer = (target, handle) => {
    const record = records.get(handle);
    if (target === gl.ELEMENT_ARRAY_BUFFER && record?.bind?.[1] === gl.ARRAY_BUFFER) {
      raw.deleteBuffer(current(handle));
      if (bound.get(gl.ARRAY_BUFFER) === handle) bindBuffer(gl.ARRAY_BUFFER, null);
      record.bind[1] = target;
      remake(handle, record);
    }
    if (target === gl.ARRAY_BUFFER) redirected = record?.bind?.[1] === gl.ELEMENT_ARRAY_BUFFER;
    bindBuffer(through(target), handle);
  };

  // Buffers.

  const bytesOf = (data) =>
    data.buffer ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data);
  watch(["bufferData"], ([target, data, usage]) =>
    Object.assign(at(target) ?? {}, { bytes: bytesOf(data).slice(), usage }));
  watch(["bufferSubData"], ([target, offset, data]) => {
    const bytes = at(target)?.bytes;
    if (offset + data.byteLength <= bytes?.length) bytes.set(bytesOf(data), offset);
  });
  watch(["copyBufferSubData"], ([from, to, start, offset, size]) =>
    at(to).bytes.set(at(from).bytes.subarray(start, start + size), offset));
  for (const name of ["bufferData", "bufferSubData"]) {
    const write = gl[name];
    gl[name] = (target, ...values) => write(through(target), ...values);
  }

  // Textures. Their copies are made at the first upload, so an empty one costs nothing.

  function write(record, [x, y, z], [width, height, depth], format, type, data, stride = width) {
    if (!record?.size || !ArrayBuffer.isView(data)) return;
    const [across, down, deep] = record.size;
    const channels = CHANNELS[format] ?? 4;
    record.format = [format, type];
    record.texels ??= new data.constructor(across * down * deep * channels);
    if (x + width > across || y + height > down || z + depth > deep) return;
    const [rows, length] = width === across && stride === width ? [1, width * height] : [height, width];
    for (let layer = 0; layer < depth; layer++) {
      for (let row = 0; row < rows; row++) {
        const from = (layer * height + row) * stride * channels;
        const to = (((z + layer) * down + y + row) * across + x) * channels;
        record.texels.set(data.subarray(from, from + length * channels), to);
      }
    }
  }

  watch(["texImage2D", "texImage3D", "texStorage2D", "texStorage3D"], (values, name) => {
    const record = texture(values[0]), isImage = name.startsWith("texImage");
    if (!record || (isImage && (values[1] > 0 || values.length < 9))) return;
    const dimensions = name.endsWith("3D") ? 3 : 2;
    record.size = [...values.slice(3, 3 + dimensions), 1].slice(0, 3);
    record.texels = undefined;
    record.storage = [name, ...(isImage ? [...values.slice(0, 6 + dimensions), null] : values)];
    if (isImage) write(record, [0, 0, 0], record.size, ...values.slice(4 + dimensions, 7 + dimensions));
  });
  watch(["texSubImage2D"], ([target, level, x, y, width, height, format, type, data]) =>
    level || write(texture(target), [x, y, 0], [width, height, 1], format, type, data));
  watch(["texSubImage3D"], ([target, level, x, y, z, width, height, depth, format, type, data]) =>
    level || write(texture(target), [x, y, z], [width, height, depth], format, type, data));
  watch(["texParameteri", "texParameterf", "generateMipmap"], (values, name) =>
    keep(texture(values[0])?.calls, values[1], [name, ...values]));
  // An atlas grows by copying itself to a larger texture.
  watch(["blitFramebuffer"], ([left, bottom, width, height]) => {
    const [from, to] = [gl.READ_FRAMEBUFFER, gl.DRAW_FRAMEBUFFER].map((target) =>
      records.get(at(target)?.colour));
    if (from?.texels && !left && !bottom) {
      write(to, [0, 0, 0], [width, height, 1], ...from.format, from.texels, from.size[0]);
    }
  });

  // Framebuffers, samplers and vertex arrays.

  watch(["framebufferTexture2D", "framebufferRenderbuffer"], ([target, slot, ...values], name) => {
    keep(at(target)?.calls, slot, ["bindFramebuffer", gl.FRAMEBUFFER, bound.get(target)],
      [name, gl.FRAMEBUFFER, slot, ...values]);
    if (slot === gl.COLOR_ATTACHMENT0 && at(target)) at(target).colour = values[1];
  });
  watch(["renderbufferStorage", "renderbufferStorageMultisample"], (values, name) =>
    keep(at(gl.RENDERBUFFER)?.calls, name, [name, ...values]));
  watch(["samplerParameteri", "samplerParameterf"], (values, name) =>
    keep(records.get(values[0])?.calls, values[1], [name, ...values]));
  watch(["vertexAttribDivisor", "enableVertexAttribArray", "disableVertexAttribArray"], (values, name) =>
    keep(at("vertices")?.calls, name + values[0], [name, ...values]));
  watch(["vertexAttribPointer", "vertexAttribIPointer"], (values, name) =>
    keep(at("vertices")?.calls, name + values[0],
      ["bindBuffer", gl.ARRAY_BUFFER, bound.get(gl.ARRAY_BUFFER)], [name, ...values]));

  // Programs. Their shaders are deleted once they are linked, so each keeps the sources.

  watch(["shaderSource", "compileShader"], (values, name) =>
    keep(records.get(values[0])?.calls, name, [name, ...values]));
  watch(["attachShader"], ([program, shader]) =>
    (records.get(program).shaders ??= new Map()).set(shader, records.get(shader)));
  watch(["getAttribLocation"], ([program, name], _, place) =>
    place >= 0 && (records.get(program).attributes ??= new Map()).set(name, place));
  watch(["transformFeedbackVaryings"], ([program, names, mode], name) =>
    (records.get(program).varyings = [name, program, [...names], mode]));
  watch(["getUniformLocation"], ([program, name], _, place) => {
    if (!place) return;
    locations.set(place, records.get(program));
    (records.get(program).uniforms ??= new Map()).set(place, name);
  });
  watch(["uniformBlockBinding"], (values, name) =>
    keep(records.get(values[0])?.calls, values[1], [name, ...values]));
  for (const name of Object.keys(raw).filter((name) => /^uniform(\d|Matrix)/.test(name))) {
    const set = gl[name];
    gl[name] = (place, ...given) => {
      // A list of Python's lasts only as long as this call.
      const values = given.map((each) => (typeof each === "object" ? Array.from(each.toJs?.() ?? each) : each));
      set(place, ...values);
      keep(locations.get(place)?.calls, place, [name, place, ...values]);
    };
  }

  function link(handle, { shaders, attributes, varyings, uniforms }) {
    for (const [shader, record] of shaders ?? []) {
      remake(shader, record);
      run(["attachShader", handle, shader]);
    }
    for (const [name, place] of attributes ?? []) run(["bindAttribLocation", handle, place, name]);
    if (varyings) run(varyings);
    run(["linkProgram", handle]);
    run(["useProgram", handle]);
    for (const [place, name] of uniforms ?? []) {
      successors.set(place, run(["getUniformLocation", handle, name]));
    }
  }

  // A call that names an object which has since been deleted would be refused.
  const isLive = (call) =>
    call.every((value) => !(value instanceof Object) || Array.isArray(value) || successors.has(value));

  function remake(handle, record) {
    hasSuccessors = true;
    successors.set(handle, run(record.make));
    if (record.bind) run(record.bind);
    if (record.bytes) raw.bufferData(record.bind[1], record.bytes, record.usage);
    if (record.storage) run(record.storage);
    if (record.texels) {
      const [target, [width, height, depth]] = [record.bind[1], record.size];
      const data = [...record.format, record.texels];
      if (target === gl.TEXTURE_2D) raw.texSubImage2D(target, 0, 0, 0, width, height, ...data);
      else raw.texSubImage3D(target, 0, 0, 0, 0, width, height, depth, ...data);
    }
    if (record.kind === "Program") link(handle, record);
    for (const calls of record.calls.values()) if (calls.every(isLive)) calls.forEach(run);
  }

  gl.rebuild = () => {
    for (const name of extensions) raw.getExtension(name);
    raw.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    for (const kind of KINDS) {
      for (const [handle, record] of records) if (record.kind === kind) remake(handle, record);
    }
    raw.bindFramebuffer(gl.FRAMEBUFFER, null);
    raw.bindVertexArray(null);
    for (const calls of state.values()) if (calls.every(isLive)) calls.forEach(run);
    raw.activeTexture(unit);
  };
}
