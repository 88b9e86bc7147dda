// The peel. The paper leaves the table along a straight line, rolls round a cylinder, and comes
// back over the card, still rising. Points are in pixels from the card's centre.

const float PI = 3.14159265;
const float RISE = 0.42;  // the slope of the lifted paper

struct Peel {
    vec2 half_size;
    vec2 toward;   // the corner or edge that is lifted
    float axis;    // where the paper leaves the table, along `toward`
    float radius;
    float start;   // 0 for a flat card, and 1 once the peel has got going
};

Peel peel_of(int row) {
    Peel it;
    float amount = clamp(get_peel(row), 0.0, 1.0), angle = radians(get_peel_angle(row));
    it.half_size = v_edge.y * vec2(1.0 / v_finish.w, 1.0);
    it.toward = vec2(sin(angle), cos(angle));
    // The farthest point of the outline, so that even a small peel lifts something.
    float extent = dot(abs(it.toward), it.half_size - v_edge.z) + v_edge.z;
    if (shape() == OVAL_SHAPE) extent = length(it.toward * it.half_size);
    float widest = 0.24 * min(it.half_size.x, it.half_size.y);
    // At 1, the lifted edge has come all the way across.
    float travel = amount * (extent + 0.5 * PI * widest);
    it.radius = max(widest * travel / (travel + 3.2 * widest), 1e-3);
    it.axis = extent - travel;
    it.start = smoothstep(0.0, 0.08, amount);
    return it;
}

// Pixels past the line where the paper leaves the table.
float past_axis(Peel it, vec2 p) { return dot(p, it.toward) - it.axis; }

// The sine of the paper's slope over `p`: 0 at the axis, and 1 at the outside of the roll.
float roll_at(Peel it, vec2 p) { return clamp(past_axis(it, p) / it.radius, 0.0, 1.0); }

// The point of the flat card that is seen at `p`, on the upper or the lower layer; and its height.
vec3 unrolled(Peel it, vec2 p, bool upper) {
    float roll = roll_at(it, p), level = min(past_axis(it, p), 0.0);
    float angle = upper ? PI - asin(roll) : asin(roll);
    float arc = it.radius * angle + (upper ? -level * sqrt(1.0 + RISE * RISE) : level);
    float height = it.radius * (1.0 - cos(angle)) - (upper ? RISE * level : 0.0);
    // What is nearer the eye looks wider.
    vec2 aside = p - it.toward * dot(p, it.toward);
    aside *= 1.0 - height / (7.0 * max(it.half_size.x, it.half_size.y));
    return vec3(aside + it.toward * (it.axis + arc), height);
}

// How dark the lifted paper's shadow is at `p`. `away` is the way that shadows fall.
float peel_shadow(Peel it, vec2 p, vec2 away) {
    float height = min(unrolled(it, p, true).z + it.radius, 0.6 * it.half_size.y);
    // Some of it always falls ahead of the lifted edge, whichever corner that is.
    vec2 from = p - 0.13 * height * (away - 1.3 * it.toward * (1.0 - roll_at(it, p)));
    vec3 at = vec3(unrolled(it, from, true).xy / it.half_size, 1.0);
    float gap = max(outside_outline(at, it.half_size, v_edge.z), past_axis(it, from) - it.radius);
    float blur = 0.36 * height + 0.5;
    return 0.6 * it.start * (1.0 - smoothstep(-blur, blur, gap));
}

// The lifted paper darkens as it rolls away from the eye, and shines along the top of the bend.
vec4 light_flap(vec4 ink, Peel it, vec2 p) {
    float across = past_axis(it, p) / it.radius, roll = roll_at(it, p);
    float slope = 1.0 - sqrt(1.0 - roll * roll);
    float light = 0.97 - 0.11 * bump(min(abs(across + 1.1) / 2.2, 1.0)) - 0.52 * slope;
    float shine = bump((across - 0.12) * 1.5);
    return vec4(mix(ink.rgb * min(light + 0.09 * shine, 1.0), vec3(ink.a), 0.3 * shine), ink.a);
}
