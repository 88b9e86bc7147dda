#version 330
// One quad a card, just large enough for the card, its shadow and its halo. The quad is flat:
// the fragment shader undoes the perspective, so one fragment can shade all three.

#define TILT 0
#define TIER 0
#define DEPTH 0
#define BATCH 1
#define LEVELS 1

uniform WindowBlock { mat4 projection; mat4 view; } window;

uniform sampler2DArray columns;  // a layer for each group of four properties, a texel a row
uniform isampler2D order;        // rows, bottom card first
uniform sampler2D places;        // where each level of each picture lies in the atlas
uniform ivec2 span;              // the part of `order` to draw: first, and one past the last
uniform vec4 card;               // half width, half height, corner radius, pixels per unit
uniform vec3 atlas;              // 1 / page size, and the width of the smallest level
uniform vec2 sway;               // seconds since the phases were packed, and 1 while sway is on

out vec3 v_card;                 // the card's own coordinates, -1 to 1, homogeneous
out vec2 v_shadow;               // from the shadow's centre, in widths of its blur
flat out vec4 v_edge;            // half size in pixels, corner radius in pixels, atlas page
flat out vec4 v_place;           // the picture's centre and half size in the atlas
flat out vec4 v_colour;          // tint, brightness and lighting; opacity
flat out vec4 v_shade;           // the shadow's half size and darkness; the light's gradient
#if DEPTH
out vec3 v_below;                // v_card, v_shadow, v_edge and v_shade of the card beneath
out vec2 v_below_shadow;
flat out vec4 v_below_edge;      // and how sure it is that this card is the one beneath
flat out vec4 v_below_shade;     // and the share of its own shadow that this card casts beside it
#endif
#if TILT
flat out vec4 v_sheen;           // position, strength; how far the card is turned from the eye
#endif
#if TIER >= 1
out vec3 v_aura;                 // like v_card, but sane when the card is edge on
flat out vec2 v_aura_size;       // half size in pixels
flat out vec4 v_glow;            // colour, strength
flat out vec4 v_ring;            // colour, opacity
flat out vec4 v_halo;            // pixels a unit, outline, ring scale; overlay's page, or -1
#endif
#if TIER >= 2
flat out vec4 v_overlay_place;
#endif
#if TIER >= 3
flat out vec4 v_finish;          // which finish, dissolve, seed, height over width
#endif

const int MOTION = 0, SHAPE = 1, COLOUR = 2, PICTURES = 3, LEAN = 4, PHASE = 5, SWAY = 6,
          HALO = 7, GLOW = 8, RING = 9;

const float EYE = 2.9;                    // the eye's distance, in card lengths
const vec2 AWAY = vec2(0.42, -0.91);      // the way shadows fall on the canvas

ivec2 texel(int index) { return ivec2(index & 1023, index >> 10); }
ivec2 row_at(int index) { return texel(texelFetch(order, texel(index), 0).r); }
vec4 read(ivec2 row, int group) { return texelFetch(columns, ivec3(row, group), 0); }

vec4 place_of(float picture, int level, out float page) {
    vec4 box = texelFetch(places, texel(int(picture) * LEVELS + level), 0);
    page = floor(box.x / 8192.0);
    box.x -= page * 8192.0;
    return box * atlas.xyxy;
}

// `yaw` presses the right edge away from the eye, then `pitch` the top. Each is (cos, sin).
vec3 turned(vec2 p, vec2 yaw, vec2 pitch) {
    float z = -p.x * yaw.y;
    return vec3(p.x * yaw.x, p.y * pitch.x + z * pitch.y, z * pitch.x - p.y * pitch.y);
}

// Where a card and its shadow lie. A point `p` is from its centre, turned with it.
struct Lie {
    vec4 motion, shape, lean;    // x, y, angle, flip; scale_x, scale_y, skew_y, lift; as LEAN
    vec2 scale, size, yaw, pitch, to_u, to_v, to_q, to_soft_v, high, spread, slack, fall, soft;
    vec3 edge;
    mat2 to_canvas;
    float unit, flip, calm, blur, dark;
    bool front;
};

// A turning card stands on its edge, which raises its middle.
float height_of(float lift, float flip) { return clamp(lift, 0.0, 4.0) + 0.4 * abs(sin(flip)); }

Lie lie_of(ivec2 row) {
    vec4 motion = read(row, MOTION), shape = read(row, SHAPE);
    float angle = motion.z;
    vec4 lean = vec4(0.0);                // lean_x, lean_y, sheen, dissolve
#if TILT
    lean = read(row, LEAN);
    lean.w = clamp(lean.w, 0.0, 1.0);
    vec4 phase = read(row, PHASE);        // weight, phase, rate, seed
    vec4 style = read(row, SWAY);         // ambient, factor, max_lean, roll
    float theta = phase.y + phase.z * sway.x, weight = phase.x * sway.y;
    vec2 circle = vec2(cos(theta), -sin(theta));
    float amount = weight * style.x * (0.5 + circle.x) * style.y;
    lean.xy += weight * style.z * clamp(style.x * circle, -1.0, 1.0);
    lean.z += amount;
    angle += amount * style.w;
#endif

    vec2 scale = max(abs(shape.xy), 1e-5);
    vec2 size = card.xy * scale;
    float unit = sqrt(size.x * size.y) / 82.8;  // 1 for a card of 140 by 196

    // Seen from behind, the card is the same shape turned half round, so nothing is mirrored.
    float flip = radians(180.0) * (1.0 - motion.w), about = flip + radians(lean.x);
    vec2 yaw = vec2(cos(about), sin(about));
    vec2 pitch = vec2(1.0, 0.0);
#if TILT
    pitch = vec2(cos(radians(lean.y)), sin(radians(lean.y)));
#endif
    bool front = yaw.x * pitch.x >= 0.0;
    yaw *= yaw.x < 0.0 ? -1.0 : 1.0;
    pitch *= pitch.x < 0.0 ? -1.0 : 1.0;
    // Edge on, a card still has its thickness.
    yaw.x = max(yaw.x, 0.01);
    pitch.x = max(pitch.x, 0.01);

    vec3 across = turned(vec2(size.x, -shape.z * size.x), yaw, pitch);
    vec3 along = turned(vec2(0.0, size.y), yaw, pitch);
    vec2 depth = -vec2(across.z, along.z) / (EYE * 2.0 * max(size.x, size.y));
    // `along` has no x, so the inverse of (across, along) is triangular.
    vec2 to_u = vec2(1.0 / across.x, 0.0);
    vec2 to_v = vec2(-across.y / across.x, 1.0) / along.y;
    vec2 to_q = depth.x * to_u + depth.y * to_v;
    vec2 reach = vec2(across.x, abs(across.y) + along.y);
    vec2 high = reach / max(1.0 - abs(depth.x) - abs(depth.y), 0.5);
    vec2 edge = card.w * vec2(across.x, inversesqrt(dot(to_v, to_v) + dot(to_q, to_q)));
    float radius = card.z * min(edge.x / card.x, edge.y / card.y);
    // Edge on, skew and perspective slope without limit. Shadows and halos don't follow.
    float calm = smoothstep(0.0, 0.3, yaw.x);
    vec2 to_soft_v = to_v * vec2(calm, 1.0);
    vec2 spread = vec2(across.x, inversesqrt(dot(to_soft_v, to_soft_v)));
    vec2 slack = vec2(1.0, (abs(to_soft_v.x) + 1.0 / spread.y) * along.y);

    float turn = radians(angle), c = cos(turn), s = sin(turn);
    mat2 to_canvas = mat2(c, -s, s, c);

    float height = height_of(shape.w, flip);
    float blur = max(unit * (4.2 + 11.0 * height), 0.5 / card.w);
    vec2 fall = (AWAY * unit * (2.6 + 24.0 * height)) * to_canvas;
    vec2 soft = reach + blur * slack;
    float dark = 0.46 / (1.0 + 0.3 * height) * min(1.0, 1.5 * min(spread.x, spread.y) / blur);
    return Lie(
        motion, shape, lean, scale, size, yaw, pitch, to_u, to_v, to_q, to_soft_v, high, spread,
        slack, fall, soft, vec3(edge, radius), to_canvas, unit, flip, calm, blur, dark, front
    );
}

vec3 on_card(Lie it, vec2 p) {
    return vec3(dot(it.to_u, p), dot(it.to_v, p), 1.0 - dot(it.to_q, p));
}

vec2 in_shadow(Lie it, vec2 p) {
    return vec2(dot(it.to_u, p - it.fall), dot(it.to_soft_v, p - it.fall)) * it.spread / it.blur;
}

#include shadows

void main() {
    int wanted = span.x + gl_InstanceID * BATCH + (gl_VertexID >> 2);
    int index = min(wanted, span.y - 1);
    ivec2 row = row_at(index);
    Lie me = lie_of(row);
    vec2 scale = me.scale, yaw = me.yaw, pitch = me.pitch, high = me.high;
    vec4 lean = me.lean, colour = read(row, COLOUR);
    vec4 pictures = read(row, PICTURES);  // face, back, overlay, finish
    float margin = 0.5 / card.w;

#if TIER >= 1
    vec4 halo = read(row, HALO);          // glow, outline, ring, ring_scale
    halo = vec4(clamp(halo.xyz, 0.0, 1.0), max(halo.w, 0.0));
    // A halo shrinks more slowly than its card, to stay readable.
    float halo_unit = me.unit * mix(1.0, pow(scale.x * scale.y, -0.25), 0.5);
    v_glow = vec4(clamp(read(row, GLOW).rgb / 255.0, 0.0, 1.0), halo.x);
    v_ring = vec4(clamp(read(row, RING).rgb / 255.0, 0.0, 1.0), halo.z * (1.0 - lean.w));
    v_halo = vec4(halo_unit * card.w, halo.y, halo.w, -1.0);
    margin += halo_unit * (halo.x > 0.0 ? 28.0 : halo.y + halo.z > 0.0 ? 10.0 : 0.0);
    high *= halo.z > 0.0 ? max(halo.w, 1.0) : 1.0;
#endif
    high += margin * me.slack;

    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    vec2 p = mix(min(-high, me.fall - me.soft), max(high, me.fall + me.soft), corner);
    vec2 point = me.motion.xy + me.to_canvas * p;
    v_card = on_card(me, p);
    v_shadow = in_shadow(me, p);
    float dark = me.dark * share_shadow(me, index, point);
#if TIER >= 1
    v_aura = vec3(v_card.x, dot(me.to_soft_v, p), 1.0 - me.calm * dot(me.to_q, p));
    v_aura_size = me.spread * card.w;
#endif

    // Levels are half an octave apart; this picks the one with 1.2 to 1.7 texels a pixel.
    // Lean is left out, so that a swaying card never hops between two.
    vec2 seen = scale * vec2(max(abs(cos(me.flip)), 0.2), 1.0);
    float wide = 2.0 * card.x * card.w * min(1.25 * min(seen.x, seen.y), max(seen.x, seen.y));
    int level = clamp(int(floor(2.0 * log2(1.45 * wide / atlas.z) + 0.5)), 0, LEVELS - 1);
    float page;
    v_place = place_of(me.front ? pictures.x : pictures.y, level, page);
    v_edge = vec4(me.edge, page);

    // Lit from the upper left, and exactly as painted when flat.
    vec3 normal = vec3(yaw.y, yaw.x * pitch.y, yaw.x * pitch.x);
    float lit = 1.0 - 0.26 * (1.0 - normal.z);
    lit -= 0.06 * max(dot(me.to_canvas * normal.xy, AWAY), 0.0);
    float opacity = clamp(colour.a, 0.0, 1.0) * min(1.0, 2.0 * card.w * min(me.size.x, me.size.y));
    v_colour = vec4(colour.rgb * lit, opacity);
    v_shade = vec4(me.spread / me.blur, dark, 0.13 * yaw.y * abs(yaw.y));

#if TILT
    v_sheen = vec4(
        2.6 * lean.z - 0.75 + 0.02 * (lean.x - lean.y),
        min(1.0, 0.1 * length(lean.xy) + 2.2 * abs(lean.z)),
        asin(clamp(vec2(yaw.y, pitch.y), -1.0, 1.0)) / radians(15.0) + vec2(1.6, 0.8) * lean.z
    );
#endif
#if TIER >= 2
    bool faced = me.front && pictures.x != pictures.y;
    v_overlay_place = place_of(pictures.z, level, page);
    v_halo.w = faced && pictures.z > 0.0 ? page : -1.0;
#endif
#if TIER >= 3
    v_finish = vec4(faced ? pictures.w : 0.0, lean.w, read(row, PHASE).w, card.y / card.x);
#endif

    bool drawn = wanted < span.y && opacity > 0.002;
    vec4 position = window.projection * (window.view * vec4(point, 0.0, 1.0));
    gl_Position = drawn ? position : vec4(2.0, 2.0, 0.0, 1.0);
}
