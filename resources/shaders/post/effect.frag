// Runs a post effect's `post`, or with PREFILTER its `before_blur`.
uniform sampler2D scene, blurred;
uniform float time, pixel_ratio;
uniform vec2 resolution;
#include params

in vec2 cardfx_uv;
out vec4 cardfx_color;

#include effect

void main() {
#if PREFILTER
    cardfx_color = vec4(before_blur(texture(scene, cardfx_uv).rgb), 1.0);
#else
    cardfx_color = vec4(post(cardfx_uv).rgb, 1.0);
#endif
}
