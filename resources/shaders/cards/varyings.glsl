// What card.vert tells card.frag. OpenGL 3.3 promises 15 of these, and the largest variant has
// them all: anything more is read by row in the fragment shader.

VARYING vec4 v_card;               // the card's own coordinates, -1 to 1, homogeneous; the halo's v
VARYING vec4 v_shadows;            // in blur widths, from its shadow's centre and the one beneath's
flat VARYING vec4 v_edge;          // in pixels: half size, corner radius, one unit of the halo
flat VARYING vec4 v_place;         // the picture's centre and half size in the atlas
flat VARYING vec4 v_colour;        // tint, brightness and lighting; opacity
flat VARYING vec4 v_shade;         // the shadow's half size and darkness; the light's gradient
#if DEPTH || HALO
VARYING vec4 v_below;              // v_card.xyz of the card beneath; the halo's w
#endif
#if DEPTH
flat VARYING vec4 v_below_edge;    // its v_edge.xyz, and how sure it is that it is the one beneath
flat VARYING vec4 v_below_shade;   // its v_shade.xyz, and this card's share of the shadow beside it
#endif
#if TILT
flat VARYING vec4 v_sheen;         // position, strength; how far the card is turned from the eye
#endif
#if HALO
flat VARYING vec4 v_halo;          // half size in pixels, outline, ring scale
flat VARYING vec4 v_glow;          // colour, strength
flat VARYING vec4 v_ring;          // colour, opacity
#endif
#if OVERLAY || OVAL
flat VARYING ivec4 v_ids;          // row, the bits below, overlay, distance field
#endif
#if FINISH
flat VARYING vec4 v_finish;        // amount, dissolve, seed, height over width
#endif

// In v_ids.y, above a bit that says whether the front shows.
const int SHAPE_SHIFT = 1, LEVEL_SHIFT = 3, FINISH_SHIFT = 8;
const int OVAL_SHAPE = 1, ALPHA_SHAPE = 2;
