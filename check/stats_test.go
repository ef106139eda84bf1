package check_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bvhcheck/bvhcheck/check"
)

func TestSAHCostByHand(t *testing.T) {
	r := &rig{TB: t, opts: check.Options{Quality: true}}
	smallTree(r)
	// A box that is w by 1 by 1 has the area 4w + 2. The root has w = 47, the
	// two inner nodes 23, and the four leaves of six triangles 11.
	const cost = (190.0 + 2*94 + 4*6*46) / 190
	stats := r.check().Stats[0]
	assert.InDelta(t, cost, stats.SAHCost, 1e-12)
	stats.SAHCost = 0
	assert.Equal(t, check.Stats{
		Structure: "mesh", Layout: "tinybvh", Bytes: 8*32 + 24*4, InputBytes: 72*12 + 72*4, Primitives: 24,
		Nodes: 3, Leaves: 4, References: 24, Depth: 2, StackNeed: 2, MaxLeaf: 6, LeafSizes: []int64{0, 0, 0, 4},
	}, stats)
}
