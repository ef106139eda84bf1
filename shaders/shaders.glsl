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

// shaders/probe.go

const uint shaders_Probes = 12u;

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
		go_result = kernel_Offset_Low(min(kernel_Advance(offset_of(a >> 2u), b >> (a % 32u), a % 64u), 0x80000000u));
	} else {
		go_result = kernel_FromHalf(a & 0xffffu) + kernel_OnesCount(b) + kernel_LowestBit(b | 0x80000000u);
	}
	return go_result;
}
