//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const childArguments = "BVHCHECK_TEST_ARGUMENTS"

func TestCtrlCEndsWorkThatIsStuck(t *testing.T) {
	if args := os.Getenv(childArguments); args != "" {
		os.Args = strings.Split(args, "\n")
		main()
	}
	pipe := filepath.Join(t.TempDir(), "config")
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))
	var stderr strings.Builder
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env, child.Stderr = append(os.Environ(), childArguments+"=bvhcheck\ncheck\nx\n--config\n"+pipe), &stderr
	require.NoError(t, child.Start())

	// This returns once the child is reading, and then the child waits for ever.
	writer, err := os.OpenFile(pipe, os.O_WRONLY, 0)
	require.NoError(t, err)
	defer writer.Close()
	require.NoError(t, child.Process.Signal(os.Interrupt))
	_ = child.Wait()
	assert.Equal(t, statusFailed, child.ProcessState.ExitCode())
	assert.Equal(t, "bvhcheck: interrupted\n", stderr.String())
}
