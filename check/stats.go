package check

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/bvhcheck/bvhcheck/internal/finish"
	"github.com/bvhcheck/bvhcheck/internal/plain"
)

// Fingerprint is what [Options.Previous] needs to know of a build. It refers to none of
// the scene's memory, and takes about 100 bytes for each structure and geometry, and
// at most 8 for each inactive primitive. Any number of checks may share one.
type Fingerprint struct{ print finish.Fingerprint }

// Stats describes one structure. It is the same for every backend and thread count.
type Stats struct {
	Structure string `json:"structure"`
	Layout    string `json:"layout,omitempty"`
	// Bytes is the size of the tree's buffers, and InputBytes that of the inputs'.
	Bytes      int64 `json:"bytes"`
	InputBytes int64 `json:"input_bytes"`

	// Primitives and Instances count the inputs. Inactive ones cannot be hit, for a NaN, a bad
	// index or a mask of 0 on an instance. Degenerate ones are active, and have no area.
	Primitives int64 `json:"primitives"`
	Instances  int64 `json:"instances"`
	Inactive   int64 `json:"inactive"`
	Degenerate int64 `json:"degenerate"`

	// Nodes counts inner nodes, and References the triangles, boxes and instances in leaves.
	Nodes      int64 `json:"nodes"`
	Leaves     int64 `json:"leaves"`
	References int64 `json:"references"`
	// Depth counts the inner nodes above the deepest leaf. StackNeed goes on through the targets of instances.
	Depth     int64 `json:"depth"`
	StackNeed int64 `json:"stack_need"`
	// MaxLeaf is the most references in a leaf. LeafSizes counts the leaves with
	// at most 1, with 2, with 3 or 4, with 5 to 8, and so on.
	MaxLeaf   int64   `json:"max_leaf"`
	LeafSizes []int64 `json:"leaf_sizes,omitempty"`

	// SAHCost is the expected number of inner nodes and references that a random ray through
	// the root meets: the sum of their boxes' areas, over the area of the root's.
	SAHCost float64 `json:"sah_cost"`
}

func writeStats(w io.Writer, all []Stats) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for i := range all {
		s := &all[i]
		fmt.Fprintln(table, plain.Text(strings.TrimSuffix(s.Structure+": "+s.Layout, ": ")))
		if s.Primitives+s.Instances > 0 {
			fmt.Fprintf(table, "  inputs\t%s and %s in %s; %d inactive, %d degenerate\n",
				counted(s.Primitives, "primitive", "primitives"), counted(s.Instances, "instance", "instances"),
				counted(s.InputBytes, "byte", "bytes"), s.Inactive, s.Degenerate)
		}
		if s.Bytes == 0 {
			continue
		}
		fmt.Fprintf(table, "  tree\t%s, %s and %s in %s\n", counted(s.Nodes, "node", "nodes"), counted(s.Leaves, "leaf", "leaves"),
			counted(s.References, "reference", "references"), counted(s.Bytes, "byte", "bytes"))
		fmt.Fprintf(table, "  depth\t%d; stack need %d\n", s.Depth, s.StackNeed)
		if s.Leaves > 0 {
			fmt.Fprintf(table, "  leaf sizes\tmean %.2f, largest %d (%s)\n", float64(s.References)/float64(s.Leaves), s.MaxLeaf, histogram(s.LeafSizes))
		}
		fmt.Fprintf(table, "  SAH cost\t%.2f\n", s.SAHCost)
	}
	return table.Flush()
}

func histogram(buckets []int64) string {
	var words []string
	for i, n := range buckets {
		switch largest := int64(1) << i; {
		case n == 0:
		case i < 2:
			words = append(words, fmt.Sprintf("%d of %d", n, largest))
		default:
			words = append(words, fmt.Sprintf("%d of %d to %d", n, largest/2+1, largest))
		}
	}
	return strings.Join(words, ", ")
}
