#version 330
// Rounded plates and pieces of text, one instance each.

uniform WindowBlock { mat4 projection; mat4 view; } window;
uniform vec3 screen;  // the viewport's size in pixels, and pixels to a canvas unit

in vec4 in_place;  // x, y, then a plate's half size, or text's size in pixels
in vec4 in_shape;  // a plate's radius, border, blur and angle, or text's cell on the sheet
in vec4 in_more;   // the kind, then a plate's shading, or text's offset in pixels
in vec4 in_fill;
in vec4 in_edge;

out vec2 at;
flat out vec4 shape;  // half size, radius and border
flat out vec4 style;  // kind, the width of the edge's fade, and shading
flat out vec4 fill;
flat out vec4 edge;

void main() {
    mat4 to_clip = window.projection * window.view;
    float fade = max(in_shape.z, 1.0 / screen.z);
    shape = vec4(in_place.zw, in_shape.x, max(in_shape.y, 1.0 / screen.z));
    style = vec4(in_more.x, fade, in_more.y / max(in_place.w, 1.0), 0.0);
    fill = vec4(in_fill.rgb * in_fill.a, in_fill.a);
    edge = vec4(in_edge.rgb * in_edge.a, in_edge.a);
    if (in_more.x > 1.5) {
        // Text sits on whole pixels, so that it is as sharp as it was painted.
        vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
        vec2 anchor = ((to_clip * vec4(in_place.xy, 0.0, 1.0)).xy * 0.5 + 0.5) * screen.xy;
        vec2 pixel = floor(anchor + in_more.yz + 0.501) + corner * in_place.zw * vec2(1.0, -1.0);
        gl_Position = vec4(pixel / screen.xy * 2.0 - 1.0, 0.0, 1.0);
        at = in_shape.xy + corner * in_shape.zw;
    } else {
        // Ten vertices make a frame, so that a line or a halo pays nothing for its empty middle.
        bool halo = in_more.x > 0.5;
        int turn = gl_VertexID >> 1;
        vec2 corner = vec2((turn + 1) & 2, turn & 2) - 1.0;
        vec2 outer = shape.xy + fade * (halo ? 1.0 : 0.5);
        vec2 inner = max(shape.xy - 0.3 * shape.z - shape.w - 1.0 - 1.0 / screen.z, 0.0);
        at = corner * ((gl_VertexID & 1) == 0 ? outer : halo || fill.a == 0.0 ? inner : vec2(0.0));
        float c = cos(in_shape.w), s = sin(in_shape.w);
        gl_Position = to_clip * vec4(in_place.xy + mat2(c, -s, s, c) * at, 0.0, 1.0);
    }
}
