// Code generated from internal/kernel/work.go by "go generate ./shaders". DO NOT EDIT.

const uint kernel_Screening = 0u;
const uint kernel_Linking = 1u;
const uint kernel_Tallying = 2u;
const uint kernel_Reporting = 3u;

const uint kernel_Doubtful = 1u;
const uint kernel_Tangled = 2u;
const uint kernel_Overlapping = 4u;
const uint kernel_Severed = 8u;
const uint kernel_HoldsInstances = 16u;
const uint kernel_Nests = 32u;
const uint kernel_Unresolved = 64u;
const uint kernel_Boxless = 128u;
const uint kernel_Mislisted = 256u;

struct kernel_Summary {
	uint Flags;
	uint Depth;
	uint Need;
};
const kernel_Summary zero_kernel_Summary = kernel_Summary(0u, 0u, 0u);
#define copy_kernel_Summary(v) kernel_Summary(v.Flags, v.Depth, v.Need)

const uint kernel_FlagsWord = 0u;
const uint kernel_DepthWord = 1u;
const uint kernel_NeedWord = 2u;
const uint kernel_LongEntriesWord = 3u;
const uint kernel_SummaryWords = 4u;

const uint kernel_CountWord = 0u;
const uint kernel_WitnessWord = 1u;
const uint kernel_PositionWord = 2u;
const uint kernel_SlotWord = 3u;
const uint kernel_TallyWords = 4u;

const uint kernel_PrintCountWord = 0u;
const uint kernel_PrintValueWord = 1u;
const uint kernel_PrintIndexWord = 2u;
const uint kernel_PrintWords = 6u;

const uint kernel_RankedWord = 0u;
const uint kernel_RepeatedWord = 1u;
const uint kernel_CounterWords = 4u;

const uint kernel_AuditGroup = 64u;

struct kernel_Params {
	uint When;
	uint Rows;
	uint Geometries;
	uint Lanes;
	uint[8] Enabled;
	uint Summaries;
	uint Prints;
	uint Inactive;
	uint Held;
	uint Again;
	uint Listed;
	uint Reached;
	uint Relinked;
	uint Visited;
	uint Ranks;
	uint Named;
	uint Tallies;
};
const kernel_Params zero_kernel_Params = kernel_Params(0u, 0u, 0u, 0u, uint[8](0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u), 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u);
#define copy_kernel_Params(v) kernel_Params(v.When, v.Rows, v.Geometries, v.Lanes, v.Enabled, v.Summaries, v.Prints, v.Inactive, v.Held, v.Again, v.Listed, v.Reached, v.Relinked, v.Visited, v.Ranks, v.Named, v.Tallies)

struct kernel_Work {
	kernel_Link Link;
	kernel_Box Region;
	uint Row;
	uint Mask;
	uint Depth;
	uint Need;
};
const kernel_Work zero_kernel_Work = kernel_Work(zero_kernel_Link, zero_kernel_Box, 0u, 0u, 0u, 0u);
#define copy_kernel_Work(v) kernel_Work(copy_kernel_Link(v.Link), copy_kernel_Box(v.Region), v.Row, v.Mask, v.Depth, v.Need)

const uint kernel_Piece = 0u;
const uint kernel_Covered = 1u;
const uint kernel_Placed = 2u;

struct kernel_Deferred {
	uint Kind;
	uint Row;
	uint ID;
	uint Part;
	kernel_Link Link;
	kernel_Box Region;
};
const kernel_Deferred zero_kernel_Deferred = kernel_Deferred(0u, 0u, 0u, 0u, zero_kernel_Link, zero_kernel_Box);
#define copy_kernel_Deferred(v) kernel_Deferred(v.Kind, v.Row, v.ID, v.Part, copy_kernel_Link(v.Link), copy_kernel_Box(v.Region))
