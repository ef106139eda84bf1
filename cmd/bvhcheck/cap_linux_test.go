package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	memoryCap = 1 << 30
	timeCap   = 10 * time.Second
	// capScript sets both. Go reserves far more address space than it uses, so RLIMIT_AS will not do.
	capScript = `ulimit -d 1048576 && ulimit -t 10 && exec "$@"`
)

// cappedRun is what a run of the real binary under the cap leaves.
type cappedRun struct {
	outcome
	cpu  time.Duration
	peak int64 // resident bytes, mapped files included
}

func runCapped(b *testing.B, binary, dir, line string) cappedRun {
	// A child starts with its parent's peak, so that is brought down first.
	debug.FreeOSMemory()
	require.NoError(b, os.WriteFile("/proc/self/clear_refs", []byte("5"), 0))

	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(b.Context(), "sh", append([]string{"-c", capScript, "sh", binary}, strings.Fields(line)...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	if strings.Contains(line, "/dev/stdin") {
		cmd.Stdin = endless{}
	}
	_ = cmd.Run() // the status tells
	state := cmd.ProcessState
	require.NotNil(b, state)
	return cappedRun{
		outcome{state.ExitCode(), stdout.String(), stderr.String()},
		state.UserTime() + state.SystemTime(), state.SysUsage().(*syscall.Rusage).Maxrss << 10,
	}
}

// endless is a pipe that never ends.
type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

// BenchmarkPastTheLimits runs the command on each input of [refusals], under a cap on memory and on processor time.
func BenchmarkPastTheLimits(b *testing.B) {
	binary := filepath.Join(b.TempDir(), "bvhcheck")
	output, err := exec.CommandContext(b.Context(), "go", "build", "-o", binary, ".").CombinedOutput()
	require.NoError(b, err, "%s", output)

	b.Run("the cap bites", func(b *testing.B) {
		const bench = "bench --backend cpu --threads 1 "
		require.Contains(b, runCapped(b, binary, "", bench+"--scenes terrain --triangles 40000000").stderr, "fatal error")
		require.Equal(b, -1, runCapped(b, binary, "", bench+"--scenes tiny --time 1h").status, "killed")
		b.ReportMetric(0, "ns/op")
	})
	for _, r := range refusals {
		b.Run(r.name, func(b *testing.B) {
			dir := b.TempDir()
			r.make(inputs{b, dir})
			var run cappedRun
			for b.Loop() {
				run = runCapped(b, binary, dir, r.line)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(run.cpu.Seconds(), "cpu-s")
			b.ReportMetric(float64(run.peak>>20), "peak-MiB")

			message, rest, _ := strings.Cut(run.stderr, "\n")
			require.Contains(b, message, r.want, "after %v and %d MiB", run.cpu, run.peak>>20)
			require.Equal(b, r.status, run.status)
			if r.status == statusUsage {
				_, rest, _ = strings.Cut(rest, "for usage.\n")
			}
			require.Empty(b, rest+run.stdout)
			require.Less(b, len(message), 400)
			require.Less(b, run.cpu, timeCap)
			require.Less(b, run.peak, int64(memoryCap))
		})
	}
}
