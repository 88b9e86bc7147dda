#version 330
// A card over its halo over its shadow, premultiplied. TIER leaves out what a run of cards
// doesn't use: 0 plain, 1 with halos, 2 with overlays too, 3 with finishes too.

#define TILT 0
#define TIER 0
#define DEPTH 0

uniform sampler2DArray pages;

in vec3 v_card;
in vec2 v_shadow;
flat in vec4 v_edge;
flat in vec4 v_place;
flat in vec4 v_colour;
flat in vec4 v_shade;
#if DEPTH
in vec3 v_below;
in vec2 v_below_shadow;
flat in vec4 v_below_edge;
flat in vec4 v_below_shade;
#endif
#if TILT
flat in vec4 v_sheen;
#endif
#if TIER >= 1
in vec3 v_aura;
flat in vec2 v_aura_size;
flat in vec4 v_glow;
flat in vec4 v_ring;
flat in vec4 v_halo;
#endif
#if TIER >= 2
flat in vec4 v_overlay_place;
#endif
#if TIER >= 3
flat in vec4 v_finish;
#include finishes
#endif

out vec4 f_colour;

vec4 over(vec4 top, vec4 under) { return top + under * (1.0 - top.a); }

// Pixels outside a rounded rectangle, given the pixels outside each pair of its sides.
float rounded(vec2 outside, float radius) {
    vec2 d = outside + radius;
    return length(max(d, 0.0)) + min(max(d.x, d.y), 0.0) - radius;
}

// `shade` is the shadow's half size, in widths of its blur as `at` is, and its darkness.
float shadow(vec2 at, vec3 shade) {
    vec2 inside = clamp(0.5 + 0.5 * (shade.xy - abs(at)), 0.0, 1.0);
    inside *= inside * (3.0 - 2.0 * inside);
    return inside.x * inside.y * shade.z;
}

void main() {
    // Off the card, the perspective is held back from its horizon.
    float q = clamp(v_card.z, 0.7, 1.4);
    vec2 at = clamp(v_card.xy / q, -1.0, 1.0);
    float gap = rounded((abs(v_card.xy) - q) * v_edge.xy, v_edge.z);

    vec4 ink = texture(pages, vec3(v_place.xy + v_place.zw * at, v_edge.w));
#if TIER >= 3
    vec3 straight = min(ink.rgb / max(ink.a, 1e-4), 1.0);
    ink.rgb = ink.a * finished(straight, at, v_sheen.zw, v_finish, v_edge.x, gap);
#endif
#if TIER >= 2
    vec3 overlay_at = vec3(v_overlay_place.xy + v_overlay_place.zw * at, v_halo.w);
    ink = over(texture(pages, overlay_at) * step(0.0, v_halo.w), ink);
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
    ink *= clamp(0.5 - gap, 0.0, 1.0);

    float dark = shadow(v_shadow, v_shade.xyz);
#if DEPTH
    // All of the shadow falls on the card beneath; beside it, only what its own shadow lacks.
    float below_gap = rounded((abs(v_below.xy) - v_below.z) * v_below_edge.xy, v_below_edge.z);
    float already = shadow(v_below_shadow, v_below_shade.xyz);
    float lacking = v_below_shade.w * max(dark - already, 0.0) / (1.0 - already);
    dark = mix(lacking, dark, clamp(-below_gap, 0.0, 1.0) * v_below_edge.w);
#endif
    vec4 under = vec4(0.0, 0.0, 0.0, dark);

#if TIER >= 1
    float aura_gap = rounded((abs(v_aura.xy) - v_aura.z) * v_aura_size, v_edge.z);
    float units = max(aura_gap, 0.0) / v_halo.x;
    float far = clamp(1.0 - units / 28.0, 0.0, 1.0), near = clamp(1.0 - units / 10.0, 0.0, 1.0);
    float beyond = clamp(gap + 1.5, 0.0, 1.0);
    float glow = v_glow.a * beyond * (0.62 * far * far * (0.4 + 0.6 * far) + 0.3 * near * near);
    // Less alpha than colour: a glow adds light as well as covering.
    under = over(vec4(v_glow.rgb + 0.1 * near * near, 0.92) * glow, under);
    float line = clamp(0.5 + max(3.0 * v_halo.x, 1.0) - aura_gap, 0.0, 1.0) * beyond;
    under = over(vec4(v_glow.rgb, 1.0) * line * v_halo.y, under);
#endif
#if TIER >= 3
    burn(ink, under, at, v_finish, v_edge.x, gap);
#endif
    vec4 colour = over(ink, under);
#if TIER >= 1
    vec2 ring_size = (abs(v_aura.xy) - v_aura.z * v_halo.z) * v_aura_size;
    float off = abs(rounded(ring_size, v_edge.z * v_halo.z + 2.0 * v_halo.x));
    float bloom = max(1.0 - off / (10.0 * v_halo.x), 0.0);
    float ring = max(clamp(0.5 + 1.8 * v_halo.x - off, 0.0, 1.0), 0.45 * bloom * bloom);
    colour = over(vec4(v_ring.rgb, 1.0) * ring * v_ring.a, colour);
#endif
    f_colour = colour * v_colour.a;
}
