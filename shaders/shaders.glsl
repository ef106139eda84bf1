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
const shaders_Setup zero_shaders_Setup = shaders_Setup(zero_kernel_Params, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, false, false, false, false, false, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, false, 0u);

struct shaders_Groups {
	uint X;
	uint Y;
	uint Z;
};
const shaders_Groups zero_shaders_Groups = shaders_Groups(0u, 0u, 0u);

const uint shaders_Walking = 1u;
const uint shaders_Sweeping = 2u;
const uint shaders_Done = 3u;
const uint shaders_Stalled = 4u;

struct shaders_State {
	shaders_Groups Walk;
	shaders_Groups Sweep;
	shaders_Groups Copy;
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
	uint Audits;
	uint NextTask;
	uint Tasks;
	uint Listings;
	uint ListingTasks;
	uint Deferred;
	uint Records;
	uint[256] Totals;
	uint[256] Below;
};
const shaders_State zero_shaders_State = shaders_State(zero_shaders_Groups, zero_shaders_Groups, zero_shaders_Groups, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, uint[256](0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u), uint[256](0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u));

const uint shaders_StrideWord = 0u;
const uint shaders_BoundedWord = 1u;
const uint shaders_BoundWord = 2u;
const uint shaders_FilterWords = 18u;

const uint shaders_SweepSlice = 8192u;

const uint shaders_GroupSize = 64u;

// shaders/probe.go

const uint shaders_Probes = 12u;

uint shaders_Probe(uint kind, uint a, uint b) {
	double x = kernel_Wide(a);
	double y = kernel_Wide(b);
	float p = kernel_Float((a & 0x7fffffu) | kernel_One);
	float q = kernel_Float((b & 0x7fffffu) | kernel_One);
	double third = kernel_Mul(double(p), 0.33333333333333331LF);
	if (kind == 0u) {
		return kernel_Narrow(x);
	} else if (kind == 1u) {
		return kernel_Sum(a, b);
	} else if (kind == 2u) {
		return kernel_Narrow(kernel_Mul(x, y));
	} else if (kind == 3u) {
		return kernel_Bits(go_sub(kernel_Mul32(p, q), q));
	} else if (kind == 4u) {
		return kernel_Narrow(go_sub(kernel_Mul(third, 3.0LF), double(p)));
	} else if (kind == 5u) {
		return kernel_Bits(go_sub(go_add(p, 1048576.0), 1048576.0));
	} else if (kind == 6u) {
		return kernel_Narrow(go_sub(kernel_Mul(kernel_Reciprocal(third), third), 1.0LF));
	} else if (kind == 7u) {
		return kernel_Bits(float(int(a)));
	} else if (kind == 8u) {
		return kernel_Narrow(go_min(x, y)) - kernel_Narrow(go_max(x, y));
	} else if (kind == 9u) {
		return go_shl(a, b % 64u) ^ uint(go_shr(int(a), b % 64u)) ^ uint(go_div(int(a), int((b >> 20u) | 1u)) + go_rem(int(b), 7));
	} else if (kind == 10u) {
		return kernel_Offset_Low(min(kernel_Advance(offset_of(a >> 2u), b >> (a % 32u), a % 64u), 0x80000000u));
	}
	return kernel_FromHalf(a & 0xffffu) + kernel_OnesCount(b) + kernel_LowestBit(b | 0x80000000u);
}
