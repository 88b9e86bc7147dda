// Where a card lies on the canvas, with its sway, lean, flip and skew, and those of its parents.
// TILT adds the lean and the sway. SCENE adds sizes and pins.

#include card_columns

uniform vec4 card;  // the usual card's half width, half height and corner radius; pixels per unit
uniform vec2 sway;  // seconds since the phases were packed, and 1 while sway is on

const float EYE = 2.9;  // the eye's distance, in card lengths

// The point (u, v) of the side that shows, each from -1 to 1, lies on the canvas at
// centre + rotation * (u * across + v * vec2(0, along)) / (1 + dot(depth, vec2(u, v))).
struct Pose {
    vec2 centre;
    mat2 rotation;
    vec2 across;
    float along;
    vec2 depth;
    vec2 base, scale;  // half the size at scale 1, and the scale
    float angle;       // radians clockwise
    vec2 yaw, pitch;   // (cos, sin) of the turn about each axis
    vec3 lean;         // lean_x, lean_y, sheen
    float squash;      // the share of its width that flipping leaves
    float height;      // over what it casts its shadow on
    float light;
    float opacity;
    bool front;
};

// `yaw` presses the right edge away from the eye, then `pitch` the top.
vec3 turned(vec2 p, vec2 yaw, vec2 pitch) {
    float z = -p.x * yaw.y;
    return vec3(p.x * yaw.x, p.y * pitch.x + z * pitch.y, z * pitch.x - p.y * pitch.y);
}

vec2 half_size_of(int row) {
#if SCENE
    return 0.5 * vec2(get_width(row), get_height(row));
#else
    return card.xy;
#endif
}

float flip_angle_of(int row) { return radians(180.0) * (1.0 - get_flip(row)); }

// A turning card stands on its edge, which raises its middle.
float height_of(int row) {
    return clamp(get_lift(row), 0.0, 4.0) + 0.4 * abs(sin(flip_angle_of(row)));
}

// A card's pose as though it had no parent, turned back by `unturn` radians.
Pose own_pose(int row, float unturn) {
    Pose it;
    float angle = get_angle(row);
    it.lean = vec3(0.0);
    it.pitch = vec2(1.0, 0.0);
#if TILT
    float theta = get_sway_phase(row) + get_sway_rate(row) * sway.x;
    float weight = get_sway(row) * sway.y, ambient = get_sway_ambient(row);
    vec2 circle = vec2(cos(theta), -sin(theta));
    float amount = weight * ambient * (0.5 + circle.x) * get_sway_factor(row);
    it.lean = vec3(get_lean_x(row), get_lean_y(row), get_sheen(row) + amount);
    it.lean.xy += weight * get_sway_lean(row) * clamp(ambient * circle, -1.0, 1.0);
    angle += amount * get_sway_roll(row);
    it.pitch = vec2(cos(radians(it.lean.y)), sin(radians(it.lean.y)));
#endif
    it.centre = vec2(get_x(row), get_y(row));
    it.angle = radians(angle) - unturn;
    float c = cos(it.angle), s = sin(it.angle);
    it.rotation = mat2(c, -s, s, c);
    it.base = half_size_of(row);
    it.scale = max(abs(vec2(get_scale_x(row), get_scale_y(row))), 1e-5);

    // Seen from behind, the card is the same shape turned half round, so nothing is mirrored.
    float flip = flip_angle_of(row), about = flip + radians(it.lean.x);
    it.yaw = vec2(cos(about), sin(about));
    it.front = it.yaw.x * it.pitch.x >= 0.0;
    it.yaw *= it.yaw.x < 0.0 ? -1.0 : 1.0;
    it.pitch *= it.pitch.x < 0.0 ? -1.0 : 1.0;
    // Edge on, a card still has its thickness.
    it.yaw.x = max(it.yaw.x, 0.01);
    it.pitch.x = max(it.pitch.x, 0.01);
    it.squash = abs(cos(flip));

    vec2 size = it.base * it.scale;
    vec3 across = turned(vec2(size.x, -get_skew_y(row) * size.x), it.yaw, it.pitch);
    vec3 along = turned(vec2(0.0, size.y), it.yaw, it.pitch);
    it.across = across.xy;
    it.along = along.y;
    it.depth = -vec2(across.z, along.z) / (EYE * 2.0 * max(size.x, size.y));
    it.height = height_of(row);
    it.opacity = clamp(get_opacity(row), 0.0, 1.0);

    // Lit from the upper left, and exactly as painted when flat.
    vec3 normal = vec3(it.yaw.y, it.yaw.x * it.pitch.y, it.yaw.x * it.pitch.x);
    it.light = 1.0 - 0.26 * (1.0 - normal.z);
    it.light -= 0.06 * max(dot(it.rotation * normal.xy, AWAY), 0.0);
    return it;
}

// Takes (u, v) to the canvas, from the card's centre and before the perspective.
mat2 axes_of(Pose it) { return it.rotation * mat2(it.across, 0.0, it.along); }

#if SCENE

const int PIN_DEPTH = 8;
const int UPRIGHT = 1, BEHIND = 2, HIDDEN_ON_FACE = 4, HIDDEN_ON_BACK = 8;

// What is pinned to a burning card is gone by the time that half of the card is.
float unburnt(int row) { return 1.0 - smoothstep(0.1, 0.5, get_dissolve(row)); }

// Carries a pose that is measured on the face of `parent` onto the canvas.
Pose pinned(Pose it, Pose parent, int pin) {
    mat2 to_parent = mat2(1.0 / parent.base.x, 0.0, 0.0, 1.0 / parent.base.y) * axes_of(it);
    mat2 parent_axes = axes_of(parent);
    vec2 at = it.centre / parent.base;
    float w = max(1.0 + dot(parent.depth, at), 0.3);
    vec2 offset = parent_axes * at / w, depth = parent.depth * to_parent / w;
    mat2 axes = parent_axes * to_parent / w - outerProduct(offset, depth);

    it.centre = parent.centre + offset;
    it.depth += depth;
    it.along = max(length(axes[1]), 1e-6);
    vec2 up = axes[1] / it.along;
    it.rotation = mat2(up.y, -up.x, up);
    it.across = axes[0] * it.rotation;
    it.across.x = max(it.across.x, 1e-6);

    it.scale *= parent.scale;
    it.angle += parent.angle;
    it.yaw.x *= parent.yaw.x;
    it.lean += parent.lean;
    it.squash *= parent.squash;
    it.light *= parent.light;
    if ((pin & BEHIND) != 0) it.height += parent.height;
    bool hidden = (pin & (parent.front ? HIDDEN_ON_FACE : HIDDEN_ON_BACK)) != 0;
    it.opacity *= hidden ? 0.0 : parent.opacity;
    return it;
}

Pose pose_of(int row) {
    int chain[PIN_DEPTH + 1];
    int last = 0;
    chain[0] = row;
    while (last < PIN_DEPTH && get_parent(chain[last]) > 0.0) {
        chain[last + 1] = int(get_parent(chain[last]));
        last++;
    }
    Pose it = own_pose(chain[last], 0.0);
    for (int i = last - 1; i >= 0; i--) {
        int pin = int(get_pin(chain[i]));
        it.opacity *= unburnt(chain[i + 1]);
        it = pinned(own_pose(chain[i], (pin & UPRIGHT) != 0 ? it.angle : 0.0), it, pin);
    }
    return it;
}

// For drawing other things on a card. `to_canvas * vec3(p, 1)` is the homogeneous canvas point of
// `p`, which is in pixels from the card's centre at scale 1, on the side that shows.
struct CardFrame { mat3 to_canvas; float opacity; float angle; bool front; };

CardFrame card_frame(int row) {
    Pose it = pose_of(row);
    mat2 axes = axes_of(it);
    vec3 centre = vec3(it.centre, 1.0);
    mat3 to_canvas = mat3(
        (vec3(axes[0], 0.0) + centre * it.depth.x) / it.base.x,
        (vec3(axes[1], 0.0) + centre * it.depth.y) / it.base.y,
        centre
    );
    return CardFrame(to_canvas, it.opacity * unburnt(row), it.angle, it.front);
}

#else

Pose pose_of(int row) { return own_pose(row, 0.0); }

#endif
