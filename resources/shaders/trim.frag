#version 330
// A plate, the halo round one, or text. Colours are premultiplied.

uniform sampler2D sheet;

in vec2 at;
flat in vec4 shape;
flat in vec4 style;
flat in vec4 fill;
flat in vec4 edge;

out vec4 color;

void main() {
#if TEXT
    color = fill * textureLod(sheet, at / vec2(textureSize(sheet, 0)), 0.0).r;
#else
    vec2 corner = abs(at) - shape.xy + shape.z;
    float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - shape.z;
    float cover = clamp(0.5 - outside / style.y, 0.0, 1.0);
    float inner = clamp(0.5 - (outside + shape.w) / style.y, 0.0, 1.0);
    vec4 body = vec4(fill.rgb * (1.0 + style.z * at.y), fill.a);
    float near = clamp(1.0 - outside / style.y, 0.0, 1.0);
    float halo = near * near * near * clamp(outside + 1.0, 0.0, 1.0);
    color = style.x > 0.5 ? fill * halo : mix(body, edge + body * (1.0 - edge.a), cover - inner) * cover;
#endif
}
