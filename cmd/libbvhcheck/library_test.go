//go:build cgo && linux

package main

import (
	"debug/elf"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
)

func run(t *testing.T, tool string, args ...string) string {
	t.Helper()
	out, err := exec.Command(corpus.Tool(t, tool), args...).CombinedOutput()
	require.NoError(t, err, "%s", out)
	return string(out)
}

// TestLibrary builds the shared library as it is shipped, and runs C programs against it.
// "make check-dist" does the same for the static library and for Windows.
func TestLibrary(t *testing.T) {
	// Go's test cache only notices the files that the test itself looks at.
	for _, folder := range []string{"include", "packaging", "testdata", "../../examples/embree"} {
		_, err := os.ReadDir(folder)
		require.NoError(t, err)
	}
	prefix := t.TempDir()
	run(t, "packaging/build", prefix, "shared")

	compile := func(t *testing.T, compiler, source, flags string) string {
		program := filepath.Join(t.TempDir(), "program")
		flags += " -Wall -Wextra -Wconversion -Wshadow -pedantic -Werror " +
			run(t, "pkg-config", "--cflags", "--libs", filepath.Join(prefix, "lib", "pkgconfig", "bvhcheck.pc"))
		args := append(strings.Fields(compiler), filepath.Join("testdata", source), "-o", program, "-Wl,-rpath,"+filepath.Join(prefix, "lib"))
		run(t, args[0], append(args[1:], strings.Fields(flags)...)...)
		return program
	}

	// With -Wpadded no struct has a hole, where a later field could meet garbage.
	for _, compiler := range []string{"cc -std=c99 -Wpadded", "c++ -std=c++11 -xc++"} {
		t.Run("host memory from "+compiler, func(t *testing.T) {
			var report check.Report
			require.NoError(t, json.Unmarshal([]byte(run(t, compile(t, compiler, "host.c", ""), t.TempDir())), &report))
			assert.Equal(t, map[fault.Code]int64{fault.OutsideBox: 1}, report.Totals)
		})
	}

	t.Run("GL buffers", func(t *testing.T) {
		if checktest.Device(t) == nil {
			t.Skip("no GPU takes part in the tests")
		}
		run(t, compile(t, "cc", "resident.c", "-lEGL -lGL"))
	})

	t.Run("threads, and 100,000 checks", func(t *testing.T) {
		var allocated, resident int
		_, err := fmt.Sscan(run(t, compile(t, "cc", "endurance.c", "-pthread")), &allocated, &resident)
		require.NoError(t, err)
		t.Logf("C's heap grew by %d bytes, and resident memory by %d", allocated, resident)
		assert.Less(t, allocated, 100_000, "less than a byte for each check")
		assert.Less(t, resident, 4<<20, "less than the swing of Go's smallest heap")
	})

	t.Run("dlopen, and the host's signal handler", func(t *testing.T) {
		program := filepath.Join(t.TempDir(), "program")
		run(t, "cc", "-D_GNU_SOURCE", "testdata/plugin.c", "-o", program, "-ldl")
		assert.Equal(t, "loaded\n", run(t, program, filepath.Join(prefix, "lib", "libbvhcheck.so")))
	})

	t.Run("exports", func(t *testing.T) {
		header, err := os.ReadFile("include/bvhcheck.h")
		require.NoError(t, err)
		var declared, exported []string
		for _, match := range regexp.MustCompile(`(?m)^(?:bvhcheck_|const ).*\b(bvhcheck_\w+)\(.*;$`).FindAllSubmatch(header, -1) {
			declared = append(declared, string(match[1]))
		}
		library, err := elf.Open(filepath.Join(prefix, "lib", "libbvhcheck.so"))
		require.NoError(t, err)
		defer library.Close()
		symbols, err := library.DynamicSymbols()
		require.NoError(t, err)
		for _, symbol := range symbols {
			if symbol.Section != elf.SHN_UNDEF {
				exported = append(exported, symbol.Name)
			}
		}
		assert.ElementsMatch(t, declared, exported)
	})

	t.Run("the Embree example, through find_package", func(t *testing.T) {
		build := t.TempDir()
		out, err := exec.Command(corpus.Tool(t, "cmake"), "-S", "../../examples/embree", "-B", build, "-DCMAKE_PREFIX_PATH="+prefix).CombinedOutput()
		if strings.Contains(string(out), "embree-config.cmake") {
			corpus.NeedTool(t, errors.New("CMake finds no Embree"))
		}
		require.NoError(t, err, "%s", out)
		run(t, "cmake", "--build", build)
		assert.Regexp(t, `^as built: valid\nhills at .* primitive 1234 .*\[geometry.outside-box\]\nwithout a refit: invalid\n$`,
			run(t, filepath.Join(build, "check-embree")))
	})
}

func TestPanicBecomesAStatus(t *testing.T) {
	const internal = 6
	assert.EqualValues(t, internal, guard(func() error { panic("a bug") }))

	onAWorker := func() error {
		result := make(chan error)
		go func() { result <- mapped.Guard(func() error { panic("a bug") }) }()
		return <-result
	}
	assert.EqualValues(t, internal, guard(onAWorker))
}
