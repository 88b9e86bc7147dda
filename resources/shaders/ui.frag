// A box, the halo round one, an arc, an arrowhead, a glyph or an icon. Colours are premultiplied.

#include ui_kinds

uniform sampler2D glyphs;

in vec2 v_at;
#if ON_CARDS
in vec2 v_local;
#endif
flat in vec4 v_shape;
flat in vec4 v_style;
flat in vec3 v_common;
flat in vec4 v_fill;
flat in vec4 v_edge;

out vec4 color;

// Each of these is the distance outside a shape.
float box(vec2 p, vec2 half_size, float radius, float cut) {
    vec2 past = abs(p) - half_size, corner = past + radius;
    float rounded = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - radius;
    return max(rounded, (past.x + past.y + cut) * 0.70710678);
}

// `end` is the direction of one end, and the other is its mirror image.
float arc(vec2 p, vec2 end, float radius, float half_thickness) {
    p.x = abs(p.x);
    bool past_end = end.y * p.x > end.x * p.y;
    return (past_end ? length(p - end * radius) : abs(length(p) - radius)) - half_thickness;
}

float triangle(vec2 p, vec2 normal, float height) {
    return max(dot(vec2(abs(p.x), p.y), normal), -p.y - height);
}

float coverage(float outside, float zoom) { return clamp(0.5 - outside * zoom, 0.0, 1.0); }

vec4 atlas_texel() { return textureLod(glyphs, v_at / vec2(textureSize(glyphs, 0)), 0.0); }

#if BITMAPS_ONLY
void main() { color = v_fill * atlas_texel(); }
#elif MIDDLES_ONLY
void main() { color = vec4(v_fill.rgb * (1.0 + v_style.y * v_at.y), v_fill.a); }
#else
void main() {
    int kind = int(v_common.x);
#if ON_CARDS
    // A leaning card is magnified differently at each point.
    float zoom = 1.0 / max(0.7071 * length(vec4(dFdx(v_local), dFdy(v_local))), 1e-6);
#else
    float zoom = v_common.y;
#endif
    float outside = box(v_at, v_shape.xy, v_shape.z, v_style.z);
#if !BOXES_ONLY
    if (kind == ARC) outside = arc(v_at, v_shape.xy, v_shape.z, v_style.x);
    if (kind == TRIANGLE) outside = triangle(v_at, v_shape.xy, v_shape.z);
#endif
    // A box's v_style: the slopes of its edge's and its fill's shading, its corners' cut, and how
    // far in its inlaid line lies. That is dark if the distance is negative, and else as the edge.
    float cover = coverage(outside, zoom);
    float rim = cover - coverage(outside * zoom + max(v_shape.w * zoom, 1.0), 1.0);
    float line = coverage(abs(outside + abs(v_style.w)) - 0.5, zoom) * min(abs(v_style.w), 0.38);
    float edge = v_style.w < 0.0 ? rim : rim + line;
    float body = cover - edge * v_edge.a;
    float shade = 1.0 + v_style.y * v_at.y - (v_style.w < 0.0 ? line : 0.0);
    float shine = 1.0 + v_style.x * v_at.y;
    if (kind == HALO_BOX) {
        // Its v_style.x is the inverse of its width, and v_edge fills the box itself.
        float near = clamp(1.0 - outside * min(v_style.x, zoom), 0.0, 1.0);
        body = near * near * near * clamp(outside + 1.0, 0.0, 1.0) * (1.0 - cover * v_edge.a);
        edge = cover;
        shade = shine = 1.0;
    }
    color.rgb = v_fill.rgb * (body * shade) + v_edge.rgb * (edge * shine);
    color.a = v_fill.a * body + v_edge.a * edge;
#if !BOXES_ONLY
    vec4 texel = atlas_texel();
    if (kind >= BITMAP) color = v_fill * texel;
    if (kind == FIELD) {
        // v_style: the field's whole depth, how much of that is outside, and the outline's width.
        outside = v_style.y - texel.a * v_style.x;
        float letter = coverage(outside, zoom);
        // An outline keeps out from under a fading letter, through which it would show.
        float unhidden = (1.001 - letter) / (1.001 - letter * v_common.z);
        cover = v_style.z > 0.0 ? coverage(outside - v_style.z, zoom) * unhidden : letter;
        // Tiny text spans more than the field, whose far end must still be clear.
        color = v_fill * min(cover, 8.0 * texel.a);
    }
#endif
}
#endif
