// Code generated from internal/kernel/decoded.go by "go generate ./shaders". DO NOT EDIT.

const uint kernel_None = 0xffffffffu;

struct kernel_Fault {
	uint Code;
	bool Placed;
	uint At;
	uint Slot;
	uint Geometry;
	uint Primitive;
	uint Vertex;
	uint Detail;
	uint Found;
	uint Expected;
	uint Count;
	kernel_Address Related;
};
const kernel_Fault zero_kernel_Fault = kernel_Fault(0u, false, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, zero_kernel_Address);
#define copy_kernel_Fault(v) kernel_Fault(v.Code, v.Placed, v.At, v.Slot, v.Geometry, v.Primitive, v.Vertex, v.Detail, v.Found, v.Expected, v.Count, copy_kernel_Address(v.Related))

kernel_Fault kernel_NewFault(uint code, uint detail, uint found, uint expected) {
	return kernel_Fault(code, false, 0u, kernel_None, kernel_None, kernel_None, kernel_None, detail, found, expected, 0u, zero_kernel_Address);
}

kernel_Fault kernel_FaultAt(uint code, uint at, uint field, uint found, uint expected) {
	kernel_Fault f = kernel_NewFault(code, field, found, expected);
	f.Placed = true;
	f.At = at;
	return f;
}

kernel_Fault kernel_OutOfRange(uint at, uint link, uint region, uint end) {
	kernel_Fault f = kernel_FaultAt(34u /* fault.ChildOutOfRange */, at, region, link, 0u);
	f.Related = kernel_AddressOf(end);
	return f;
}

kernel_Fault kernel_Truncated(kernel_Span b, uint need) {
	return kernel_FaultAt(33u /* fault.Truncated */, 0u, 16u /* fault.FieldSize */, kernel_Offset_Low(b.Size), need);
}

const uint kernel_NoLink = 0u;
const uint kernel_NodeLink = 1u;
const uint kernel_ListLink = 2u;
const uint kernel_RangeLink = 3u;
const uint kernel_HeaderLink = 4u;

struct kernel_Link {
	uint Kind;
	uint Tag;
	uint Key;
	uint Count;
	uint At;
};
const kernel_Link zero_kernel_Link = kernel_Link(0u, 0u, 0u, 0u, 0u);
#define copy_kernel_Link(v) kernel_Link(v.Kind, v.Tag, v.Key, v.Count, v.At)

uint kernel_ListKey(uint at, uint variant) {
	return kernel_Offset_Low(at >> 2u) + variant;
}

const uint kernel_UnknownLevel = 0u;
const uint kernel_BottomLevel = 1u;
const uint kernel_TopLevel = 2u;

struct kernel_Header {
	kernel_Slot Root;
	uint Entry;
	uint Level;
	bool KeepsDegenerates;
	uint Entries;
	uint Step;
	uint Audits;
	uint Listings;
	uint[16] Words;
};
const kernel_Header zero_kernel_Header = kernel_Header(zero_kernel_Slot, 0u, 0u, false, 0u, 0u, 0u, 0u, uint[16](0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u));
#define copy_kernel_Header(v) kernel_Header(copy_kernel_Slot(v.Root), v.Entry, v.Level, v.KeepsDegenerates, v.Entries, v.Step, v.Audits, v.Listings, v.Words)

struct kernel_Node {
	kernel_Fault Fault;
	uint Used;
	uint Mask;
	uint[16] Words;
};
const kernel_Node zero_kernel_Node = kernel_Node(zero_kernel_Fault, 0u, 0u, uint[16](0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u));
#define copy_kernel_Node(v) kernel_Node(copy_kernel_Fault(v.Fault), v.Used, v.Mask, v.Words)

struct kernel_Slot {
	kernel_Fault Fault;
	kernel_Link Link;
	kernel_Box Box;
	bool OwnBox;
};
const kernel_Slot zero_kernel_Slot = kernel_Slot(zero_kernel_Fault, zero_kernel_Link, zero_kernel_Box, false);
#define copy_kernel_Slot(v) kernel_Slot(copy_kernel_Fault(v.Fault), copy_kernel_Link(v.Link), copy_kernel_Box(v.Box), v.OwnBox)

const uint kernel_Reference = 0u;
const uint kernel_BoxReference = 1u;
const uint kernel_BoxCopy = 2u;
const uint kernel_TriangleCopy = 3u;
const uint kernel_EdgeCopy = 4u;
const uint kernel_IndexCopy = 5u;
const uint kernel_InstanceCopy = 6u;

struct kernel_Stored {
	uint Index;
	uvec3[3] Corner;
};
const kernel_Stored zero_kernel_Stored = kernel_Stored(0u, uvec3[3](uvec3(0u), uvec3(0u), uvec3(0u)));
#define copy_kernel_Stored(v) kernel_Stored(v.Index, v.Corner)

struct kernel_Item {
	kernel_Fault Fault;
	kernel_Link Next;
	uint Form;
	uint Count;
	uint Geometry;
	uint Mask;
	uint Opaque;
	bool Rotated;
	kernel_Stored First;
	kernel_Stored Second;
};
const kernel_Item zero_kernel_Item = kernel_Item(zero_kernel_Fault, zero_kernel_Link, 0u, 0u, 0u, 0u, 0u, false, zero_kernel_Stored, zero_kernel_Stored);
#define copy_kernel_Item(v) kernel_Item(copy_kernel_Fault(v.Fault), copy_kernel_Link(v.Next), v.Form, v.Count, v.Geometry, v.Mask, v.Opaque, v.Rotated, copy_kernel_Stored(v.First), copy_kernel_Stored(v.Second))

void kernel_Item_Refer(inout kernel_Item item, uint form, uint geometry, uint index) {
	item.Fault.Code = 0u;
	item.Next.Kind = kernel_NoLink;
	item.Form = form;
	item.Count = 1u;
	item.Geometry = geometry;
	item.Mask = kernel_None;
	item.Opaque = kernel_None;
	item.Rotated = false;
	item.First.Index = index;
}

struct kernel_Audit {
	kernel_Fault Fault;
	kernel_Link Used;
	uint Lists;
	uint Listed;
};
const kernel_Audit zero_kernel_Audit = kernel_Audit(zero_kernel_Fault, zero_kernel_Link, 0u, 0u);
#define copy_kernel_Audit(v) kernel_Audit(copy_kernel_Fault(v.Fault), copy_kernel_Link(v.Used), v.Lists, v.Listed)

kernel_Audit kernel_NewAudit() {
	return kernel_Audit(zero_kernel_Fault, zero_kernel_Link, kernel_None, kernel_None);
}

struct kernel_Address {
	uint Low;
	uint High;
};
const kernel_Address zero_kernel_Address = kernel_Address(0u, 0u);
#define copy_kernel_Address(v) kernel_Address(v.Low, v.High)

kernel_Address kernel_AddressOf(uint at) {
	return kernel_Address(kernel_Offset_Low(at), kernel_Offset_High(at));
}

const uint kernel_ByAddress = 0u;
const uint kernel_ByKey = 1u;
const uint kernel_Unnamed = 2u;

struct kernel_Instance {
	kernel_Fault Fault;
	uint Naming;
	kernel_Address Start;
	uint OtherEntry;
	bool NamesBase;
	uint Below;
	kernel_Address Base;
	bool HasBase;
	bool Placeholder;
	uvec4[3] Forward;
	uvec4[3] Inverse;
	bool HasForward;
	bool HasInverse;
	bool Eliminated;
	uint Mask;
	uint CustomIndex;
	uint HitGroup;
	uint Flags;
	uint FlagBits;
	bool InheritsOpacity;
};
const kernel_Instance zero_kernel_Instance = kernel_Instance(zero_kernel_Fault, 0u, zero_kernel_Address, 0u, false, 0u, zero_kernel_Address, false, false, uvec4[3](uvec4(0u), uvec4(0u), uvec4(0u)), uvec4[3](uvec4(0u), uvec4(0u), uvec4(0u)), false, false, false, 0u, 0u, 0u, 0u, 0u, false);
#define copy_kernel_Instance(v) kernel_Instance(copy_kernel_Fault(v.Fault), v.Naming, copy_kernel_Address(v.Start), v.OtherEntry, v.NamesBase, v.Below, copy_kernel_Address(v.Base), v.HasBase, v.Placeholder, v.Forward, v.Inverse, v.HasForward, v.HasInverse, v.Eliminated, v.Mask, v.CustomIndex, v.HitGroup, v.Flags, v.FlagBits, v.InheritsOpacity)

const uint kernel_DisableCulling = 1u;
const uint kernel_FlipFacing = 2u;
const uint kernel_ForceOpaque = 4u;
const uint kernel_ForceNonOpaque = 8u;

kernel_Instance kernel_NewInstance() {
	return kernel_Instance(zero_kernel_Fault, 0u, zero_kernel_Address, kernel_None, false, 0u, zero_kernel_Address, false, false, uvec4[3](uvec4(0u), uvec4(0u), uvec4(0u)), uvec4[3](uvec4(0u), uvec4(0u), uvec4(0u)), false, false, false, kernel_None, kernel_None, kernel_None, 0u, 0u, false);
}
