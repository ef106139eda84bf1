package bench

import (
	"bytes"
	"context"
	"encoding/xml"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/gpu"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

func TestEachSceneGivesItsRow(t *testing.T) {
	names := slices.DeleteFunc(Names(), func(name string) bool { return name == "terrain-100k" || name == "terrain-1m" })
	report, err := Generated(t.Context(), Options{Scenes: names, Triangles: 2000, Threads: []int{1}})
	require.NoError(t, err)
	require.Len(t, report.Rows, len(names))
	for i, row := range report.Rows {
		require.Equal(t, names[i], row.Scene)
		require.Equal(t, row.Scene != "wrecked", row.Valid, row.Scene)
		require.GreaterOrEqual(t, row.Primitives, int64(1000), row.Scene)
		require.Equal(t, row.Scene == "split", row.Against == "unsplit")
	}
}

func TestGPURow(t *testing.T) {
	device, ok := checktest.Device(t).(*gpu.Device)
	if !ok {
		t.Skip("no GPU is required")
	}
	report, err := Generated(t.Context(), Options{Scenes: []string{"tiny"}, Device: device})
	require.NoError(t, err)
	require.Len(t, report.Rows, 1)
	require.Equal(t, "gpu", report.Rows[0].Backend)
	require.Positive(t, report.Rows[0].ReadSeconds)
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Generated(ctx, Options{Threads: []int{1}})
	require.ErrorIs(t, err, context.Canceled)
}

func TestSharedBytesAreReadOnce(t *testing.T) {
	data := make([]byte, 100)
	var p plan.Plan
	for _, part := range [][]byte{data[40:70], data[:50], data[10:20], data[:50], data[90:]} {
		p.Sources = append(p.Sources, plan.Source{Buffer: bvh.BufferOf(part)})
	}
	m := memoryOf(&p)
	require.EqualValues(t, 80, m.size)
	require.Len(t, bytes.Join(m.pieces, nil), 80)
}

func TestComparisons(t *testing.T) {
	report := &Report{CPU: "a <cpu>"}
	report.add(Row{Scene: "a", Primitives: 100, Threads: 1, Seconds: 8, ReadSeconds: 2, Valid: true}, "")
	report.add(Row{Scene: "a", Primitives: 100, Threads: 2, Seconds: 5, ReadSeconds: 1, Valid: true}, "")
	report.add(Row{Scene: "b&\x1b", Primitives: 10, Threads: 2, Seconds: 3, ReadSeconds: 1}, "a")
	require.InDelta(t, 4, report.Rows[0].Ratio, 0)

	var text bytes.Buffer
	require.NoError(t, report.WriteText(&text))
	require.Contains(t, text.String(), "1.60 times as fast as one")
	require.Contains(t, text.String(), "6.0 times as long as a")
	require.NotContains(t, text.String(), "\x1b")

	svg, err := Chart([]*Report{report})
	require.NoError(t, err)
	var parsed struct {
		Text []string `xml:"text"`
	}
	require.NoError(t, xml.Unmarshal(svg, &parsed))
	require.Subset(t, parsed.Text, []string{"2 threads of a <cpu>", "4.0×", "5.0×", "3.0×"})
	_, err = Chart(nil)
	require.Error(t, err)
}
