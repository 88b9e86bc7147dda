// Light and dark change places but hues stay, so hearts are still red; the ink glows on night.

const vec3 LUMA = vec3(0.299, 0.587, 0.114);

// A sine-like wave from 0 to 1 with a period of 1, far cheaper than sin in software.
float wave(float x) { x = abs(fract(x) * 2.0 - 1.0); return x * x * (3.0 - 2.0 * x); }
float bump(float x) { x = max(1.0 - x * x, 0.0); return x * x; }
vec3 screen(vec3 under, vec3 light) { return under + clamp(light, 0.0, 1.0) * (1.0 - under); }

vec3 finish(Surface s) {
    vec3 ink = s.color;
    vec2 p = (2.0 * s.uv - 1.0) * vec2(1.0, s.aspect);
    float rim = clamp(1.0 - s.edge / (0.1 * s.pixels), 0.0, 1.0);
    float luma = dot(ink, LUMA), high = max(ink.r, max(ink.g, ink.b));
    // Colours turn neon, not pastel: the more saturated the ink, the less it is lightened.
    float vivid = (high - min(ink.r, min(ink.g, ink.b))) / (high + 0.12);
    vec3 chroma = (ink - luma) * mix(0.5, 0.95 / (high + 0.15), smoothstep(0.1, 0.5, vivid));
    vec3 flipped = clamp((1.0 - luma) * (1.0 - luma) * (1.2 - 0.6 * vivid) + chroma, 0.0, 1.0);
    float sweep = dot(p, vec2(0.42, -0.36)) + dot(s.lean, vec2(0.8, -0.55));
    vec3 aurora = mix(vec3(0.50, 0.16, 0.78), vec3(0.05, 0.52, 0.66), wave(0.55 * sweep + 0.2));
    float streak = bump(1.5 * (sweep + 0.15)) + 0.55 * bump(7.0 * (sweep - 0.72));
    vec3 night = vec3(0.035, 0.03, 0.10) + aurora * (0.10 + 0.30 * streak + 0.9 * rim * rim * rim);
    vec3 colour = screen(flipped * mix(vec3(0.84, 0.97, 1.0), vec3(1.0), high), night);
    return mix(ink, colour, s.mask);
}
