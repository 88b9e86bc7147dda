// Finishes and the dissolve. Nothing here runs on a clock: all of it answers to `view`, how far
// the card is turned from the eye (1 is a full lean), as real foil does.
// `p` is the place on the card, in half widths from its centre. `ink` is straight colour.

const vec3 LUMA = vec3(0.299, 0.587, 0.114);

// A sine-like wave from 0 to 1 with a period of 1, far cheaper than sin in software.
float wave(float x) { x = abs(fract(x) * 2.0 - 1.0); return x * x * (3.0 - 2.0 * x); }
vec3 wave(vec3 x) { x = abs(fract(x) * 2.0 - 1.0); return x * x * (3.0 - 2.0 * x); }
vec3 rainbow(float hue) { return wave(hue - vec3(0.0, 1.0, 2.0) / 3.0); }
float bump(float x) { x = max(1.0 - x * x, 0.0); return x * x; }
vec3 screen(vec3 under, vec3 light) { return under + clamp(light, 0.0, 1.0) * (1.0 - under); }

vec4 chance(vec4 x, vec4 y) {
    vec4 h = fract(x * 0.3719 + y * 0.6173 + 0.137) * 23.0;
    h += fract(x * y * 0.0713 + y * 0.291) * 7.0;
    return fract(h * (h + 1.71));
}

float clouds(vec2 p) {
    vec2 cell = floor(p), t = p - cell;
    vec4 corners = chance(cell.x + vec4(0, 1, 0, 1), cell.y + vec4(0, 0, 1, 1));
    t *= t * (3.0 - 2.0 * t);
    vec2 rows = mix(corners.xz, corners.yw, t.x);
    return mix(rows.x, rows.y, t.y);
}

// Steel turned on a lathe: fine rings, and spokes of light that swing round as the card leans.
vec3 foil(vec3 ink, vec2 p, vec2 view, float detail) {
    vec2 from = p + vec2(0.22, 0.16) * view;
    float radius = length(from);
    vec2 spoke = from / max(radius, 1e-3);
    vec2 lamp = normalize(vec2(-0.8, 1.0) + view * vec2(1.1, 0.5) + 1e-3);
    float along = dot(spoke, lamp), aside = spoke.x * lamp.y - spoke.y * lamp.x;
    float rings = (1.2 * wave(length(p) * 14.0) + 0.6 * wave(length(p) * 5.3) - 0.9) * detail;
    float hub = smoothstep(0.0, 0.45, radius);
    float beam = (bump(aside * 1.35) * 0.6 + bump(aside * 4.5) * 0.5) * hub;
    float cross_beam = bump(along * 2.6) * hub;
    float light = beam * (1.0 + 0.2 * rings) + 0.42 * cross_beam * (1.0 + 0.5 * rings);
    light += 0.55 * (1.0 - hub) + 0.05 * rings;
    vec3 metal = mix(vec3(0.50, 0.61, 0.85), vec3(0.75, 0.90, 1.0), smoothstep(-0.1, 0.55, light));
    metal = mix(metal, vec3(1.06), smoothstep(0.45, 1.1, light));
    // Coloured ink is laid on thick, and hides more of the metal than paper does.
    float colourful = max(ink.r, max(ink.g, ink.b)) - min(ink.r, min(ink.g, ink.b));
    vec3 glint = vec3(0.01, 0.03, 0.09) + vec3(0.19, 0.35, 0.60) * light * abs(light);
    return screen(ink * mix(metal, vec3(0.85 + 0.4 * light), min(1.2 * colourful, 0.7)), glint);
}

// A lattice of little prisms, each cut its own way, with a band of spectrum sweeping over them.
vec3 holographic(vec3 ink, vec2 p, vec2 view, float detail, float pixels) {
    vec2 grid = vec2(p.x * 3.5 + p.y * 2.02, p.y * 4.04) + 40.0;
    vec2 cell = floor(grid), t = grid - cell;
    float side = step(t.x, t.y);
    vec4 luck = chance(cell.x + vec4(0, 17, 31, 5) + 53.0 * side, cell.y + vec4(0, 7, 3, 29));
    vec3 walls = abs(vec3(min(t, 1.0 - t), t.x - t.y));
    float seam = clamp(1.1 - min(walls.x, min(walls.y, walls.z)) * pixels / 4.04, 0.0, 1.0);
    float sweep = dot(p, vec2(0.30, -0.24)) + dot(view, vec2(0.62, -0.45));
    vec3 hue = rainbow(sweep + 0.2 * luck.x * detail);
    float flash = bump(4.0 * (fract(luck.y + dot(view, luck.zw - 0.3) * 0.8) - 0.5)) * detail;
    float band = 0.55 + 0.45 * wave(1.3 * sweep + 0.2);
    vec3 film = mix(vec3(1.0), 0.42 + 0.66 * hue, band * (0.95 - 0.5 * flash));
    vec3 light = hue * (0.10 * band + 0.24 * flash);
    light += seam * detail * (0.08 + 0.42 * hue) * band * band;
    // Paper takes the whole film, and ink little of it, or pictures would turn to mud.
    float paper = min(ink.r, min(ink.g, ink.b));
    return screen(ink * mix(vec3(1.05), film, 0.3 + 0.7 * paper), light);
}

// Oil on water: broad, flowing colour that dyes the ink as well as the paper.
vec3 polychrome(vec3 ink, vec2 p, vec2 view, float seed) {
    vec2 flow = p + 0.5 * view;
    vec2 swirl = vec2(0.31, 0.37) * flow.yx + vec2(1.0, -1.0) * (seed + 0.2 * view);
    flow += 0.55 * vec2(wave(swirl.x), wave(swirl.y));
    float phase = dot(flow, vec2(0.27, -0.25)) + 0.16 * wave(0.33 * (flow.x + flow.y));
    phase += 0.3 * view.x + seed;
    float luma = dot(ink, LUMA);
    // The wheel with its green held back, which would otherwise outshine the rest.
    vec3 wheel = wave(phase - vec3(0.0, 0.31, 0.66));
    vec3 paper = vec3(0.40, 0.50, 0.46) + vec3(0.74, 0.46, 0.66) * wheel;
    paper += 0.13 * bump(7.0 * (fract(phase * 2.0) - 0.5));
    // The ink's hue swings either way, but not so far that a red suit stops being warm.
    vec3 chroma = ink - luma;
    chroma = 1.3 * chroma + (wave(phase + 0.15) - 0.6) * 0.75 * (chroma.brg - chroma.gbr);
    vec3 dyed = screen(clamp(luma + chroma, 0.0, 1.0) * (0.6 + 0.4 * paper), 0.2 * wheel);
    return mix(dyed, ink * paper, smoothstep(0.35, 0.85, luma));
}

// Light and dark change places but hues stay, so hearts are still red; the ink glows on night.
vec3 negative(vec3 ink, vec2 p, vec2 view, float rim) {
    float luma = dot(ink, LUMA), high = max(ink.r, max(ink.g, ink.b));
    // Colours turn neon, not pastel: the more saturated the ink, the less it is lightened.
    float vivid = (high - min(ink.r, min(ink.g, ink.b))) / (high + 0.12);
    vec3 chroma = (ink - luma) * mix(0.5, 0.95 / (high + 0.15), smoothstep(0.1, 0.5, vivid));
    vec3 flipped = clamp((1.0 - luma) * (1.0 - luma) * (1.2 - 0.6 * vivid) + chroma, 0.0, 1.0);
    float sweep = dot(p, vec2(0.42, -0.36)) + dot(view, vec2(0.8, -0.55));
    vec3 aurora = mix(vec3(0.50, 0.16, 0.78), vec3(0.05, 0.52, 0.66), wave(0.55 * sweep + 0.2));
    float streak = bump(1.5 * (sweep + 0.15)) + 0.55 * bump(7.0 * (sweep - 0.72));
    vec3 night = vec3(0.035, 0.03, 0.10) + aurora * (0.10 + 0.30 * streak + 0.9 * rim * rim * rim);
    return screen(flipped * mix(vec3(0.84, 0.97, 1.0), vec3(1.0), high), night);
}

// `finish` is (which, dissolve, seed, height over width); `pixels` is the half width on screen.
vec3 finished(vec3 ink, vec2 at, vec2 view, vec4 finish, float pixels, float gap) {
    vec2 p = at * vec2(1.0, finish.w);
    // Patterns too fine for the screen fade out instead of shimmering.
    float detail = smoothstep(14.0, 44.0, pixels);
    if (finish.x < 0.5) return ink;
    if (finish.x < 1.5) return foil(ink, p, view, detail);
    if (finish.x < 2.5) return holographic(ink, p, view, detail, pixels);
    if (finish.x < 3.5) return polychrome(ink, p, view, finish.z);
    return negative(ink, p, view, clamp(1.0 + gap / (0.2 * pixels), 0.0, 1.0));
}

// How much of the card is left to burn at a place: below 0 it has gone.
float fuel(vec2 at, vec4 finish) {
    vec2 p = at * vec2(1.0, finish.w) + 9.0 + 37.0 * finish.z;
    // Each octave is turned, to hide the lattice.
    float grain = 0.56 * clouds(mat2(1.3, 0.75, -0.75, 1.3) * p);
    grain += 0.3 * clouds(mat2(3.4, -1.6, 1.6, 3.4) * p);
    grain += 0.14 * clouds(mat2(6.0, 7.0, -7.0, 6.0) * p);
    // Fire takes the edges first, and climbs.
    float depth = 0.5 * grain + 0.3 * (1.0 - 0.5 * dot(at, at)) + 0.2 * (0.5 + 0.5 * at.y);
    float burnt = finish.y;
    // The ends are eased, so that whatever the noise, 0 is untouched and 1 leaves nothing.
    float ends = 0.35 * (bump(min(burnt * 12.0, 1.0)) - bump(min(12.0 - burnt * 12.0, 1.0)));
    return depth - mix(0.22, 0.78, burnt) + ends;
}

void burn(inout vec4 ink, inout vec4 under, vec2 at, vec4 finish, float pixels, float gap) {
    if (finish.y <= 0.0) return;
    float left = fuel(at, finish), cover = ink.a;
    float soft = 0.45 / max(pixels, 4.0);
    ink.rgb *= mix(vec3(0.62, 0.36, 0.16), vec3(1.0), smoothstep(0.05, 0.13, left));
    ink.rgb *= mix(0.1, 1.0, smoothstep(0.03, 0.075, left));
    float heat = 1.0 - smoothstep(0.0, 0.045, left);
    vec3 ember = clamp(vec3(2.2, 1.5, 1.6) * heat - vec3(0.0, 0.58, 1.1), 0.0, 1.0);
    ink.rgb = screen(ink.rgb / max(cover, 1e-4), ember) * cover;
    ink *= smoothstep(-soft, soft, left);
    // The shadow draws back from the holes, and the flame's light spills into them.
    under *= smoothstep(0.0, 0.1, left);
    float spill = clamp(1.0 + left / 0.05, 0.0, 1.0);
    spill *= spill * cover * smoothstep(0.0, 0.12, -gap / pixels);
    spill *= 1.0 - finish.y * finish.y * finish.y;
    under += vec4(1.0, 0.25, 0.02, 0.85) * 0.85 * spill * (1.0 - under.a);
}
