// Oil on water: broad, flowing colour that dyes the ink as well as the paper.

const vec3 LUMA = vec3(0.299, 0.587, 0.114);

// A sine-like wave from 0 to 1 with a period of 1, far cheaper than sin in software.
float wave(float x) { x = abs(fract(x) * 2.0 - 1.0); return x * x * (3.0 - 2.0 * x); }
vec3 wave(vec3 x) { x = abs(fract(x) * 2.0 - 1.0); return x * x * (3.0 - 2.0 * x); }
float bump(float x) { x = max(1.0 - x * x, 0.0); return x * x; }
vec3 screen(vec3 under, vec3 light) { return under + clamp(light, 0.0, 1.0) * (1.0 - under); }

vec3 finish(Surface s) {
    vec3 ink = s.color;
    vec2 p = (2.0 * s.uv - 1.0) * vec2(1.0, s.aspect);
    vec2 flow = p + 0.5 * s.lean;
    vec2 swirl = vec2(0.31, 0.37) * flow.yx + vec2(1.0, -1.0) * (s.seed + 0.2 * s.lean);
    flow += 0.55 * vec2(wave(swirl.x), wave(swirl.y));
    float phase = dot(flow, vec2(0.27, -0.25)) + 0.16 * wave(0.33 * (flow.x + flow.y));
    phase += 0.3 * s.lean.x + s.seed;
    float luma = dot(ink, LUMA);
    // The wheel with its green held back, which would otherwise outshine the rest.
    vec3 wheel = wave(phase - vec3(0.0, 0.31, 0.66));
    vec3 paper = vec3(0.40, 0.50, 0.46) + vec3(0.74, 0.46, 0.66) * wheel;
    paper += 0.13 * bump(7.0 * (fract(phase * 2.0) - 0.5));
    // The ink's hue swings either way, but not so far that a red suit stops being warm.
    vec3 chroma = ink - luma;
    chroma = 1.3 * chroma + (wave(phase + 0.15) - 0.6) * 0.75 * (chroma.brg - chroma.gbr);
    vec3 dyed = screen(clamp(luma + chroma, 0.0, 1.0) * (0.6 + 0.4 * paper), 0.2 * wheel);
    vec3 colour = mix(dyed, ink * paper, smoothstep(0.35, 0.85, luma));
    return mix(ink, colour, s.mask);
}
