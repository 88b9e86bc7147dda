// The least that will compile a finish, to find its errors quickly. Nothing is drawn with it.

#include cards/finish_surface
#include finish_dispatch

out vec4 f_colour;

void main() {
    vec4 v = gl_FragCoord;
    Surface s = Surface(v.xyz, v.xy, v.yx, finish_time, v.x, v.y, v.z, v.w, v.x);
    f_colour = vec4(apply_finish(1, s, v), 1.0);
}
