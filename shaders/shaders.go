package shaders

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

//go:embed *.glsl kernel passes intrinsics mains
var files embed.FS

// Kernel is the name of a file in the folder mains.
type Kernel string

// The kernels. A pass is Start, and then one for each [Stage].
const (
	Start     Kernel = "start"
	Walk      Kernel = "walk"
	Sweep     Kernel = "sweep"
	Items     Kernel = "items"
	Parts     Kernel = "parts"
	Instances Kernel = "instances"
	Audit     Kernel = "audit"
	Keep      Kernel = "keep"
	Snapshot  Kernel = "snapshot"
	SelfTest  Kernel = "selftest"
)

// Variant is all that a kernel's text depends on, beside the layouts.
type Variant struct {
	Kernel Kernel
	// Careful kernels serve every phase but screening.
	Careful  bool
	Features plan.Features
	// Filters tells that records may be filtered.
	Filters bool
	// Piecemeal tells that Walk leaves its primitives and instances to the kernels
	// Parts and Instances. That is slower, but those serve every layout, and
	// a software renderer takes a minute to compile all three as one.
	Piecemeal bool
	// Rolls tells that Walk stores by loops, which a software renderer compiles sooner.
	Rolls bool
	// Glancing tells that Walk screens items by [Glance], and leaves the rest to the kernel Items.
	Glancing bool
	// The first QuadBanks of the Banks serve Quad.
	Banks, QuadBanks int
	// Lanes is [kernel.Params.Lanes] or 2 if that is more, and WalkGroupSize is a multiple of [kernel.MaxWidth].
	Lanes, WalkGroupSize int
	// StackRoom is how many entries the stack of a group of Walk holds: twice its size or more.
	StackRoom int
}

// EntryWords is the size of an entry in a stack or a queue.
func (v Variant) EntryWords() int {
	if v.Careful {
		return WorkWords.Size + trailWords.Size
	}
	return WorkWords.Size
}

// SharedBytes returns the shared memory that a group of the kernel declares.
func (v Variant) SharedBytes() int {
	switch v.Kernel {
	case Walk:
		return 4 * (v.StackRoom*v.EntryWords() + 2)
	case Keep:
		return 4 * 5
	}
	return 0
}

func read(name string) string {
	text, err := files.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// common is what every kernel may draw on.
var common = sync.OnceValue(func() *library {
	l := &library{byName: map[string][]string{}}
	for _, pattern := range []string{"*.glsl", "kernel/*", "passes/*", "intrinsics/*"} {
		names, _ := fs.Glob(files, pattern)
		for _, name := range names {
			l.add(read(name))
		}
	}
	l.add(TargetWords.accessors("target", "scratch") + WorkWords.accessors("work", "stack") + WorkWords.accessors("item", "lists") +
		RecordWords.accessors("record", "lists") + DeferredWords.accessors("deferred", "lists") +
		LeafWords.accessors("leaf", "lists") + InstanceWords.accessors("instance", "lists") + recordOrder() + components())
	l.add("uint trail_word(uint[trail_words] value, uint i) { return " + pick(trailWords.members) + "; }")
	return l
})

// The pragma halves the time of NVIDIA's compiler, and others ignore it. Its
// sibling "inline 0" is quicker still, but gives wrong results.
const preamble = "#version 430\n#pragma optionNV(unroll none)\n"

// Source returns the text of a kernel. A row's Layout is a place in layouts.
func Source(v Variant, layouts []*kernel.Layout) string {
	l := &library{byName: maps.Clone(common().byName), always: slices.Clone(common().always)}
	for _, layout := range layouts {
		l.add(layout.GLSL)
	}
	l.add(v.constants() + v.banks() + decoders(l, layouts))
	l.add(read("mains/" + string(v.Kernel) + ".glsl"))
	return preamble + l.link()
}

// constants settles what the compiler is to know, so that it leaves out what a scene cannot reach.
func (v Variant) constants() string {
	phase := "kernel_Screening"
	if v.Careful {
		phase = "setup.Phase"
	}
	var text strings.Builder
	define := func(name string, value any) {
		if n, ok := value.(int); ok {
			value = fmt.Sprintf("%du", n)
		}
		fmt.Fprintf(&text, "#define %s %v\n", name, value)
	}
	define("w_params", "setup.Params")
	define("w_phase", phase)
	define("w_withInstances", v.Features.Instances)
	define("w_withSplits", v.Features.Splits)
	define("w_withConversions", v.Features.Conversions)
	define("with_filters", v.Filters)
	define("piecemeal", v.Piecemeal)
	define("rolls", v.Rolls)
	define("glancing", v.Glancing)
	if v.Glancing && v.Kernel == Walk {
		define("cpu_checkItem", "glance")
	}
	if v.Piecemeal && v.Kernel == Walk {
		define("cpu_checkPart", "queue_part")
		define("cpu_checkInstance", "queue_instance")
	}
	// A driver inlines every call before it finds the dead ones, which can take it many seconds.
	unless := func(reachable bool, call, instead string) {
		if !reachable {
			define(call, instead)
		}
	}
	unless(v.Careful, "cpu_record(r)", "")
	unless(v.Careful, "cpu_testify(s, tally, place, reach, f)", "")
	unless(v.Careful, "cpu_extendTrail(slot)", "")
	unless(v.Filters, "passes_filter(r)", "true")
	unless(v.Features.Instances, "cpu_checkInstance(s, row)", "")
	unless(v.Features.Instances, "cpu_sweepInstance(s, g, index)", "false")
	unless(v.Features.Splits, "cpu_cover(s, id, part, piece, settles)", "")
	unless(v.Features.Conversions, "kernel_Geometry_convert(g, p)", "")
	define("lanes_per_work", v.Lanes)
	define("walk_group_size", v.WalkGroupSize)
	define("works_per_step", v.WalkGroupSize/max(v.Lanes, 1))
	define("stack_room", v.StackRoom)
	define("spread_size", v.WalkGroupSize/4)
	define("entry_words", v.EntryWords())
	define("trail_words", trailWords.Size)
	return text.String()
}
