// Code generated from shaders by "go generate ./shaders". DO NOT EDIT.

// shaders/control.go

const uint shaders_StructuresBinding = 0u;
const uint shaders_GeometriesBinding = 1u;
const uint shaders_WorkBinding = 2u;
const uint shaders_ListsBinding = 3u;
const uint shaders_FixedBlocks = 4u;

const uint shaders_SetupBinding = 0u;

struct shaders_Setup {
	kernel_Params Params;
	uint Phase;
	uint Serial;
	uint Zero;
	uint FirstStructure;
	uint EndStructure;
	uint FirstGeometry;
	uint EndGeometry;
	uint FirstWord;
	uint EndWord;
	uint Structures;
	uint FirstZero;
	uint EndZero;
	bool Prepares;
	bool Restarts;
	bool Empties;
	bool Forces;
	bool Walks;
	uint StartGroups;
	uint Targets;
	uint Buffers;
	uint LayoutParams;
	uint QueueRoom;
	uint Deferred;
	uint DeferredRoom;
	uint Parts;
	uint PartRoom;
	uint Instances;
	uint InstanceRoom;
	uint Records;
	uint RecordRoom;
	uint Filters;
	uint MostGroups;
	uint MostSteps;
	uint GroupSteps;
	uint Rounds;
	bool KeepBytes;
	uint StackLimit;
};
const shaders_Setup zero_shaders_Setup = shaders_Setup(zero_kernel_Params, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, false, false, false, false, false, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, false, 0u);
#define copy_shaders_Setup(v) shaders_Setup(copy_kernel_Params(v.Params), v.Phase, v.Serial, v.Zero, v.FirstStructure, v.EndStructure, v.FirstGeometry, v.EndGeometry, v.FirstWord, v.EndWord, v.Structures, v.FirstZero, v.EndZero, v.Prepares, v.Restarts, v.Empties, v.Forces, v.Walks, v.StartGroups, v.Targets, v.Buffers, v.LayoutParams, v.QueueRoom, v.Deferred, v.DeferredRoom, v.Parts, v.PartRoom, v.Instances, v.InstanceRoom, v.Records, v.RecordRoom, v.Filters, v.MostGroups, v.MostSteps, v.GroupSteps, v.Rounds, v.KeepBytes, v.StackLimit)

struct shaders_Groups {
	uint X;
	uint Y;
	uint Z;
};
const shaders_Groups zero_shaders_Groups = shaders_Groups(0u, 0u, 0u);
#define copy_shaders_Groups(v) shaders_Groups(v.X, v.Y, v.Z)

const uint shaders_Walking = 0u;
const uint shaders_CheckingParts = 1u;
const uint shaders_CheckingInstances = 2u;
const uint shaders_Sweeping = 3u;
const uint shaders_Listing = 4u;
const uint shaders_Auditing = 5u;
const uint shaders_Done = 6u;
const uint shaders_Stalled = 7u;
const uint shaders_Crowded = 8u;

struct shaders_State {
	shaders_Groups[7] Sizes;
	uint Serial;
	uint Stage;
	uint Cut;
	uint Finished;
	uint Dispatches;
	uint Round;
	uint Queued;
	uint NextRow;
	uint Taken;
	uint Spilled;
	uint Share;
	uint Steps;
	uint Listings;
	uint Audits;
	uint[6] Tasks;
	uint NextTask;
	uint Parts;
	uint Instances;
	uint Deferred;
	uint Records;
	uint[256] Totals;
	uint[256] Below;
};
const shaders_State zero_shaders_State = shaders_State(shaders_Groups[7](zero_shaders_Groups, zero_shaders_Groups, zero_shaders_Groups, zero_shaders_Groups, zero_shaders_Groups, zero_shaders_Groups, zero_shaders_Groups), 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, uint[6](0u, 0u, 0u, 0u, 0u, 0u), 0u, 0u, 0u, 0u, 0u, uint[256](0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u), uint[256](0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u));
#define copy_shaders_State(v) shaders_State(v.Sizes, v.Serial, v.Stage, v.Cut, v.Finished, v.Dispatches, v.Round, v.Queued, v.NextRow, v.Taken, v.Spilled, v.Share, v.Steps, v.Listings, v.Audits, v.Tasks, v.NextTask, v.Parts, v.Instances, v.Deferred, v.Records, v.Totals, v.Below)

const uint shaders_StrideWord = 0u;
const uint shaders_BoundWord = 1u;
const uint shaders_FilterWords = 17u;

struct shaders_Leaf {
	kernel_Work Next;
	uint[14] Trail;
	kernel_Item Item;
	uint Above;
	uint Geometry;
	uint Part;
};
const shaders_Leaf zero_shaders_Leaf = shaders_Leaf(zero_kernel_Work, uint[14](0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u), zero_kernel_Item, 0u, 0u, 0u);
#define copy_shaders_Leaf(v) shaders_Leaf(copy_kernel_Work(v.Next), v.Trail, copy_kernel_Item(v.Item), v.Above, v.Geometry, v.Part)

const uint shaders_Slice = 8192u;

const uint shaders_GroupSize = 64u;

// shaders/glance.go

struct shaders_Sighting {
	bool Clean;
	uint First;
	uint Second;
};
const shaders_Sighting zero_shaders_Sighting = shaders_Sighting(false, 0u, 0u);
#define copy_shaders_Sighting(v) shaders_Sighting(v.Clean, v.First, v.Second)

shaders_Sighting shaders_Glance(uint s, kernel_Item item, kernel_Work below) {
	shaders_Sighting go_result = zero_shaders_Sighting;
	shaders_Sighting seen = zero_shaders_Sighting;
	if (!structures[s].HasInputs || structures[s].Splits || item.Geometry >= structures[s].GeometryIndices) {
		go_result = seen;
	} else {
		uint g = kernel_Structure_Geometry(s, kernel_Structure_RowOf(s, item.Geometry));
		kernel_Stored first = item.First;
		kernel_Stored second = kernel_Item_Part(item, 1u);
		bool copied = item.Form == kernel_TriangleCopy;
		uint mask = item.Mask;
		if (mask == kernel_None) {
			mask = geometries[g].Mask;
		}
		uint odd = kernel_Bit(geometries[g].Type != 0u /* bvh.Triangles */) | kernel_Bit(!geometries[g].Usable) | kernel_Bit(!geometries[g].Plain) | kernel_Bit(!copied && item.Form != kernel_Reference) | kernel_Bit(max(first.Index, second.Index) >= geometries[g].Primitives) | kernel_Bit(item.Count > 1u && first.Index == second.Index) | shaders_conflict(item.Mask, geometries[g].Mask) | shaders_conflict(item.Opaque, geometries[g].Opaque) | (kernel_Bit(mask != kernel_None) * ((mask & 0xffu) & ~below.Mask));
		if (odd != 0u) {
			go_result = seen;
		} else {
			uvec3 a = shaders_indicesOf(g, first.Index);
			uvec3 b = shaders_indicesOf(g, second.Index);
			odd = kernel_Bit(max(max(max(max(max(a[0], a[1]), a[2]), b[0]), b[1]), b[2]) >= geometries[g].Data.Count - min(geometries[g].Data.Count, geometries[g].FirstVertex));
			uvec3[3] p = shaders_cornersOf(g, a);
			uvec3[3] q = shaders_cornersOf(g, b);
			odd |= shaders_escapes(p, below.Region) | shaders_escapes(q, below.Region);
			if (copied) {
				odd |= shaders_differs(p, first.Corner) | shaders_differs(q, second.Corner);
			}
			go_result = shaders_Sighting(odd == 0u, geometries[g].FirstID + first.Index, geometries[g].FirstID + second.Index);
		}
	}
	return go_result;
}

uint shaders_conflict(uint stored, uint given) {
	return kernel_Bit(stored != given) & kernel_Bit(max(stored, given) != kernel_None);
}

uvec3 shaders_indicesOf(uint g, uint triangle) {
	uvec3 go_result = uvec3(0u);
	uint first = 3u * triangle;
	uint stride = geometries[g].Indices.Stride;
	uint at = offset_of(first * stride);
	kernel_Span span = geometries[g].Indices.Span;
	if (geometries[g].Indices.Format == 33u /* bvh.Uint32 */) {
		go_result = uvec3(kernel_Span_Word(span, at), kernel_Span_Word(span, offset_of((first + 1u) * stride)), kernel_Span_Word(span, offset_of((first + 2u) * stride)));
	} else if (geometries[g].Indices.Format == 32u /* bvh.Uint16 */) {
		go_result = uvec3(kernel_Span_Half(span, at), kernel_Span_Half(span, offset_of((first + 1u) * stride)), kernel_Span_Half(span, offset_of((first + 2u) * stride)));
	} else {
		go_result = uvec3(first, first + 1u, first + 2u);
	}
	return go_result;
}

uvec3[3] shaders_cornersOf(uint g, uvec3 indices) {
	kernel_Span span = geometries[g].Data.Span;
	uint stride = geometries[g].Data.Stride;
	uint first = geometries[g].FirstVertex;
	return uvec3[3](kernel_Span_Vec(span, offset_of((first + indices[0]) * stride)), kernel_Span_Vec(span, offset_of((first + indices[1]) * stride)), kernel_Span_Vec(span, offset_of((first + indices[2]) * stride)));
}

uint shaders_escapes(uvec3[3] corner, kernel_Box region) {
	return shaders_escapesOn(corner[0][0], corner[1][0], corner[2][0], region.Min[0], region.Max[0]) | shaders_escapesOn(corner[0][1], corner[1][1], corner[2][1], region.Min[1], region.Max[1]) | shaders_escapesOn(corner[0][2], corner[1][2], corner[2][2], region.Min[2], region.Max[2]);
}

uint shaders_escapesOn(uint a, uint b, uint c, int low, int high) {
	int x = kernel_KeyOf(a);
	int y = kernel_KeyOf(b);
	int z = kernel_KeyOf(c);
	return kernel_Bit(min(min(x, y), z) < max(low, -0x5dccb9a1 /* 1 - kernel.HugeBits */)) | kernel_Bit(max(max(x, y), z) > min(high, 0x5dccb9a1 /* kernel.HugeBits - 1 */));
}

uint shaders_differs(uvec3[3] a, uvec3[3] b) {
	return (a[0][0] ^ b[0][0]) | (a[0][1] ^ b[0][1]) | (a[0][2] ^ b[0][2]) | (a[1][0] ^ b[1][0]) | (a[1][1] ^ b[1][1]) | (a[1][2] ^ b[1][2]) | (a[2][0] ^ b[2][0]) | (a[2][1] ^ b[2][1]) | (a[2][2] ^ b[2][2]);
}

// shaders/probe.go

const uint shaders_Probes = 13u;

uint shaders_Probe(uint kind, uint a, uint b) {
	uint go_result = 0u;
	double x = kernel_Wide(a);
	double y = kernel_Wide(b);
	float p = kernel_Float((a & 0x7fffffu) | kernel_One);
	float q = kernel_Float((b & 0x7fffffu) | kernel_One);
	double third = kernel_Mul(double(p), packDouble2x32(uvec2(0x55555555u, 0x3fd55555u)));
	if (kind == 0u) {
		go_result = kernel_Narrow(x);
	} else if (kind == 1u) {
		go_result = kernel_Sum(a, b);
	} else if (kind == 2u) {
		go_result = kernel_Narrow(kernel_Mul(x, y));
	} else if (kind == 3u) {
		go_result = kernel_Bits(go_sub(kernel_Mul32(p, q), q));
	} else if (kind == 4u) {
		go_result = kernel_Narrow(go_sub(kernel_Mul(third, 3.0LF), double(p)));
	} else if (kind == 5u) {
		go_result = kernel_Bits(go_sub(go_add(p, 1048576.0), 1048576.0));
	} else if (kind == 6u) {
		go_result = kernel_Narrow(go_sub(kernel_Mul(kernel_Reciprocal(third), third), 1.0LF));
	} else if (kind == 7u) {
		go_result = kernel_Bits(float(int(a)));
	} else if (kind == 8u) {
		go_result = kernel_Narrow(go_min(x, y)) - kernel_Narrow(go_max(x, y));
	} else if (kind == 9u) {
		go_result = go_shl(a, b % 64u) ^ uint(go_shr(int(a), b % 64u)) ^ uint(go_div(int(a), int((b >> 20u) | 1u)) + go_rem(int(b), 7));
	} else if (kind == 10u) {
		dvec4[3] m = dvec4[3](dvec4(third, x, 1.0LF, 0.0LF), dvec4(1.0LF, third, y, 0.0LF), dvec4(double(q), 1.0LF, third, 0.0LF));
		kernel_Inversion inversion = kernel_Invert(m);
		double exact = component(component(inversion.Terms, b % 3u), a % 3u);
		go_result = kernel_Narrow(go_sub(exact, kernel_Wide(min(kernel_Narrow(exact), 0x7f7fffffu /* kernel.Infinity - 1 */))));
	} else if (kind == 11u) {
		go_result = kernel_Offset_Low(min(kernel_Advance(offset_of(a >> 2u), b >> (a % 32u), a % 64u), 0x80000000u));
	} else {
		go_result = kernel_FromHalf(a & 0xffffu) + kernel_OnesCount(b) + kernel_LowestBit(b | 0x80000000u);
	}
	return go_result;
}
