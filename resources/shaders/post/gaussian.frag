// One direction of a Gaussian blur; with no TAPS, a copy. Each tap reads between two texels.
uniform sampler2D source;

in vec2 cardfx_uv;
out vec4 out_color;

#if TAPS
uniform vec2 stride;
uniform vec4 offsets, weights;
#endif

void main() {
    out_color = texture(source, cardfx_uv);
#if TAPS
    out_color *= 1.0 - 2.0 * dot(weights, vec4(1.0));
    for (int i = 0; i < TAPS; i++) {
        vec2 away = offsets[i] * stride;
        out_color += weights[i] * (texture(source, cardfx_uv + away) + texture(source, cardfx_uv - away));
    }
#endif
}
