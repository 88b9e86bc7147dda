// A lattice of little prisms, each cut its own way, with a band of spectrum sweeping over them.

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

vec3 finish(Surface s) {
    vec3 ink = s.color;
    vec2 p = (2.0 * s.uv - 1.0) * vec2(1.0, s.aspect);
    // Patterns too fine for the screen fade out instead of shimmering.
    float detail = smoothstep(28.0, 88.0, s.pixels);
    vec2 grid = vec2(p.x * 3.5 + p.y * 2.02, p.y * 4.04) + 40.0;
    vec2 cell = floor(grid), t = grid - cell;
    float side = step(t.x, t.y);
    vec4 luck = chance(cell.x + vec4(0, 17, 31, 5) + 53.0 * side, cell.y + vec4(0, 7, 3, 29));
    vec3 walls = abs(vec3(min(t, 1.0 - t), t.x - t.y));
    float seam = clamp(1.1 - min(walls.x, min(walls.y, walls.z)) * s.pixels / 8.08, 0.0, 1.0);
    float sweep = dot(p, vec2(0.30, -0.24)) + dot(s.lean, vec2(0.62, -0.45));
    vec3 hue = rainbow(sweep + 0.2 * luck.x * detail);
    float flash = bump(4.0 * (fract(luck.y + dot(s.lean, luck.zw - 0.3) * 0.8) - 0.5)) * detail;
    float band = 0.55 + 0.45 * wave(1.3 * sweep + 0.2);
    vec3 film = mix(vec3(1.0), 0.42 + 0.66 * hue, band * (0.95 - 0.5 * flash));
    vec3 light = hue * (0.10 * band + 0.24 * flash);
    light += seam * detail * (0.08 + 0.42 * hue) * band * band;
    // Paper takes the whole film, and ink little of it, or pictures would turn to mud.
    float paper = min(ink.r, min(ink.g, ink.b));
    vec3 colour = screen(ink * mix(vec3(1.05), film, 0.3 + 0.7 * paper), light);
    return mix(ink, colour, s.mask);
}
