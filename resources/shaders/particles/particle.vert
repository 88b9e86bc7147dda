// Each instance is one record, and each six vertices one of its particles. All that a particle
// does is a closed-form function of its age and its seed.

uniform WindowBlock { mat4 projection; mat4 view; } window;

uniform float now;
uniform float vigour;  // 1, or 0 with reduced motion
uniform float duration, radius, direction, spread, gravity, drag, wander, grow, flicker;
uniform vec2 life, speed, spin, size;
uniform vec2 aspect;  // a picture's sides, as fractions of its width
uniform vec4 colors[MOST_COLORS], palette[MOST_COLORS];
uniform int color_count, palette_count;

in vec4 in_record;  // x, y, birth, seed
in vec4 in_tint;

out vec3 v_place;  // from -1 to 1 across the particle, and how far up the screen that is
flat out vec4 v_color;
flat out vec3 v_shape;  // a streak's tail in radii, a random number, and the age from 0 to 1

const float TAU = 6.2831853;
const float SHUTTER = 0.045;  // the seconds of travel that a streak shows

// Four unrelated numbers from 0 to 1: the PCG4D hash of Jarzynski and Olano.
vec4 random(uint stream) {
    uvec4 v = uvec4(uint(in_record.w), uint(gl_VertexID / 6), stream, 0u) * 1664525u + 1013904223u;
    v.x += v.y * v.w; v.y += v.z * v.x; v.z += v.x * v.y; v.w += v.y * v.z;
    v ^= v >> 16u;
    v.x += v.y * v.w; v.y += v.z * v.x; v.z += v.x * v.y; v.w += v.y * v.z;
    return vec4(v >> 8u) / 16777216.0;
}

vec2 heading(float angle) { return vec2(sin(angle), cos(angle)); }

// How far a particle has gone under gravity and linear drag.
vec2 travel(vec2 velocity, float t) {
    float k = drag * t;
    // The exact form cancels to noise when there is little drag.
    float fall = k < 0.1 ? 0.5 - k / 6.0 + k * k / 24.0 : (k - 1.0 + exp(-k)) / (k * k);
    return velocity * t * (1.0 - k * fall) - vec2(0.0, gravity) * t * t * fall;
}

vec4 color_at(float along, float pick) {
    float stop = along * float(color_count - 1);
    vec4 color = mix(colors[int(stop)], colors[min(int(stop) + 1, color_count - 1)], fract(stop));
    color *= palette[int(pick * float(palette_count))];
    return vec4(in_tint.r < 0.0 ? color.rgb : in_tint.rgb, color.a * in_tint.a);
}

void main() {
    vec4 a = random(0u), b = random(1u), c = random(2u);
    float age = now - in_record.z - duration * a.x;
    float along = age / mix(life.x, life.y, a.y);
    if (along < 0.0 || along >= 1.0) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }

    float pace = mix(0.25, 1.0, vigour);
    vec2 velocity = mix(speed.x, speed.y, a.z) * heading(direction + spread * (a.w - 0.5));
    vec2 gone = pace * travel(velocity, age);
    vec2 draught = sin(TAU * c.xy + age * (2.0 + 3.0 * c.zw)) * vec2(1.0, 0.4);
    vec2 centre = in_record.xy + radius * sqrt(b.x) * heading(TAU * b.y) + gone
        + vigour * wander * draught * (1.0 - exp(-2.0 * age));
    // What swells does so early, and what shrinks does so late.
    float grown = grow > 1.0 ? along * (2.0 - along) : along * along;
    float reach = 0.5 * mix(size.x, size.y, b.z * b.z) * mix(1.0, grow, grown);

    vec4 color = color_at(along, b.w);
    color.a *= 1.0 - vigour * min(flicker, 1.0) * (0.5 + 0.5 * sin(TAU * c.x + age * (9.0 + 14.0 * c.y)));

    int corner = gl_VertexID % 6;
    vec2 place = vec2(corner == 1 || corner >= 4 ? 1.0 : -1.0, corner >= 2 && corner != 4 ? 1.0 : -1.0);
    float tail = 0.0;
    // Only what spins starts at a random angle, so that a still picture is upright.
    vec2 up = heading(spin == vec2(0.0) ? 0.0 : TAU * c.z + vigour * age * mix(spin.x, spin.y, c.w));
    vec2 offset = place * aspect;
#if SHAPE == STREAK
    vec2 stroke = gone - pace * travel(velocity, max(age - SHUTTER, 0.0));
    up = normalize(stroke + vec2(0.0, 1e-5));
    tail = length(stroke) / max(reach, 1e-3);
    place.y -= place.y < 0.0 ? tail : 0.0;
    offset = place;
#elif SHAPE == PAPER
    // It tumbles about a slanted axis, and catches the light as it faces us.
    float tumble = TAU * c.y + vigour * age * (7.0 + 9.0 * c.x), facing = cos(tumble);
    offset.y *= mix(0.4, 0.75, a.x);
    offset = vec2(offset.x + 0.45 * offset.y * sin(tumble), offset.y * facing);
    color.rgb = color.rgb * (0.55 + 0.45 * abs(facing)) + 0.35 * pow(max(sin(tumble + 1.0), 0.0), 12.0);
#elif SHAPE != PICTURE
    color.a *= smoothstep(0.0, 0.06, along);  // soft things do not pop into being
#endif

    vec2 point = centre + reach * (offset.x * vec2(up.y, -up.x) + offset.y * up);
    gl_Position = window.projection * window.view * vec4(point, 0.0, 1.0);
    v_place = vec3(place, dot(place, vec2(-up.x, up.y)));
    v_color = color;
    v_shape = vec3(tail, c.x, along);
}
