// Records rays for "bvhcheck replay", in the 52-byte layout of PIX's DXR
// invocation log. Include it after #version 430 or later, in OpenGL or Vulkan.
//
// Bind two storage buffers, and zero the counter before each run:
//   the counter  4 bytes
//   the records  52 bytes times the capacity; bind exactly that range
// Records past the capacity are dropped, but they are counted, so the counter
// tells the capacity that a second run needs.
//
// To choose the bindings, define these macros first.

#ifndef BVHCHECK_RAYLOG_GLSL
#define BVHCHECK_RAYLOG_GLSL

#ifndef BVHCHECK_RAYLOG_COUNTER_BINDING
#define BVHCHECK_RAYLOG_COUNTER_BINDING 6
#endif
#ifndef BVHCHECK_RAYLOG_RECORDS_BINDING
#define BVHCHECK_RAYLOG_RECORDS_BINDING 7
#endif
#ifdef BVHCHECK_RAYLOG_SET // Vulkan only; the default is 0
#define BVHCHECK_RAYLOG_LAYOUT(b) layout(std430, set = BVHCHECK_RAYLOG_SET, binding = b)
#else
#define BVHCHECK_RAYLOG_LAYOUT(b) layout(std430, binding = b)
#endif

BVHCHECK_RAYLOG_LAYOUT(BVHCHECK_RAYLOG_COUNTER_BINDING) buffer BvhcheckRaylogCounter { uint bvhcheck_raylog_counter; };
BVHCHECK_RAYLOG_LAYOUT(BVHCHECK_RAYLOG_RECORDS_BINDING) buffer BvhcheckRaylogRecords { uint bvhcheck_raylog_words[]; };

// The kinds of record, and what t is in each.
const uint BVHCHECK_INTERSECTION = 8u; // the nearest accepted hit so far, at first the ray's end
const uint BVHCHECK_ANY_HIT = 9u;      // a candidate hit
const uint BVHCHECK_CLOSEST_HIT = 10u; // the accepted hit
const uint BVHCHECK_MISS = 11u;        // the ray's end

// Appends one record. The index names the pixel or thread, the ray is in world
// space, and the flags are those of Vulkan and DXR. A traversal that accepts
// every triangle passes 1u (force opaque), and a shadow ray 5u (and first hit).
void bvhcheck_log_ray(uint kind, uvec3 index, vec3 origin, vec3 direction, float t_min, float t, uint flags) {
    uint slot = atomicAdd(bvhcheck_raylog_counter, 1u);
    if (slot >= uint(bvhcheck_raylog_words.length()) / 13u) {
        return;
    }
    uint at = 13u * slot;
    bvhcheck_raylog_words[at] = kind;
    for (uint axis = 0u; axis < 3u; axis++) {
        bvhcheck_raylog_words[at + 1u + axis] = index[axis];
        bvhcheck_raylog_words[at + 4u + axis] = floatBitsToUint(origin[axis]);
        bvhcheck_raylog_words[at + 7u + axis] = floatBitsToUint(direction[axis]);
    }
    bvhcheck_raylog_words[at + 10u] = floatBitsToUint(t_min);
    bvhcheck_raylog_words[at + 11u] = floatBitsToUint(t);
    bvhcheck_raylog_words[at + 12u] = flags;
}

#endif
