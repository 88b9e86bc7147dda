// The cards' properties. Each has an accessor, made from the schema: get_x(row), get_tint(row).

uniform sampler2DArray columns;  // a layer for each group of four properties, a texel a row

const vec2 AWAY = vec2(0.42, -0.91);  // the way shadows fall on the canvas

// Where entry `index` of a table lies in its texture.
ivec2 texel(int index) { return ivec2(index & 1023, index >> 10); }

#include accessors
