// Six vertices for each quad of render/ui/quads.py, which it reads from a table by their number.

#include ui_kinds
#if ON_CARDS
#include card_pose
out vec2 v_local;
#endif

uniform WindowBlock { mat4 projection; mat4 view; } window;
uniform sampler2D quads;  // eight texels a quad, and sixteen quads a row
uniform vec3 screen;      // the viewport's size in pixels, and pixels to one of the canvas

out vec2 v_at;            // from a shape's centre, or texels of the atlas
flat out vec4 v_shape;
flat out vec4 v_style;
flat out vec3 v_common;   // the kind, pixels to one of its units, and the opacity
flat out vec4 v_fill;
flat out vec4 v_edge;

const int ORIGIN = 0, CORNERS = 1, SHAPE = 2, STYLE = 3, FILL = 4, EDGE = 5, PLACE = 6, MORE = 7;

vec4 quad(int part) {
    int index = gl_VertexID / 6;
    return texelFetch(quads, ivec2((index & 15) * 8 + part, index >> 4), 0);
}

vec2 clockwise(vec2 p, float angle) {
    float c = cos(angle), s = sin(angle);
    return mat2(c, -s, s, c) * p;
}

void main() {
    int vertex = gl_VertexID % 6;  // two triangles: these bits say which are right, and which top
    vec2 corner = vec2((0x32 >> vertex) & 1, (0x2c >> vertex) & 1);
    vec4 origin = quad(ORIGIN);  // x, y, angle, and the kind with a fraction for the CPU
    vec4 place = quad(PLACE);    // x, y, angle, scale
    vec4 more = quad(MORE);      // opacity, the card's row, its side, and whether to stay upright
    vec4 corners = quad(CORNERS);
    int kind = int(origin.w);
    v_shape = quad(SHAPE);
    v_style = quad(STYLE);

    // Not mix(), which need not give its ends exactly: strips must meet with no crack.
    vec2 local = corners.xy * (1.0 - corner) + corners.zw * corner;
    v_at = kind < BITMAP ? local : v_shape.xy + vec2(corner.x, 1.0 - corner.y) * v_shape.zw;
    vec2 p = origin.xy + (kind == BITMAP ? vec2(0.0) : clockwise(local, origin.z));
    vec3 point = vec3(place.xy + clockwise(p * place.w, place.z), 1.0);
    float opacity = more.x;
#if ON_CARDS
    v_local = local;
    if (more.y > 0.0) {
        CardFrame frame = card_frame(int(more.y));
        p = place.xy + clockwise(p * place.w, place.z - more.w * frame.angle);
        point = frame.to_canvas * vec3(p, 1.0);
        opacity *= more.z == (frame.front ? -1.0 : 1.0) ? 0.0 : frame.opacity;
    }
#endif

    gl_Position = window.projection * (window.view * vec4(point.xy, 0.0, point.z));
    if (kind == BITMAP) {
        // Hinted text sits on whole pixels, so that it is as sharp as it was painted.
        vec2 pixel = floor((gl_Position.xy * 0.5 + 0.5) * screen.xy + 0.501);
        // For a moment after a resize, it is stretched from the zoom that it was painted for.
        pixel += v_style.x == screen.z ? local : local * screen.z / max(v_style.x, 1e-6);
        gl_Position = vec4(pixel / screen.xy * 2.0 - 1.0, 0.0, 1.0);
    }
    v_common = vec3(origin.w, max(screen.z * place.w, 1e-9), opacity);
    v_fill = quad(FILL) * opacity;
    v_edge = quad(EDGE) * opacity;
}
