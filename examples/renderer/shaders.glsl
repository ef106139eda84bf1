// Three compute shaders, chosen by a macro. The ray log's snippet comes before this text.
layout(local_size_x = 64) in;

struct Node {
    vec3 low;
    uint first; // the left child, which the right one follows; or a leaf's first entry
    vec3 high;
    uint count; // a leaf's entries, or 0
};

layout(std430, binding = 0) buffer Vertices { vec4 vertices[]; };
layout(std430, binding = 1) readonly buffer Indices { uint indices[]; };
layout(std430, binding = 2) buffer Nodes { Node nodes[]; };
layout(std430, binding = 3) readonly buffer Entries { uint entries[]; };
layout(std430, binding = 4) readonly buffer ByDepth { uint by_depth[]; };

vec3 corner(uint entry, uint i) { return vertices[indices[3u * entries[entry] + i]].xyz; }

#ifdef DEFORM
layout(location = 0) uniform float seconds;

void main() {
    uint v = gl_GlobalInvocationID.x;
    if (v >= COLUMNS * ROWS) return;
    vec2 at = vec2(v % COLUMNS, v / COLUMNS) / vec2(COLUMNS - 1, ROWS - 1);
    float phase = 9.0 * at.x + 2.5 * at.y - 2.0 * seconds;
    vertices[v] = vec4(3.2 * at.x - 1.6, 2.0 * at.y - 1.0 + 0.06 * at.x * cos(phase), 0.25 * at.x * sin(phase), 1.0);
}
#endif

#ifdef REFIT
layout(location = 0) uniform uvec2 level; // a range of by_depth

void main() {
    uint place = level.x + gl_GlobalInvocationID.x;
    if (place >= level.y) return;
    Node node = nodes[by_depth[place]];
    if (node.count == 0u) {
        node.low = min(nodes[node.first].low, nodes[node.first + 1u].low);
        node.high = max(nodes[node.first].high, nodes[node.first + 1u].high);
    } else {
        node.low = node.high = corner(node.first, 0u);
        for (uint i = 1u; i < 3u * node.count; i++) {
            vec3 point = corner(node.first + i / 3u, i % 3u);
            node.low = min(node.low, point);
            node.high = max(node.high, point);
        }
    }
    nodes[by_depth[place]] = node;
}
#endif

#ifdef TRACE
layout(location = 0) uniform bool log_rays;
layout(binding = 0, rgba8) writeonly uniform image2D picture;

const vec3 EYE = vec3(0.9, 0.4, 4.0);
const float FAR = 100.0;
// Rays overshoot edges and boxes by this share, so that rounding opens no seams.
const float OVERSHOOT = 1.0 / 65536.0;

bool meets(Node node, vec3 direction, float t) {
    vec3 a = (node.low - EYE) / direction, b = (node.high - EYE) / direction;
    vec3 enter = min(a, b), leave = max(a, b);
    return max(max(enter.x, enter.y), max(enter.z, 0.0)) <= min(min(leave.x, leave.y), min(leave.z, t)) * (1.0 + OVERSHOOT);
}

// Möller and Trumbore's test.
void intersect(uint entry, vec3 direction, inout float t, inout vec3 normal) {
    vec3 base = corner(entry, 0u), e1 = corner(entry, 1u) - base, e2 = corner(entry, 2u) - base;
    vec3 p = cross(direction, e2), q = cross(EYE - base, e1);
    vec3 hit = vec3(dot(EYE - base, p), dot(direction, q), dot(e2, q)) / dot(e1, p);
    if (min(hit.x, hit.y) >= -OVERSHOOT && hit.x + hit.y <= 1.0 + OVERSHOOT && hit.z > 0.0 && hit.z < t) {
        t = hit.z;
        normal = normalize(cross(e1, e2));
    }
}

void main() {
    ivec2 size = imageSize(picture);
    ivec2 pixel = ivec2(gl_GlobalInvocationID.x % size.x, gl_GlobalInvocationID.x / size.x);
    if (pixel.y >= size.y) return;
    vec2 screen = (vec2(pixel) + 0.5 - 0.5 * vec2(size)) / float(size.y);
    vec3 ahead = normalize(-EYE), right = normalize(cross(ahead, vec3(0, 1, 0)));
    vec3 direction = 1.5 * ahead + screen.x * right + screen.y * cross(right, ahead);

    float t = FAR;
    vec3 normal = vec3(0);
    uint stack[STACK_SIZE];
    stack[0] = 0u;
    for (int depth = 1; depth > 0;) {
        Node node = nodes[stack[--depth]];
        if (!meets(node, direction, t)) continue;
        for (uint i = 0u; i < node.count; i++) intersect(node.first + i, direction, t, normal);
        if (node.count == 0u && depth + 2 <= STACK_SIZE) {
            stack[depth++] = node.first;
            stack[depth++] = node.first + 1u;
        }
    }
    if (log_rays) {
        bvhcheck_log_ray(t < FAR ? BVHCHECK_CLOSEST_HIT : BVHCHECK_MISS, uvec3(pixel, 0), EYE, direction, 0.0, t, 1u);
    }
    vec3 colour = vec3(0.05, 0.08, 0.16);
    if (t < FAR) colour = vec3(0.95, 0.55, 0.15) * (0.3 + 0.7 * abs(dot(normal, normalize(vec3(-0.6, 0.4, 0.7)))));
    imageStore(picture, pixel, vec4(colour, 1.0));
}
#endif
