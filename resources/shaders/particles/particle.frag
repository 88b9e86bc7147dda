uniform float cover;  // how much a particle hides what is behind it: 0 adds, and 1 paints over
uniform sampler2D picture;

in vec3 v_place;
flat in vec4 v_color;
flat in vec3 v_shape;

out vec4 out_color;

// A hot body seen from a distance of 0 to 1: a white core in its own colour, in a faint halo.
vec4 glowing(float away) {
    float halo = max(1.0 - away, 0.0);
    float body = 1.0 - smoothstep(0.12, 0.36, away);
    float core = (1.0 - smoothstep(0.0, 0.22, away)) * (1.0 - 0.8 * v_shape.z);
    float light = min(body + 0.6 * halo * halo, 1.0);
    return vec4(mix(v_color.rgb, vec3(1.0), 0.8 * core) * light, light);
}

// Smooth lumps from -1 to 1, from waves that bend one another.
float billows(vec2 p) {
    p += 0.35 * sin(1.3 * p.yx + 1.7);
    float broad = sin(p.x) * sin(p.y);
    p = mat2(1.6, 1.2, -1.2, 1.6) * p;
    p += 0.3 * sin(p.yx);
    return 0.6 * broad + 0.4 * sin(p.x) * sin(p.y);
}

void main() {
    vec2 place = v_place.xy;
#if SHAPE == GLOW
    vec4 color = glowing(length(place));
#elif SHAPE == STREAK
    float behind = clamp(-place.y, 0.0, v_shape.x), back = behind / (v_shape.x + 1.0);
    vec4 color = glowing(length(place + vec2(0.0, behind)) / (1.0 - 0.6 * back));
    color *= 1.0 - back * back;
#elif SHAPE == STAR
    vec2 arms = sqrt(abs(place));
    float rays = arms.x + arms.y;
    vec4 color = glowing(min(0.36 * rays * rays, 1.0)) * (1.0 - smoothstep(0.3, 1.0, length(place)));
#elif SHAPE == PUFF
    float lumps = billows(4.2 * place + 40.0 * v_shape.y + 1.5 * v_shape.z);
    float inside = max(1.0 - dot(place, place), 0.0);
    float density = smoothstep(0.0, 1.15 + 0.3 * v_shape.z, inside * (0.85 + 0.4 * lumps));
    vec4 color = vec4(v_color.rgb * (0.84 + 0.07 * lumps + 0.2 * v_place.z), 1.0) * density;
#elif SHAPE == PAPER
    vec2 edge = clamp((1.0 - abs(place)) / fwidth(place), 0.0, 1.0);
    vec4 color = vec4(v_color.rgb, 1.0) * edge.x * edge.y;
#else
    vec4 color = texture(picture, vec2(0.5, -0.5) * place + 0.5) * vec4(v_color.rgb, 1.0);
#endif
    out_color = vec4(color.rgb, color.a * cover) * v_color.a;
}
