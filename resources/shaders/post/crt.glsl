vec4 post(vec2 uv) {
    vec2 p = 2.0 * uv - 1.0;
    p *= 1.0 + strength * curve * p.yx * p.yx;
    vec2 at = 0.5 * p + 0.5;

    // The red gun drifts out of true toward the edges.
    vec3 color = texture(scene, at).rgb;
    color.r = texture(scene, at + strength * 1.3 * pixel_ratio * p / resolution).r;

    // Lines are straight and a whole number of pixels apart, or they would beat with the screen's.
    float period = max(floor(spacing * pixel_ratio + 0.5), 2.0);
    float gap = abs(2.0 * fract((uv.y * resolution.y - 0.5) / period) - 1.0);
    float lines = 1.07 - 0.26 * gap * gap * (1.0 - 0.45 * color.g);
    float glass = 1.0 - 0.1 * dot(p * p, p * p);
    vec2 inside = clamp((1.0 - abs(p)) * 0.5 * resolution + 0.5, 0.0, 1.0);
    return vec4(color * mix(1.0, lines * glass, strength) * inside.x * inside.y, 1.0);
}
