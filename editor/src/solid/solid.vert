in vec3 position;
in vec3 normal;
in vec2 coordinates;
in vec4 paint;
// One use of the mesh: its transform by rows, then its room's id, whether it is mirrored, and its heat.
in vec4 row_x;
in vec4 row_y;
in vec4 row_z;
in vec4 facts;

uniform mat4 matrix;

out vec3 v_position;
out vec3 v_normal;
out vec2 v_coordinates;
out vec4 v_paint;
flat out vec4 v_facts;

void main() {
    vec4 point = vec4(position, 1.0);
    v_position = vec3(dot(row_x, point), dot(row_y, point), dot(row_z, point));
    v_normal = vec3(dot(row_x.xyz, normal), dot(row_y.xyz, normal), dot(row_z.xyz, normal));
    v_coordinates = coordinates;
    v_paint = paint;
    v_facts = facts;
    gl_Position = matrix * vec4(v_position, 1.0);
}
