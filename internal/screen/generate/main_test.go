package main

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// The assembly holds the offsets of screen.Batch, so a new field makes it stale.
func TestTheAssemblyIsFresh(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil || runtime.GOARCH != "amd64" {
		t.Skip("this needs the go command on amd64")
	}
	// The first line names the command's arguments.
	body := func(text []byte) string {
		_, rest, _ := strings.Cut(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")
		return rest
	}
	for flag, path := range map[string]string{"-xe=false": "../screen_amd64.s", "-xe": "../../../bvh/xe/screen_amd64.s"} {
		fresh, err := exec.CommandContext(t.Context(), "go", "run", ".", flag).Output()
		require.NoError(t, err)
		committed, err := os.ReadFile(path)
		require.NoError(t, err)
		require.True(t, body(fresh) == body(committed), "%s is stale: run make generate", path)
	}
}
