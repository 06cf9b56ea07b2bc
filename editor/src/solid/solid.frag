precision highp float;

in vec3 v_position;
in vec3 v_normal;
in vec2 v_coordinates;
in vec4 v_paint;
flat in vec4 v_facts;

uniform sampler2D image;
uniform vec4 colour;
// Whether there is an image, whether the back is seen too, and whether low alpha is a hole.
uniform vec3 material;
uniform vec3 eye;
// The elevation of the cut, the id of the lit room, and whether heat shows.
uniform vec3 look;
uniform vec3 accent;
uniform vec3 hot;

out vec4 pixel;

void main() {
    vec4 texel = mix(vec4(1.0), texture(image, v_coordinates), material.x);
    vec3 flat_normal = cross(dFdx(v_position), dFdy(v_position));
    // A mirrored use shares its draw call, so faces are culled here.
    bool is_back = gl_FrontFacing == (v_facts.y > 0.5);
    if (v_position.z > look.x || is_back && material.y < 0.5 || material.z * (0.5 - texel.a * colour.a) > 0.0) {
        discard;
    }
    vec3 normal = normalize(dot(v_normal, v_normal) > 0.0 ? v_normal * (is_back ? -1.0 : 1.0) : flat_normal);
    float sun = max(dot(normal, vec3(0.36, -0.48, 0.8)), 0.0);
    float lamp = abs(dot(normal, normalize(eye - v_position)));
    vec3 lit = colour.rgb * v_paint.rgb * pow(texel.rgb, vec3(2.2)) * (0.22 + 0.6 * sun + 0.35 * lamp);
    vec3 shown = mix(pow(lit, vec3(1.0 / 2.2)), hot, 0.55 * look.z * v_facts.z);
    pixel = vec4(mix(shown, accent, abs(v_facts.x - look.y) < 0.5 ? 0.35 : 0.0), 1.0);
}
