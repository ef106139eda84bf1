// Keep sizes the kernel Snapshot: it gets no group unless work that follows the
// first look at the result may read the scene. See plan.Job.NeedsBytes.

layout(local_size_x = shaders_GroupSize) in;

const uint snapshot_groups = 2048u;

shared uint flags;
shared uint holders;
shared uint above;
shared uint below;
shared uint overflows;

void main() {
	if (gl_LocalInvocationIndex == 0u) {
		flags = holders = above = below = overflows = 0u;
	}
	memoryBarrierShared();
	barrier();
	for (uint structure = gl_LocalInvocationIndex; structure < setup.Structures; structure += shaders_GroupSize) {
		uint own = scratch[cpu_summary(structure, kernel_FlagsWord)];
		uint need = scratch[cpu_summary(structure, kernel_NeedWord)];
		atomicOr(flags, own);
		if ((own & kernel_HoldsInstances) == 0u) {
			atomicMax(below, need);
		} else {
			atomicAdd(holders, 1u);
			atomicOr(overflows, uint(atomicAdd(above, need) > ~need));
		}
	}
	detect_cut_loops();
	memoryBarrierShared();
	memoryBarrierBuffer();
	barrier();

	bool too_deep = setup.StackLimit != 0u && (overflows != 0u || below > setup.StackLimit || above > setup.StackLimit - below);
	bool unfinished = state.Stage != shaders_Done || state.Cut == setup.Serial || state.Deferred != 0u;
	if (setup.KeepBytes || unfinished || too_deep || (flags & kernel_Doubtful) != 0u || (flags & kernel_Nests) != 0u && holders > 1u) {
		state.Sizes[shaders_Done].X = snapshot_groups;
	}
}
