package capture

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/rdf/rdftest"
)

var foreignSeeds = []string{"radv-scene.rra", topDump, "anv.ser", "grl.ser", "lavapipe.ser", "tinybvh-hq.bvh", "madmann91.bvh"}

// requireSceneOrCause holds for any input: a tree has a layout, and an error has a public type.
func requireSceneOrCause(t *testing.T, scene *bvh.Scene, err error) {
	if err != nil {
		require.True(t, errors.As(err, new(*FormatError)) || errors.As(err, new(*UnsupportedError)), "%v", err)
		require.NotContains(t, err.Error(), "\n")
		return
	}
	for i := range scene.Structures {
		s := &scene.Structures[i]
		require.True(t, s.Layout != nil || !s.Nodes.Present())
	}
}

func FuzzManifest(f *testing.F) {
	for manifest := range malformedManifests {
		f.Add(manifest)
	}
	f.Add(withVertices(`"file": "dir\\b", "offset": 4, "size": 60, "stored_count": {"file": "b"}`))
	f.Add(withStructure(`"layout": "tinybvh", "address": "0x40", "nodes": {"file": "b", "count": 2, "stride": 32}, "roots": [0, 32], "params": {"a": 1}`))
	f.Add(string(mustRead(f, corpus.Testdata(f, "v1", "capture", manifestName))))
	f.Fuzz(func(t *testing.T, manifest string) {
		scene, err := openManifest(manifest, Options{})
		requireSceneOrCause(t, scene, err)
	})
}

func FuzzForeignFile(f *testing.F) {
	for _, name := range foreignSeeds {
		f.Add(foreignFile(f, name), false)
	}
	f.Add(rdftest.File(f, true, traceChunks(f)[1]), true)
	layout := mustLayout(f, "tinybvh")
	f.Fuzz(func(t *testing.T, data []byte, named bool) {
		var opts Options
		if named {
			opts.Layout = layout
		}
		scene, err := openBytes(data, opts)
		requireSceneOrCause(t, scene, err)
	})
}

func TestForeignFilesSurviveBeingCutInAHeaderOrAnIndex(t *testing.T) {
	for _, name := range foreignSeeds {
		data := foreignFile(t, name)
		for n := range 512 {
			for _, size := range []int{n, len(data) - n} {
				scene, err := openBytes(data[:size], Options{})
				requireSceneOrCause(t, scene, err)
			}
		}
	}
}
