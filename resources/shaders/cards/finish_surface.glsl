// What a finish is told about one pixel of a card's face.
struct Surface {
    vec3 color;    // the picture there: straight RGB, 0 to 1
    vec2 uv;       // 0 to 1 across the card, with y up
    vec2 lean;     // how far the card is turned from the eye; 1 is a full lean
    float time;    // seconds
    float seed;    // 0 to 1, and the card's own
    float mask;    // 0 to 1; always 1 without a mask
    float aspect;  // the card's height over its width
    float pixels;  // the card's width on screen
    float edge;    // pixels in from the card's outline
};

uniform float finish_time;
