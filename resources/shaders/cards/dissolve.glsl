// The dissolve: the card burns away. `finish` is v_finish, and `pixels` the half width on screen.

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
