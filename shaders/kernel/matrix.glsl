// Code generated from internal/kernel/matrix.go by "go generate ./shaders". DO NOT EDIT.

uint kernel_FirstNonFinite(uvec4[3] m) {
	uint go_result = 0u;
	uint flaws = kernel_nonFinite(m[0]) | (kernel_nonFinite(m[1]) << 4u) | (kernel_nonFinite(m[2]) << 8u);
	if (flaws == 0u) {
		go_result = kernel_None;
	} else {
		go_result = kernel_LowestBit(flaws);
	}
	return go_result;
}

uint kernel_nonFinite(uvec4 row) {
	return kernel_Bit(!kernel_IsFinite(row[0])) | (kernel_Bit(!kernel_IsFinite(row[1])) << 1u) | (kernel_Bit(!kernel_IsFinite(row[2])) << 2u) | (kernel_Bit(!kernel_IsFinite(row[3])) << 3u);
}

uint kernel_Entry(uvec4[3] m, uint i) {
	uint go_result = 0u;
	{
		uint switch_tag = i / 4u;
		if (switch_tag == 0u) {
			go_result = component(m[0], i % 4u);
		} else if (switch_tag == 1u) {
			go_result = component(m[1], i % 4u);
		} else {
			go_result = component(m[2], i % 4u);
		}
	}
	return go_result;
}

uvec4[3] kernel_ReadMatrix(kernel_Span b, uint at) {
	return uvec4[3](kernel_readRow(b, at), kernel_readRow(b, at + 16u), kernel_readRow(b, at + 32u));
}

uvec4 kernel_readRow(kernel_Span b, uint at) {
	uvec3 v = kernel_Span_Vec(b, at);
	return uvec4(v[0], v[1], v[2], kernel_Span_Word(b, at + 12u));
}

dvec4 kernel_WideRow(uvec4 row) {
	return dvec4(kernel_Wide(row[0]), kernel_Wide(row[1]), kernel_Wide(row[2]), kernel_Wide(row[3]));
}

dvec4[3] kernel_Widen(uvec4[3] m) {
	return dvec4[3](kernel_WideRow(m[0]), kernel_WideRow(m[1]), kernel_WideRow(m[2]));
}

double kernel_Apply(dvec4 row, dvec3 x) {
	return go_add(go_add(go_add(kernel_Mul(row[0], x[0]), kernel_Mul(row[1], x[1])), kernel_Mul(row[2], x[2])), row[3]);
}

double kernel_ApplyAbs(dvec4 row, dvec3 x) {
	return go_add(go_add(go_add(kernel_Abs(kernel_Mul(row[0], x[0])), kernel_Abs(kernel_Mul(row[1], x[1]))), kernel_Abs(kernel_Mul(row[2], x[2]))), kernel_Abs(row[3]));
}

struct kernel_Inversion {
	dvec4[3] Adjugate;
	double Determinant;
	dvec4[3] Terms;
	double Permanent;
};
const kernel_Inversion zero_kernel_Inversion = kernel_Inversion(dvec4[3](dvec4(0.0LF), dvec4(0.0LF), dvec4(0.0LF)), 0.0LF, dvec4[3](dvec4(0.0LF), dvec4(0.0LF), dvec4(0.0LF)), 0.0LF);
#define copy_kernel_Inversion(v) kernel_Inversion(v.Adjugate, v.Determinant, v.Terms, v.Permanent)

kernel_Inversion kernel_Invert(dvec4[3] m) {
	kernel_Inversion v = zero_kernel_Inversion;
	for (uint row = 0u; row < 3u; row++) {
		for (uint column = 0u; column < 3u; column++) {
			double a = kernel_Mul(component(component(m, (column + 1u) % 3u), (row + 1u) % 3u), component(component(m, (column + 2u) % 3u), (row + 2u) % 3u));
			double b = kernel_Mul(component(component(m, (column + 1u) % 3u), (row + 2u) % 3u), component(component(m, (column + 2u) % 3u), (row + 1u) % 3u));
			v.Adjugate = with_component(v.Adjugate, row, with_component(component(v.Adjugate, row), column, go_sub(a, b)));
			v.Terms = with_component(v.Terms, row, with_component(component(v.Terms, row), column, go_add(kernel_Abs(a), kernel_Abs(b))));
		}
	}
	dvec3 first = dvec3(m[0][0], m[1][0], m[2][0]);
	v.Determinant = kernel_Apply(v.Adjugate[0], first);
	v.Permanent = kernel_ApplyAbs(v.Terms[0], first);
	return v;
}

bool kernel_Inversion_IsSingular(kernel_Inversion v) {
	return kernel_Abs(v.Determinant) <= kernel_Mul(v.Permanent, packDouble2x32(uvec2(0x0u, 0x3cd00000u)));
}

#define kernel_InversionError packDouble2x32(uvec2(0x0u, 0x3ea00000u))

bool kernel_Inversion_IsIllConditioned(kernel_Inversion v) {
	return kernel_Abs(v.Determinant) <= kernel_Mul(v.Permanent, packDouble2x32(uvec2(0x0u, 0x3ec00000u)) /* 4 * InversionError */);
}

dvec4[3] kernel_Inversion_Inverse(kernel_Inversion v, dvec4[3] m) {
	dvec4[3] inverse = dvec4[3](dvec4(0.0LF), dvec4(0.0LF), dvec4(0.0LF));
	double scale = kernel_Reciprocal(v.Determinant);
	dvec3 translation = dvec3(m[0][3], m[1][3], m[2][3]);
	for (uint row = 0u; row < 3u; row++) {
		dvec4 a = component(v.Adjugate, row);
		inverse = with_component(inverse, row, dvec4(kernel_Mul(a[0], scale), kernel_Mul(a[1], scale), kernel_Mul(a[2], scale), -kernel_Mul(kernel_Apply(a, translation), scale)));
	}
	return inverse;
}
