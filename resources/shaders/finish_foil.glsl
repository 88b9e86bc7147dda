// Steel turned on a lathe: fine rings, and spokes of light that swing round as the card leans.

// A sine-like wave from 0 to 1 with a period of 1, far cheaper than sin in software.
float wave(float x) { x = abs(fract(x) * 2.0 - 1.0); return x * x * (3.0 - 2.0 * x); }
float bump(float x) { x = max(1.0 - x * x, 0.0); return x * x; }
vec3 screen(vec3 under, vec3 light) { return under + clamp(light, 0.0, 1.0) * (1.0 - under); }

vec3 finish(Surface s) {
    vec3 ink = s.color;
    vec2 p = (2.0 * s.uv - 1.0) * vec2(1.0, s.aspect);
    // Patterns too fine for the screen fade out instead of shimmering.
    float detail = smoothstep(28.0, 88.0, s.pixels);
    vec2 from = p + vec2(0.22, 0.16) * s.lean;
    float radius = length(from);
    vec2 spoke = from / max(radius, 1e-3);
    vec2 lamp = normalize(vec2(-0.8, 1.0) + s.lean * vec2(1.1, 0.5) + 1e-3);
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
    metal = mix(metal, vec3(0.85 + 0.4 * light), min(1.2 * colourful, 0.7));
    return mix(ink, screen(ink * metal, glint), s.mask);
}
