package soundness

import (
	"bytes"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

var (
	trials = flag.Int("trials", 10_000, "damaged scenes to try, among all layouts")
	seed   = flag.Uint64("seed", 1, "seed of the damage and of the trees")
)

// victim is one of a tree's own buffers.
type victim struct {
	structure   int
	live, sound []byte
}

func victimsOf(scene *bvh.Scene) (victims []victim) {
	for i := range scene.Structures {
		s := &scene.Structures[i]
		for _, b := range []*bvh.Buffer{&s.Nodes, &s.Primitives.Buffer} {
			if b.Size() >= 8 {
				// Structures may have shared the bytes, which would spread the damage.
				*b = bvh.BufferOf(slices.Clone(b.Bytes()))
				victims = append(victims, victim{i, b.Bytes(), slices.Clone(b.Bytes())})
			}
		}
	}
	return victims
}

// damage changes the buffer, and tells how. Stale bytes come from one of the others.
func (v *victim) damage(random *rand.Rand, others []victim) string {
	// Records are 4 to 128 bytes long, and not all layouts align them.
	size := min(4<<random.IntN(6), len(v.live)/2&^3)
	place := func() int {
		at := random.IntN(len(v.live) - size + 1)
		return at - at%[]int{4, size}[random.IntN(2)]
	}
	a, b := place(), place()
	switch random.IntN(8) {
	case 0:
		copy(v.live[a:a+size], v.sound[b:])
		copy(v.live[b:b+size], v.sound[a:])
		return fmt.Sprintf("swapped %d bytes at %#x and %#x", size, a, b)
	case 1:
		clear(v.live[a : a+size])
		return fmt.Sprintf("zeroed %d bytes at %#x", size, a)
	case 2:
		other := others[random.IntN(len(others))].sound
		half := [2][2]int{{0, a}, {a, len(v.live)}}[random.IntN(2)]
		clear(v.live[half[0]:half[1]])
		copy(v.live[half[0]:half[1]], other[min(half[0], len(other)):])
		return fmt.Sprintf("stale bytes from %#x to %#x", half[0], half[1])
	case 3:
		copy(v.live[a:a+size], v.sound[b:])
		return fmt.Sprintf("copied %d bytes from %#x to %#x", size, b, a)
	}
	at, bit := random.IntN(len(v.live)), random.IntN(8)
	v.live[at] ^= 1 << bit
	return fmt.Sprintf("flipped bit %d at %#x", bit, at)
}

func TestValidMeansThatRaysGoRight(t *testing.T) {
	folders, err := os.ReadDir(corpus.Testdata(t, "layouts"))
	require.NoError(t, err)
	var tried, passed, traced atomic.Int64
	layouts := make(map[string]bool)
	t.Run("each", func(t *testing.T) {
		for _, folder := range folders {
			scene := checktest.Open(t, corpus.InMemory(t, filepath.Join(corpus.Testdata(t, "layouts"), folder.Name())))
			for i := range scene.Structures {
				layouts[scene.Structures[i].Layout.Name()] = true
			}
			t.Run(folder.Name(), func(t *testing.T) {
				t.Parallel()
				random := rand.New(rand.NewPCG(*seed, uint64(crc32.ChecksumIEEE([]byte(folder.Name())))))
				count := (*trials + len(folders) - 1) / len(folders)
				valid, rays := experiment(t, scene, random, count)
				tried.Add(int64(count))
				passed.Add(valid)
				traced.Add(rays)
			})
		}
	})
	for _, layout := range capture.Layouts() {
		require.Contains(t, layouts, layout.Name(), "every layout needs a capture in testdata/layouts")
	}
	t.Logf("%d damaged scenes in %d layouts; %d were called valid, and %d rays traced through those", tried.Load(), len(layouts), passed.Load(), traced.Load())
}

func experiment(t *testing.T, scene *bvh.Scene, random *rand.Rand, count int) (valid, rays int64) {
	victims := victimsOf(scene)
	probes := newProbes(t, scene)
	checker, report := check.NewChecker(check.Options{Threads: 1, Policy: check.Policy{Cap: 1}}), new(check.Report)
	const mostFailures = 5
	for failures := 0; count > 0 && failures < mostFailures; {
		v := &victims[random.IntN(len(victims))]
		how := v.damage(random, victims)
		if bytes.Equal(v.live, v.sound) {
			continue
		}
		count--
		if err := checker.CheckInto(t.Context(), scene, report); err == nil && report.Valid {
			valid++
			traced, wrong := probes.compare(t, scene, v.structure)
			if rays += traced; wrong != "" {
				failures++
				t.Errorf("%s: %s, and the scene is called valid, but %s\n%s", scene.Structures[v.structure].Name, how, wrong, checktest.Text(report))
			}
		}
		copy(v.live, v.sound)
	}
	return valid, rays
}

// The experiment must be able to fail.
func TestProbesNoticeALoss(t *testing.T) {
	scene := checktest.Open(t, corpus.InMemory(t, corpus.Testdata(t, "layouts", "tinybvh-splits")))
	probes := newProbes(t, scene)
	_, wrong := probes.compare(t, scene, 0)
	require.Empty(t, wrong)
	clear(scene.Structures[0].Primitives.Buffer.Bytes()[:64])
	_, wrong = probes.compare(t, scene, 0)
	require.Contains(t, wrong, "the tree misses")
}
