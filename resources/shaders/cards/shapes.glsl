// How far a point is outside a card's outline. `at` is homogeneous, with the edges at -1 and 1.

// Pixels outside a rounded rectangle, given the pixels outside each pair of its sides.
float rounded(vec2 outside, float radius) {
    vec2 d = outside + radius;
    return length(max(d, 0.0)) + min(max(d.x, d.y), 0.0) - radius;
}

#if OVAL
int shape() { return (v_ids.y >> SHAPE_SHIFT) & 3; }

float outside_oval(vec3 at, vec2 half_size) {
    vec2 p = abs(at.xy) + 1e-5;
    return (length(p) - at.z) * length(p) / length(p / half_size);
}
#endif

#if ALPHA
// As distance_field.py paints it: the span, and the ranges of the fine and coarse channels.
const float FIELD_SPAN = 1.5, FINE_RANGE = 0.0625, COARSE_RANGE = 1.0;

vec4 field_at(vec2 at) {
    vec4 place = place_of(abs(v_ids.w), LEVELS - 1);
    place.z *= v_ids.w < 0 ? -1.0 : 1.0;
    return texture(pictures, place.xy + place.zw * clamp(at / FIELD_SPAN, -1.0, 1.0));
}

float outside_cut_out(vec3 at, vec2 half_size) {
    vec2 p = at.xy / max(at.z, 1e-3), held = clamp(p, -FIELD_SPAN, FIELD_SPAN);
    vec2 field = 2.0 * field_at(p).rg - 1.0;
    float far = smoothstep(0.6, 0.9, abs(field.r));
    float sizes = mix(field.r * FINE_RANGE, field.g * abs(field.g) * COARSE_RANGE, far);
    float pixels = 2.0 * sizes * sqrt(half_size.x * half_size.y);
    return at.z * (pixels + length((p - held) * half_size));
}
#endif

// Pixels outside the paper. A cut-out's paper is its whole picture, which has its own alpha.
float outside_paper(vec3 at, vec2 half_size, float radius) {
    vec2 outside = (abs(at.xy) - at.z) * half_size;
#if OVAL
    float box = rounded(outside, shape() == 0 ? radius : 0.0);
    return shape() == OVAL_SHAPE ? max(box, outside_oval(at, half_size)) : box;
#else
    return rounded(outside, radius);
#endif
}

// Pixels outside the outline that shadows and halos follow.
float outside_outline(vec3 at, vec2 half_size, float radius) {
    float gap = outside_paper(at, half_size, radius);
#if ALPHA
    float cut_out = outside_cut_out(at, half_size);
    gap = shape() == ALPHA_SHAPE ? max(gap, cut_out) : gap;
#endif
    return gap;
}

// `shade` is the shadow's half size, in widths of its blur as `at` is, and its darkness.
float shadow(vec2 at, vec3 shade) {
    vec2 inside = clamp(0.5 + 0.5 * (shade.xy - abs(at)), 0.0, 1.0);
#if OVAL
    float gap = outside_oval(vec3(at / shade.xy, 1.0), shade.xy);
    if (shape() == OVAL_SHAPE) inside = vec2(clamp(0.5 - 0.5 * gap, 0.0, 1.0), 1.0);
#endif
    inside *= inside * (3.0 - 2.0 * inside);
    return inside.x * inside.y * shade.z;
}

#if ALPHA
// Near the table a shadow follows the outline. Higher up it is the picture's blurred alpha, as
// the distance alone would leave a ridge down every limb.
float cut_out_shadow(vec2 at, vec3 shade) {
    vec3 on_shadow = vec3(at / shade.xy, 1.0);
    float near = 1.0 - smoothstep(-1.0, 1.0, outside_outline(on_shadow, shade.xy, 0.0));
    float far = min(field_at(on_shadow.xy).b, 4.0 * shadow(at, vec3(shade.xy, 1.0)));
    return shade.z * mix(near, far, smoothstep(0.03, 0.08, 0.5 * inversesqrt(shade.x * shade.y)));
}
#endif
