uniform sampler2D places;  // where each level of each picture lies in the atlas
uniform vec3 atlas;        // 1 / the atlas's size, and the width of the smallest level

// A picture's centre and half size, in texture coordinates.
vec4 place_of(int picture, int level) {
    return texelFetch(places, texel(picture * LEVELS + level), 0) * atlas.xyxy;
}
