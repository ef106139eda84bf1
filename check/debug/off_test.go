//go:build !bvhcheck

package debug_test

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/check/debug"
)

func TestNothingIsChecked(t *testing.T) {
	debug.Configure(check.Options{}, debug.Panic)
	assert.NotPanics(t, func() { debug.Check(sail(2), fault.AfterBuild) })
	assert.NoError(t, debug.Close())
}

func TestNothingIsLinked(t *testing.T) {
	goTool := func(args ...string) string {
		out, err := exec.Command("go", args...).CombinedOutput()
		require.NoError(t, err, "%s", out)
		return string(out)
	}
	assert.NotRegexp(t, `go-gl|bvhcheck/gpu|bvh/capture|runtime/cgo`, goTool("list", "-deps", "."))

	program := filepath.Join(t.TempDir(), "engine.exe")
	goTool("build", "-o", program, "./testdata/engine")
	symbols := goTool("tool", "nm", program)
	require.Contains(t, symbols, "main.main")
	assert.NotRegexp(t, `(?m) [Tt] .*bvhcheck/(check/debug\.|check\.\(\*(Checker|task)\)|cpu\.\(|internal/finish\.\()`, symbols)
}
