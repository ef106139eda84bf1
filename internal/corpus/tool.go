package corpus

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

// Tool returns the path of a program. If there is none, it acts as [NeedTool].
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	NeedTool(t, err)
	return path
}

// NeedTool takes the error from finding or installing a tool. If there is one, it
// skips the test, or fails it if BVHCHECK_REQUIRE_TOOLS is set.
func NeedTool(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		require.Empty(t, os.Getenv("BVHCHECK_REQUIRE_TOOLS"), "a required tool is missing: %v", err)
		t.Skip(err)
	}
}
