package gpu_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/gpu"
	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
)

// Each call of a kind fails in turn, until there is no further one.
func TestAFaultOfTheDeviceEndsOnTheCPU(t *testing.T) {
	scene := wreck(terrain(200), 40)
	expected, err := check.Scene(t.Context(), scene, check.Options{})
	require.NoError(t, err)
	require.False(t, expected.Valid)
	for kind, reason := range map[string]string{"allocate": "injected", "compile": "does not compile", "lose": "lost"} {
		t.Run(kind, func(t *testing.T) {
			for at := 1; ; at++ {
				device, spy := watched(t, false)
				spy.spoiled, spy.at = kind, at
				report, err := check.Scene(t.Context(), scene, check.Options{Device: eager{device}})
				require.NoError(t, err)
				require.Equal(t, expected.Findings, report.Findings)
				if spy.calls[kind] < at {
					require.Greater(t, at, 3)
					require.Equal(t, "gpu", report.Run.Backend)
					return
				}
				require.Equal(t, "cpu", report.Run.Backend)
				require.Contains(t, report.Run.Reason, reason)
				if kind == "lose" {
					require.ErrorIs(t, device.Connect(), gpu.ErrLost)
				}
				require.NoError(t, device.Close())
			}
		})
	}
}

// A driver skips a call that it finds fault with, and an attached device does not read its error flag.
func TestADispatchThatNeverRuns(t *testing.T) {
	device, spy := watched(t, false)
	sound, broken := terrain(200), wreck(terrain(200), 40)
	expected := onCPU(t, newJob(t, broken, 10))
	for _, kind := range []string{"dispatch", "indirect"} {
		for at := 1; ; at++ {
			spy.spoiled = ""
			require.False(t, agree(t, device, sound).Doubtful()) // leaves the state of a sound scene behind
			clear(spy.calls)
			spy.spoiled, spy.at = kind, at
			if result, err := onDevice(t, device, newJob(t, broken, 10)); err == nil {
				checktest.Equal(t, expected, result, "the GPU")
			} else {
				require.ErrorContains(t, err, "did not run")
			}
			if spy.calls[kind] < at {
				break
			}
		}
	}
}

func TestSelfTest(t *testing.T) {
	watched(t, false)
	for name, edit := range map[string][2]string{
		"flushed denormals": {"double kernel_Wide(uint bits) {", "double kernel_Wide(uint bits) { if ((bits & 0x7f800000u) == 0u) bits = 0u;"},
		"a fused product":   {"kernel_Bits(go_sub(kernel_Mul32(p, q), q))", "kernel_Bits(float(double(p) * double(q) - double(q)))"},
		"narrow doubles":    {"{ precise double product = a * b;", "{ precise double product = double(float(a * b));"},
	} {
		device := gpu.Wrapped(false, (&spy{edit: func(source string) string {
			assert.Contains(t, source, edit[0])
			return strings.Replace(source, edit[0], edit[1], 1)
		}}).wrap)
		assert.ErrorContains(t, device.Connect(), "arithmetic differs", name)
	}
}

func TestASmallSceneOpensNoDevice(t *testing.T) {
	device := gpu.Wrapped(false, func(gl driver.Context) driver.Context {
		assert.Fail(t, "the device was opened")
		return gl
	})
	report, err := check.Scene(t.Context(), terrain(1000), check.Options{Device: device})
	require.NoError(t, err)
	assert.Equal(t, "cpu", report.Run.Backend)
	require.NoError(t, device.Close())
	assert.ErrorContains(t, device.Connect(), "closed")
}

func TestAutoTakesNoSoftwareRenderer(t *testing.T) {
	device, _ := watched(t, false)
	_, err := device.Estimate(newJob(t, terrain(10), 1).Plan, time.Hour)
	if device.Info().Software {
		assert.ErrorContains(t, err, "software renderer")
	} else {
		assert.NoError(t, err)
	}
}

func TestMisuse(t *testing.T) {
	_, err := check.Scene(t.Context(), terrain(10), check.Options{Backend: check.GPU, Device: new(gpu.Device)})
	require.ErrorContains(t, err, "not made by Open")
	_, err = gpu.Attach()
	require.Error(t, err, "no context is current")

	device, _ := watched(t, false)
	scene := terrain(10)
	checker := check.NewChecker(check.Options{Backend: check.GPU, Device: device})
	pending, err := checker.Submit(t.Context(), scene)
	require.NoError(t, err)
	scene.Structures[0].Nodes = gpu.Buffer(1, 0, 64)
	_, err = checker.Check(t.Context(), scene)
	require.ErrorContains(t, err, "use gpu.Attach")
	require.NoError(t, device.Close())
	_, err = pending.Wait(t.Context())
	require.ErrorContains(t, err, "closed")
}
