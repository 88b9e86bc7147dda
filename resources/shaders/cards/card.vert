// One quad a card, just large enough for the card, its shadow and its halo. The quad is flat:
// the fragment shader undoes the perspective, so one fragment can shade all three.

uniform WindowBlock { mat4 projection; mat4 view; } window;

uniform isampler2D order;  // rows, bottom card first
uniform ivec2 span;        // the part of `order` to draw: first, and one past the last

#define VARYING out
#include cards/varyings
#include card_pose
#include cards/atlas

int row_at(int index) { return texelFetch(order, texel(index), 0).r; }

// What a card and its shadow cover. A point `p` is from the card's centre, turned with it.
struct Footprint {
    vec2 to_u, to_v, to_q;  // dotted with `p`, its homogeneous coordinates on the card
    vec2 to_soft_v;         // to_v for the shadow and the halo
    vec2 reach;             // half the box round the card
    vec2 spread, slack;     // the shadow's half size; how far the box grows for a unit of margin
    vec2 fall, soft;        // the shadow's centre, and half the box round it
    vec3 edge;              // in pixels: half size, corner radius
    float unit;             // what shadows and halos are measured in: 1 for a card of 140 by 196
    float calm, blur, dark;
};

Footprint footprint_of(Pose pose) {
    Footprint it;
    vec2 across = pose.across, size = pose.base * pose.scale;
    float corner = card.z;
    it.unit = sqrt(size.x * size.y) / 82.8;
#if SCENE
    // A chip and a portrait lie on the same table, so their shadows differ less than their sizes.
    it.unit *= pow(card.x * card.y / (pose.base.x * pose.base.y), 0.25);
    corner *= min(pose.base.x, pose.base.y) / min(card.x, card.y);
#endif
    // `along` has no x, so the inverse of (across, along) is triangular.
    it.to_u = vec2(1.0 / across.x, 0.0);
    it.to_v = vec2(-across.y / across.x, 1.0) / pose.along;
    it.to_q = pose.depth.x * it.to_u + pose.depth.y * it.to_v;
    vec2 flat_reach = vec2(across.x, abs(across.y) + pose.along);
    it.reach = flat_reach / max(1.0 - abs(pose.depth.x) - abs(pose.depth.y), 0.5);
    vec2 edge = card.w * vec2(across.x, inversesqrt(dot(it.to_v, it.to_v) + dot(it.to_q, it.to_q)));
    it.edge = vec3(edge, corner * min(edge.x / pose.base.x, edge.y / pose.base.y));

    // Edge on, skew and perspective slope without limit. Shadows and halos don't follow.
    it.calm = smoothstep(0.0, 0.3, pose.yaw.x);
    it.to_soft_v = it.to_v * vec2(it.calm, 1.0);
    it.spread = vec2(across.x, inversesqrt(dot(it.to_soft_v, it.to_soft_v)));
    it.slack = vec2(1.0, (abs(it.to_soft_v.x) + 1.0 / it.spread.y) * pose.along);

    it.blur = max(it.unit * (4.2 + 11.0 * pose.height), 0.5 / card.w);
    it.fall = (AWAY * it.unit * (2.6 + 24.0 * pose.height)) * pose.rotation;
    it.soft = flat_reach + it.blur * it.slack;
    float thin = min(1.0, 1.5 * min(it.spread.x, it.spread.y) / it.blur);
    it.dark = 0.46 / (1.0 + 0.3 * pose.height) * thin;
    return it;
}

vec3 on_card(Footprint it, vec2 p) {
    return vec3(dot(it.to_u, p), dot(it.to_v, p), 1.0 - dot(it.to_q, p));
}

vec2 in_shadow(Footprint it, vec2 p) {
    return vec2(dot(it.to_u, p - it.fall), dot(it.to_soft_v, p - it.fall)) * it.spread / it.blur;
}

#include cards/shadows

// Levels are half an octave apart; this picks the one with 1.2 to 1.7 texels a pixel.
// Lean is left out, so that a swaying card never hops between two.
int level_of(Pose pose) {
    vec2 seen = pose.scale * vec2(max(pose.squash, 0.2), 1.0);
    float wide = 2.0 * card.x * card.w * min(1.25 * min(seen.x, seen.y), max(seen.x, seen.y));
#if SCENE
    wide *= sqrt(pose.base.x * pose.base.y / (card.x * card.y));
#endif
    return clamp(int(floor(2.0 * log2(1.45 * wide / atlas.z) + 0.5)), 0, LEVELS - 1);
}

void main() {
    int wanted = span.x + gl_InstanceID * BATCH + (gl_VertexID >> 2);
    int index = min(wanted, span.y - 1);
    int row = row_at(index);
    Pose pose = pose_of(row);
    Footprint me = footprint_of(pose);
    vec2 reach = me.reach;
    float margin = 0.5 / card.w, halo_unit = 0.0;

#if HALO
    vec3 halo = clamp(vec3(get_glow(row), get_outline(row), get_ring(row)), 0.0, 1.0);
    float ring_scale = max(get_ring_scale(row), 0.0);
    float dissolve = clamp(get_dissolve(row), 0.0, 1.0);
    // A halo shrinks more slowly than its card, to stay readable.
    halo_unit = me.unit * mix(1.0, pow(pose.scale.x * pose.scale.y, -0.25), 0.5);
    v_glow = vec4(clamp(get_glow_color(row) / 255.0, 0.0, 1.0), halo.x);
    v_ring = vec4(clamp(get_ring_color(row) / 255.0, 0.0, 1.0), halo.z * (1.0 - dissolve));
    v_halo = vec4(me.spread * card.w, halo.y, ring_scale);
    margin += halo_unit * (halo.x > 0.0 ? 28.0 : halo.y + halo.z > 0.0 ? 10.0 : 0.0);
    reach *= halo.z > 0.0 ? max(ring_scale, 1.0) : 1.0;
#endif
#if PEEL
    // The lifted corner and its shadow may swing out past any side.
    reach *= mix(vec2(1.0), 1.4 * length(pose.base) / pose.base, clamp(get_peel(row), 0.0, 1.0));
#endif
    reach += margin * me.slack;

    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    vec2 p = mix(min(-reach, me.fall - me.soft), max(reach, me.fall + me.soft), corner);
    vec2 point = pose.centre + pose.rotation * p;
    v_card = vec4(on_card(me, p), dot(me.to_soft_v, p));
    v_shadows = vec4(in_shadow(me, p), 0.0, 0.0);
#if DEPTH || HALO
    v_below = vec4(0.0, 0.0, 0.0, 1.0 - me.calm * dot(me.to_q, p));
#endif
    float dark = me.dark * share_shadow(pose, me, index, point);

    int level = level_of(pose);
    int face = int(get_face_picture(row)), back = int(get_back_picture(row));
    v_place = place_of(pose.front ? face : back, level);
    float facing = 1.0;  // a negative width mirrors a picture
#if SCENE
    facing -= 2.0 * get_mirrored(row);
    v_place.z *= facing;
#endif
    v_edge = vec4(me.edge, halo_unit * card.w);

    vec2 size = pose.base * pose.scale;
    float opacity = pose.opacity * min(1.0, 2.0 * card.w * min(size.x, size.y));
    vec3 tint = clamp(get_tint(row) / 255.0, 0.0, 1.0) * max(get_brightness(row), 0.0);
    v_colour = vec4(tint * pose.light, opacity);
    v_shade = vec4(me.spread / me.blur, dark, 0.13 * pose.yaw.y * abs(pose.yaw.y));

#if TILT
    vec3 lean = pose.lean;
    vec2 turn = asin(clamp(vec2(pose.yaw.y, pose.pitch.y), -1.0, 1.0));
#if SCENE
    if (get_parent(row) > 0.0) turn += radians(lean.xy - vec2(get_lean_x(row), get_lean_y(row)));
#endif
    v_sheen = vec4(
        2.6 * lean.z - 0.75 + 0.02 * (lean.x - lean.y),
        min(1.0, 0.1 * length(lean.xy) + 2.2 * abs(lean.z)),
        turn / radians(15.0) + vec2(1.6, 0.8) * lean.z
    );
#endif
#if OVERLAY || OVAL
    // A card whose face is not known shows its back on both sides, and gives nothing away.
    bool known = face != back;
    int bits = int(pose.front) | (shape_of(row) << SHAPE_SHIFT) | (level << LEVEL_SHIFT);
    bits |= known ? int(get_finish_function(row)) << FINISH_SHIFT : 0;
    float field = pose.front ? get_face_field(row) : get_back_field(row);
    v_ids = ivec4(row, bits, known ? get_overlay_picture(row) : 0.0, field * facing);
#endif
#if FINISH
    float amount = clamp(get_finish_amount(row), 0.0, 1.0);
    v_finish = vec4(amount, dissolve, get_seed(row), pose.base.y / pose.base.x);
#endif

    bool drawn = wanted < span.y && opacity > 0.002;
    vec4 position = window.projection * (window.view * vec4(point, 0.0, 1.0));
    gl_Position = drawn ? position : vec4(2.0, 2.0, 0.0, 1.0);
}
