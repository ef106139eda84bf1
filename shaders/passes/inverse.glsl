// Code generated from cpu/inverse.go by "go generate ./shaders". DO NOT EDIT.

#define cpu_otherInversionError packDouble2x32(uvec2(0xeb1c432du, 0x3f1a36e2u))

#define cpu_smallestNormal packDouble2x32(uvec2(0x0u, 0x38100000u))

bool cpu_checkMatrices(uint s, kernel_Fault f) {
	bool go_result = false;
	uvec4[3] known = w_leaf.Forward;
	if (!w_leaf.HasForward) {
		known = w_leaf.Inverse;
	}
	uint entry = kernel_FirstNonFinite(known);
	if (entry != kernel_None) {
		cpu_emit(s, cpu_recoded(f, 10u /* fault.NonFiniteTransform */, entry, kernel_Entry(known, entry), 0u));
		go_result = false;
	} else {
		dvec4[3] matrix = kernel_Widen(known);
		kernel_Inversion inversion = kernel_Invert(matrix);
		if (!w_leaf.HasForward || !w_leaf.HasInverse) {
			if (kernel_Inversion_IsSingular(inversion) && !structures[s].HasInputs) {
				cpu_emit(s, cpu_recoded(f, 11u /* fault.SingularTransform */, 0u, 0u, 0u));
			}
			go_result = !kernel_Inversion_IsIllConditioned(inversion);
		} else {
			entry = kernel_FirstNonFinite(w_leaf.Inverse);
			if (entry != kernel_None) {
				if (structures[s].API != 2u /* bvh.DXR */ || !kernel_Inversion_IsSingular(inversion)) {
					cpu_emit(s, cpu_recoded(f, 86u /* fault.BadInverse */, entry, kernel_Entry(w_leaf.Inverse, entry), cpu_identity(entry)));
				}
				go_result = false;
			} else if (kernel_Inversion_IsIllConditioned(inversion)) {
				go_result = false;
			} else {
				go_result = cpu_checkProduct(s, matrix, inversion, f);
			}
		}
	}
	return go_result;
}

uint cpu_identity(uint entry) {
	return kernel_One * kernel_Bit(entry % 5u == 0u);
}

bool cpu_checkProduct(uint s, dvec4[3] m, kernel_Inversion inversion, kernel_Fault f) {
	bool go_result = false;
	bool go_returned = false;
	double scale = kernel_Mul(kernel_Abs(kernel_Reciprocal(inversion.Determinant)), kernel_InversionError);
	double drift = kernel_Mul(inversion.Permanent, scale);
	for (uint i = 0u; i < 12u; i++) {
		dvec4 row = kernel_WideRow(uvec4(kernel_Entry(w_leaf.Inverse, i & ~3u), kernel_Entry(w_leaf.Inverse, (i & ~3u) + 1u), kernel_Entry(w_leaf.Inverse, (i & ~3u) + 2u), kernel_Entry(w_leaf.Inverse, (i & ~3u) + 3u)));
		dvec3 column = dvec3(component(m[0], i % 4u), component(m[1], i % 4u), component(m[2], i % 4u));
		if (i % 4u != 3u) {
			row[3] = 0.0LF;
		}
		double product = kernel_Apply(row, column);
		double allowed = kernel_Mul(kernel_ApplyAbs(component(inversion.Terms, i / 4u), column), scale);
		if (i % 5u == 0u) {
			allowed = go_max(allowed, drift);
		}
		allowed = go_add(allowed, kernel_ApplyAbs(dvec4(cpu_smallestNormal, cpu_smallestNormal, cpu_smallestNormal, packDouble2x32(uvec2(0x0u, 0x38300000u)) /* 4 * smallestNormal */), column));
		if (structures[s].AnyInversion) {
			allowed = go_max(allowed, kernel_Mul(go_max(1.0LF, kernel_ApplyAbs(row, column)), cpu_otherInversionError));
		}
		if (w_leaf.Eliminated) {
			allowed = go_max(allowed, cpu_eliminationError(m, row));
		}
		if (kernel_Abs(go_sub(product, kernel_Wide(cpu_identity(i)))) > allowed) {
			cpu_emit(s, cpu_recoded(f, 86u /* fault.BadInverse */, i, kernel_Narrow(product), cpu_identity(i)));
			go_result = false;
			go_returned = true;
			break;
		}
	}
	if (!go_returned) {
		go_result = true;
	}
	return go_result;
}

double cpu_eliminationError(dvec4[3] m, dvec4 row) {
	dvec3 largest = dvec3(0.0LF);
	for (uint i = 0u; i < 3u; i++) {
		largest = with_component(largest, i, go_max(go_max(go_max(kernel_Abs(component(m, i)[0]), kernel_Abs(component(m, i)[1])), kernel_Abs(component(m, i)[2])), kernel_Abs(component(m, i)[3])));
	}
	return kernel_Mul(kernel_ApplyAbs(row, largest), packDouble2x32(uvec2(0x0u, 0x3ea80000u)) /* 12 * kernel.Unit */);
}

kernel_Instance w_leaf = zero_kernel_Instance;
