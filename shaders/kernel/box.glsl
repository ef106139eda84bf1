// Code generated from internal/kernel/box.go by "go generate ./shaders". DO NOT EDIT.

struct kernel_Box {
	ivec3 Min;
	ivec3 Max;
};
const kernel_Box zero_kernel_Box = kernel_Box(ivec3(0), ivec3(0));
#define copy_kernel_Box(v) kernel_Box(v.Min, v.Max)

const uint kernel_beyond = 0x7fffffffu;

kernel_Box kernel_Everything() {
	return kernel_Box(ivec3(-0x7f800000 /* -Infinity */, -0x7f800000 /* -Infinity */, -0x7f800000 /* -Infinity */), ivec3(0x7f800000 /* Infinity */, 0x7f800000 /* Infinity */, 0x7f800000 /* Infinity */));
}

kernel_Box kernel_Nothing() {
	return kernel_Box(ivec3(0x7fffffff /* beyond */, 0x7fffffff /* beyond */, 0x7fffffff /* beyond */), ivec3(-0x7fffffff /* -beyond */, -0x7fffffff /* -beyond */, -0x7fffffff /* -beyond */));
}

kernel_Box kernel_FloatBox(uvec3 low, uvec3 high) {
	kernel_Box go_result = zero_kernel_Box;
	if (max(kernel_Largest(low), kernel_Largest(high)) > kernel_Infinity) {
		go_result = kernel_Nothing();
	} else {
		go_result = kernel_Box(kernel_keysOf(low), kernel_keysOf(high));
	}
	return go_result;
}

ivec3 kernel_keysOf(uvec3 v) {
	return ivec3(kernel_KeyOf(v[0]), kernel_KeyOf(v[1]), kernel_KeyOf(v[2]));
}

bool kernel_Box_HasNaN(kernel_Box b) {
	return b.Min[0] == 0x7fffffff /* beyond */;
}

bool kernel_Box_IsEmpty(kernel_Box b) {
	return b.Min[0] > b.Max[0] || b.Min[1] > b.Max[1] || b.Min[2] > b.Max[2];
}

bool kernel_Box_IsFinite(kernel_Box b) {
	return min(min(min(min(min(b.Min[0], b.Min[1]), b.Min[2]), b.Max[0]), b.Max[1]), b.Max[2]) > -0x7f800000 /* -Infinity */ && max(max(max(max(max(b.Min[0], b.Min[1]), b.Min[2]), b.Max[0]), b.Max[1]), b.Max[2]) < 0x7f800000 /* Infinity */;
}

int kernel_Box_Face(kernel_Box b, uint face) {
	int go_result = 0;
	if (face < 3u) {
		go_result = component(b.Min, face);
	} else {
		go_result = component(b.Max, face - 3u);
	}
	return go_result;
}

void kernel_Box_Intersect(inout kernel_Box b, kernel_Box other) {
	b.Min = ivec3(max(b.Min[0], other.Min[0]), max(b.Min[1], other.Min[1]), max(b.Min[2], other.Min[2]));
	b.Max = ivec3(min(b.Max[0], other.Max[0]), min(b.Max[1], other.Max[1]), min(b.Max[2], other.Max[2]));
}

void kernel_Box_Unite(inout kernel_Box b, kernel_Box other) {
	b.Min = ivec3(min(b.Min[0], other.Min[0]), min(b.Min[1], other.Min[1]), min(b.Min[2], other.Min[2]));
	b.Max = ivec3(max(b.Max[0], other.Max[0]), max(b.Max[1], other.Max[1]), max(b.Max[2], other.Max[2]));
}

uint kernel_Box_Cuts(kernel_Box b, kernel_Box other) {
	return kernel_Bit(other.Min[0] < b.Min[0]) | (kernel_Bit(other.Min[1] < b.Min[1]) << 1u) | (kernel_Bit(other.Min[2] < b.Min[2]) << 2u) | (kernel_Bit(other.Max[0] > b.Max[0]) << 3u) | (kernel_Bit(other.Max[1] > b.Max[1]) << 4u) | (kernel_Bit(other.Max[2] > b.Max[2]) << 5u);
}

uint kernel_Bit(bool b) {
	uint go_result = 0u;
	if (b) {
		go_result = 1u;
	} else {
		go_result = 0u;
	}
	return go_result;
}
