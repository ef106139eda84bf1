package raylog

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/allocs"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

func read(t testing.TB, path string) []byte {
	file, err := os.ReadFile(path)
	require.NoError(t, err)
	return file
}

// load takes the path of a log without its extension.
func load(t testing.TB, path string) *Log {
	l, err := Parse(read(t, path+".log"), read(t, path+".count"))
	require.NoError(t, err)
	return l
}

func TestCorpusLogs(t *testing.T) {
	for name, want := range map[string]struct {
		capacity, counter, records int
		kinds                      [4]int
	}{
		"scene":                {2048, 817, 817, [4]int{131, 86, 332, 268}},
		"scene-overflow-skip":  {128, 817, 127, [4]int{16, 14, 54, 44}},
		"scene-overflow-clamp": {128, 817, 127, [4]int{16, 13, 55, 44}},
		"update-before":        {512, 259, 259, [4]int{0, 19, 150, 90}},
		"broken-row":           {16, 8, 8, [4]int{0, 0, 6, 2}},
	} {
		path := corpus.Path(t, "raylog", name)
		l := load(t, path)
		var kinds [4]int
		for _, r := range l.Slots {
			if r.Kind != 0 {
				kinds[r.Kind-Intersection]++
			}
		}
		assert.Equal(t, want.kinds, kinds, name)
		assert.Len(t, l.Slots, want.capacity)
		assert.EqualValues(t, want.counter, l.Counter)
		assert.Len(t, l.Records(), want.records)
		records, counter := l.Bytes()
		assert.Equal(t, read(t, path+".log"), records)
		assert.Equal(t, read(t, path+".count"), counter)
	}
}

func TestParse(t *testing.T) {
	records := read(t, corpus.Testdata(t, "raylog", "broken-row.log"))
	for n := range records {
		l, err := Parse(records[:n], nil)
		if n%RecordSize != 0 {
			require.ErrorContains(t, err, "truncated")
			continue
		}
		require.NoError(t, err)
		require.Len(t, l.Records(), min(n/RecordSize, 8))
	}
	_, err := Parse(records, []byte{})
	assert.ErrorContains(t, err, "counter is truncated")

	damaged := slices.Clone(records[:8*RecordSize])
	damaged[7*RecordSize] = 7
	_, err = Parse(damaged, []byte{8, 0, 0, 0})
	assert.ErrorContains(t, err, "record 7 has the shader kind 7")
	for _, counter := range []byte{7, 9} {
		l, err := Parse(damaged, []byte{counter, 0, 0, 0})
		require.NoError(t, err, "the slot is stale, or torn by an overflow")
		assert.Len(t, l.Records(), 7)
	}
	l, err := Parse(nil, []byte{5, 0, 0, 0})
	require.NoError(t, err)
	assert.True(t, l.Overflowed())
	assert.Empty(t, l.Records())
}

func TestAFileOfAnotherKindCostsNoMemory(t *testing.T) {
	records := make([]byte, RecordSize<<18)
	records[len(records)-RecordSize] = 1
	assert.Less(t, allocs.Bytes(func() {
		_, err := Parse(records, nil)
		assert.ErrorContains(t, err, "is no ray log")
	}), 1<<20)
}

func TestCollectFromGoroutines(t *testing.T) {
	const workers, each = 8, 500
	var capacities []int
	l, err := Collect(10, func(capacity int) (*Log, error) {
		capacities = append(capacities, capacity)
		r := NewRecorder(capacity)
		var group sync.WaitGroup
		for worker := range uint32(workers) {
			group.Go(func() {
				for i := range uint32(each) {
					r.Add(Record{Kind: Miss, Index: [3]uint32{i, worker}, T: float32(i)})
				}
			})
		}
		group.Wait()
		return r.Log(), nil
	})
	require.NoError(t, err)
	assert.Equal(t, []int{10, 4500}, capacities)
	seen := map[Record]bool{}
	for _, r := range l.Records() {
		seen[r] = true
	}
	assert.Len(t, seen, workers*each)

	path := filepath.Join(t.TempDir(), "frame")
	require.NoError(t, l.Save(path+".log", path+".count"))
	assert.Equal(t, l, load(t, path))
}

func TestCollectGivesUp(t *testing.T) {
	l, err := Collect(0, func(capacity int) (*Log, error) {
		return &Log{Slots: make([]Record, capacity), Counter: uint32(capacity + 1)}, nil
	})
	assert.ErrorContains(t, err, "still overflows after 4 runs")
	assert.True(t, l.Overflowed())
	_, err = Collect(0, func(int) (*Log, error) { return &Log{Counter: MaxCapacity + 1}, nil })
	assert.ErrorContains(t, err, "past the limit")
	lost := errors.New("device lost")
	_, err = Collect(0, func(int) (*Log, error) { return nil, lost })
	assert.ErrorIs(t, err, lost)
}

func TestSnippetCompiles(t *testing.T) {
	tool := corpus.Tool(t, "glslangValidator")
	const plain = "void main() { bvhcheck_log_ray(BVHCHECK_MISS, uvec3(0), vec3(0), vec3(1), 0.0, 1.0, 1u); }\n"
	for _, c := range []struct {
		file, head, main string
		args             []string
	}{
		{"opengl.comp", "#version 430\nlayout(local_size_x = 8) in;\n", GLSL() + plain, nil},
		{"opengl.frag", "#version 430\n#define BVHCHECK_RAYLOG_COUNTER_BINDING 1\n", plain, nil},
		{
			"vulkan.rchit", "#version 460\n#extension GL_EXT_ray_tracing : require\n#define BVHCHECK_RAYLOG_SET 2\n",
			`void main() {
				bvhcheck_log_ray(BVHCHECK_CLOSEST_HIT, gl_LaunchIDEXT, gl_WorldRayOriginEXT, gl_WorldRayDirectionEXT,
					gl_RayTminEXT, gl_RayTmaxEXT, gl_IncomingRayFlagsEXT);
			}`,
			[]string{"--target-env", "vulkan1.2"},
		},
	} {
		cmd := exec.Command(tool, append(c.args, c.file)...)
		cmd.Dir = t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(cmd.Dir, c.file), []byte(c.head+GLSL()+c.main), 0o600))
		out, err := cmd.CombinedOutput()
		assert.NoError(t, err, "%s", out)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(read(f, corpus.Testdata(f, "raylog", "broken-row.log")), []byte{8, 0, 0, 0})
	f.Fuzz(func(t *testing.T, records, counter []byte) {
		if l, err := Parse(records, counter); err == nil {
			again, _ := l.Bytes()
			require.True(t, slices.Equal(records, again))
			require.LessOrEqual(t, uint64(len(l.Records())), uint64(l.Counter))
		}
	})
}
