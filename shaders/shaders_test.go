package shaders_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/shaders"
)

// glslang compiles a kernel with the reference compiler.
func glslang(t *testing.T, source string, flags ...string) {
	t.Helper()
	tool := corpus.Tool(t, "glslangValidator")
	command := exec.Command(tool, append(flags, "kernel.comp")...)
	command.Dir = t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(command.Dir, "kernel.comp"), []byte(source), 0o666))
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%s", output)
}

func variant(k shaders.Kernel, careful bool) shaders.Variant {
	return shaders.Variant{
		Kernel: k, Careful: careful, Filters: careful, Features: plan.Features{Instances: true, Splits: true, Conversions: true},
		Banks: 3, QuadBanks: 1, Lanes: 8, WalkGroupSize: 64, StackRoom: 192,
	}
}

func builtIn() (layouts []*kernel.Layout) {
	for _, layout := range capture.Layouts() {
		layouts = append(layouts, kernel.Unwrap(layout))
	}
	return layouts
}

func TestKernelsCompile(t *testing.T) {
	piecemeal := variant(shaders.Walk, true)
	piecemeal.Piecemeal, piecemeal.Rolls = true, true
	variants := []shaders.Variant{piecemeal, variant(shaders.Walk, false), variant(shaders.Sweep, false), variant(shaders.Audit, false)}
	for _, k := range []shaders.Kernel{shaders.Walk, shaders.Sweep} {
		plain := variant(k, false)
		plain.Features = plan.Features{}
		variants = append(variants, plain)
	}
	glancing := variant(shaders.Walk, false)
	glancing.Glancing = true
	variants = append(variants, glancing, variant(shaders.Items, false))
	for _, k := range []shaders.Kernel{
		shaders.Start, shaders.Walk, shaders.Parts, shaders.Instances, shaders.Sweep, shaders.Audit, shaders.Keep, shaders.Snapshot, shaders.SelfTest,
	} {
		variants = append(variants, variant(k, true))
	}
	for _, v := range variants {
		for _, layouts := range [][]*kernel.Layout{builtIn(), nil} {
			if layouts == nil && v.Kernel != shaders.Start {
				continue // a scene of inputs alone is no other case for the rest
			}
			t.Run(fmt.Sprintf("%s/careful=%t/layouts=%d", v.Kernel, v.Careful, len(layouts)), func(t *testing.T) {
				source := shaders.Source(v, layouts)
				glslang(t, source, "-l")
				glslang(t, source, "-V")
				assert.LessOrEqual(t, strings.Count(source, " buffer "), 8, "OpenGL promises 8 storage blocks")
				assert.LessOrEqual(t, v.SharedBytes(), 32<<10, "OpenGL promises 32 KiB of shared memory")
			})
		}
	}
}

func TestOnlyTheScenesLayoutsAreCompiled(t *testing.T) {
	layouts := builtIn()
	for i, layout := range layouts {
		source := shaders.Source(variant(shaders.Walk, false), layouts[i:i+1])
		assert.Contains(t, source, shaders.Prefix(layout)+"_Slot(")
		if !strings.HasPrefix(layout.Name, "xe") {
			assert.NotContains(t, source, "xe_")
		}
	}
}
