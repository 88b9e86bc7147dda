// A card over its halo over its shadow, premultiplied. The defines leave out what a run of cards
// doesn't use, because a software renderer pays for both sides of a branch.

uniform sampler2D pictures;

#define VARYING in
#include cards/varyings
#if OVERLAY || OVAL
#include card_columns
#include cards/atlas
#endif
#if FINISH
#include cards/finish_surface
#include finish_dispatch
#include cards/dissolve
#endif
#include cards/shapes
#if PEEL
#include cards/peel
#endif

out vec4 f_colour;

vec4 over(vec4 top, vec4 under) { return top + under * (1.0 - top.a); }
vec4 picture_at(vec4 place, vec2 at) { return texture(pictures, place.xy + place.zw * at); }

#if OVERLAY
int level() { return (v_ids.y >> LEVEL_SHIFT) & 31; }
#endif

#if FINISH
vec3 finished(vec4 ink, vec2 at, float gap, bool front) {
    Surface s;
    s.color = min(ink.rgb / max(ink.a, 1e-4), 1.0);
    s.uv = 0.5 + 0.5 * at;
    s.lean = v_sheen.zw;
    s.time = finish_time;
    s.seed = v_finish.z;
    s.aspect = v_finish.w;
    s.pixels = 2.0 * v_edge.x;
    s.edge = -gap;
    s.mask = 1.0;
    int row = v_ids.x;
    if (ANY_MASK) {
        int mask = int(get_mask_picture(row));
        float painted = picture_at(place_of(mask, level()), at * vec2(sign(v_place.z), 1.0)).r;
        s.mask = mask > 0 ? painted : 1.0;
    }
    vec4 params = vec4(get_param_0(row), get_param_1(row), get_param_2(row), get_param_3(row));
    vec3 colour = apply_finish(front ? v_ids.y >> FINISH_SHIFT : 0, s, params);
    return ink.a * mix(s.color, max(colour, 0.0), v_finish.x);
}
#endif

// One side of the card at `at`, which is `gap` pixels outside its outline.
vec4 paint(vec4 place, vec2 at, float gap, bool front) {
    vec4 ink = picture_at(place, at);
#if FINISH
    ink.rgb = finished(ink, at, gap, front);
#endif
#if OVERLAY
    vec4 overlay = picture_at(place_of(v_ids.z, level()), at);
    ink = over(overlay * float(front && v_ids.z > 0), ink);
#endif
#if TILT
    // White can get no whiter, so the face dims a little on either side of the highlight.
    float band = dot(at, vec2(0.62, -0.55)) - v_sheen.x;
    float wide = max(1.0 - 2.2 * band * band, 0.0);
    float thin = max(1.0 - 60.0 * (band - 0.42) * (band - 0.42), 0.0);
    float shine = wide * wide + 0.4 * thin * thin;
    ink.rgb = mix(ink.rgb * (1.0 - 0.055 * v_sheen.y), vec3(ink.a), 0.2 * shine * v_sheen.y);
    ink.rgb += ink.rgb * 0.07 * shine * v_sheen.y;
#endif
    ink.rgb = min(ink.rgb * v_colour.rgb * (1.0 - v_shade.w * at.x), ink.a);
    return ink;
}

float darkness() {
    float dark = shadow(v_shadows.xy, v_shade.xyz);
#if ALPHA
    if (shape() == ALPHA_SHAPE) dark = cut_out_shadow(v_shadows.xy, v_shade.xyz);
#endif
#if DEPTH
    // All of the shadow falls on the card beneath; beside it, only what its own shadow lacks.
    float below_gap = outside_paper(v_below.xyz, v_below_edge.xy, v_below_edge.z);
    float already = shadow(v_shadows.zw, v_below_shade.xyz);
    float lacking = v_below_shade.w * max(dark - already, 0.0) / (1.0 - already);
    dark = mix(lacking, dark, clamp(-below_gap, 0.0, 1.0) * v_below_edge.w);
#endif
    return dark;
}

#if HALO
// The glow and the outline over `under`. `beyond` keeps them from showing through the card.
vec4 add_halo(vec4 under, float gap, float beyond) {
    float units = max(gap, 0.0) / v_edge.w;
    float far = clamp(1.0 - units / 28.0, 0.0, 1.0), near = clamp(1.0 - units / 10.0, 0.0, 1.0);
    float glow = v_glow.a * beyond * (0.62 * far * far * (0.4 + 0.6 * far) + 0.3 * near * near);
    // Less alpha than colour: a glow adds light as well as covering.
    under = over(vec4(v_glow.rgb + 0.1 * near * near, 0.92) * glow, under);
    float line = clamp(0.5 + max(3.0 * v_edge.w, 1.0) - gap, 0.0, 1.0) * beyond;
    return over(vec4(v_glow.rgb, 1.0) * line * v_halo.z, under);
}

vec4 add_ring(vec4 under, vec3 at) {
    float unit = v_edge.w, scale = v_halo.w;
    at.z *= scale;
    float off = abs(outside_outline(at, v_halo.xy, v_edge.z * scale + 2.0 * unit));
    float bloom = max(1.0 - off / (10.0 * unit), 0.0);
    float ring = max(clamp(0.5 + 1.8 * unit - off, 0.0, 1.0), 0.45 * bloom * bloom);
    return over(vec4(v_ring.rgb, 1.0) * ring * v_ring.a, under);
}
#endif

#if PEEL
// The lifted paper, which shows the card's other side.
vec4 flap(Peel peel, vec2 p, bool front) {
    vec2 at = unrolled(peel, p, true).xy / peel.half_size;
    float gap = outside_paper(vec3(at, 1.0), peel.half_size, v_edge.z);
    int picture = int(front ? get_back_picture(v_ids.x) : get_face_picture(v_ids.x));
    // A card turns over from side to side, so its other side runs the other way.
    vec2 behind = clamp(at, -1.0, 1.0) * vec2(-sign(v_place.z), 1.0);
    vec4 ink = light_flap(paint(place_of(picture, level()), behind, gap, !front), peel, p);
    ink *= clamp(0.5 - max(gap, past_axis(peel, p) - peel.radius), 0.0, 1.0);
    vec4 unused = vec4(0.0);
    burn(ink, unused, at, v_finish, v_edge.x, gap);
    return ink;
}
#endif

void main() {
    // Off the card, the perspective is held back from its horizon.
    vec3 on_card = vec3(v_card.xy, clamp(v_card.z, 0.7, 1.4));
    bool front = true;
#if OVERLAY
    front = (v_ids.y & 1) != 0;
#endif
#if PEEL
    Peel peel = peel_of(v_ids.x);
    bool peeled = get_peel(v_ids.x) > 0.0;
    vec2 p = on_card.xy / on_card.z * peel.half_size;
    float past_roll = peeled ? past_axis(peel, p) - peel.radius : -1e6;
    if (peeled) on_card.xy = unrolled(peel, p, false).xy / peel.half_size * on_card.z;
#endif
    vec2 at = clamp(on_card.xy / on_card.z, -1.0, 1.0);
    float gap = outside_paper(on_card, v_edge.xy, v_edge.z), outline_gap = gap;
#if HALO
    vec3 on_halo = vec3(v_card.xw, v_below.w);
    float halo_gap = outside_outline(on_halo, v_halo.xy, v_edge.z);
#endif
#if ALPHA
    // Well inside, so that no seam shows between a soft edge and its outline.
    if (shape() == ALPHA_SHAPE) outline_gap = halo_gap + 0.04 * v_edge.x;
#endif
#if PEEL
    gap = max(gap, past_roll);
    outline_gap = max(outline_gap, past_roll);
    if (peeled) halo_gap = rounded(vec2(halo_gap, past_roll), 0.0);
#endif

    vec4 ink = paint(v_place, at, outline_gap, front) * clamp(0.5 - gap, 0.0, 1.0);
    vec4 under = vec4(0.0, 0.0, 0.0, darkness());
#if PEEL
    if (peeled) {
        float turn = radians(get_angle(v_ids.x)), c = cos(turn), s = sin(turn);
        float dark = peel_shadow(peel, p, AWAY * mat2(c, -s, s, c));
        ink.rgb *= (1.0 - dark) * (1.0 - 0.4 * roll_at(peel, p));
        float lifted = peel.start * smoothstep(-peel.radius, 0.5 * peel.radius, past_roll);
        under.a = max(under.a * (1.0 - lifted), 0.85 * dark);
    }
#endif
#if HALO
    under = add_halo(under, halo_gap, clamp(outline_gap + 1.5, 0.0, 1.0));
#endif
#if FINISH
    burn(ink, under, at, v_finish, v_edge.x, outline_gap);
#endif
    vec4 colour = over(ink, under);
#if PEEL
    colour = over(flap(peel, p, front) * float(peeled), colour);
#endif
#if HALO
    colour = add_ring(colour, on_halo);
#endif
    f_colour = colour * v_colour.a;
}
