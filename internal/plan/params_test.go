package plan_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

func TestNoParameterIsIgnoredInSilence(t *testing.T) {
	with := func(layout bvh.Layout, name string, value int64) error {
		s := bvh.Structure{Layout: layout, Nodes: bvh.BufferOf(make([]byte, 80)), Params: map[string]int64{name: value}}
		_, err := plan.New(&bvh.Scene{Structures: []bvh.Structure{s}})
		return err
	}
	assert.NoError(t, with(tinybvh.BiasedCWBVH, "min_planes_first", 1))
	assert.ErrorContains(t, with(tinybvh.BiasedCWBVH, "min_plane_first", 1), `did you mean "min_planes_first"?`)
	assert.ErrorContains(t, with(tinybvh.BiasedCWBVH, "root", 1<<32), "does not fit 32 bits")
	assert.ErrorContains(t, with(tinybvh.Binary, "root", 1), `unknown parameter "root"`)
}
