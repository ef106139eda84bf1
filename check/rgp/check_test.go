package rgp

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check/rgp/codeobject"
	"github.com/bvhcheck/bvhcheck/check/rgp/sqtt"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

func checked(t *testing.T, c Capture) *Report {
	c.Device.ShaderHz, c.Device.MemoryHz = 1, 1
	file, err := c.MarshalBinary()
	require.NoError(t, err)
	report, err := Check(t.Context(), file, Options{})
	require.NoError(t, err)
	return report
}

func stream(t *testing.T, entries []sqtt.Entry) Stream {
	tokens, err := sqtt.Synthesize(entries, sqtt.GFX12)
	require.NoError(t, err)
	return Stream{Generation: sqtt.GFX12, Tokens: tokens}
}

func recorded(record func(*sqtt.Encoder)) (entries []sqtt.Entry) {
	e := sqtt.NewEncoder(sqtt.CommandBuffer{ID: 2}, func(m sqtt.Marker) { entries = append(entries, sqtt.Entry{Marker: m}) })
	record(e)
	e.End()
	return entries
}

func checkedEntries(t *testing.T, entries []sqtt.Entry) *Report {
	return checked(t, Capture{Streams: []Stream{stream(t, entries)}})
}

func TestMissingBarrier(t *testing.T) {
	// Letters are commands, and | is a barrier. B has a barrier between its two dispatches.
	types := map[rune]sqtt.EventType{'t': 30, 'i': 31, 'b': 32, 'n': 33, 'c': 34, 's': 35, 'l': 36, 'd': sqtt.EventDispatch}
	for commands, want := range map[string]int64{
		"bt": 1, "b|t": 0, "ni": 1, "n|i": 0, "ct": 1, "lt": 1, "st": 0, "bst": 1, "bdt": 1, "tb": 0, "dt": 0,
		"btt": 1, "btbt": 2, "bct": 1, "|bt": 1, "b|ct": 1, "Bt": 1, "B|t": 0, "bwt": 0,
	} {
		report := checkedEntries(t, recorded(func(e *sqtt.Encoder) {
			for _, command := range commands {
				switch command {
				case '|':
					e.Barrier(sqtt.WaitComputeShaders)
				case 'w':
					e.Call(sqtt.APIWaitEvents, nil)
				case 'B':
					e.Command(sqtt.EventBuild, func() { e.DispatchIndirect(); e.Barrier(0); e.DispatchIndirect() })
				default:
					e.Command(types[command], e.DispatchIndirect)
				}
			}
		}))
		assert.Equal(t, want, report.Totals[fault.MissingBarrier], commands)
		assert.Equal(t, want, report.Warnings, commands)
		assert.True(t, report.Valid)
	}
}

func TestQueuesAreApart(t *testing.T) {
	on := func(pipe uint8, kind sqtt.EventType) []sqtt.Entry {
		entries := recorded(func(e *sqtt.Encoder) {
			if kind == 0 {
				e.Barrier(0)
			}
			e.Command(kind, e.DispatchIndirect)
		})
		for i := range entries {
			entries[i].Queue = sqtt.Queue{ME: 1, Pipe: pipe}
		}
		return entries
	}
	assert.Zero(t, checkedEntries(t, slices.Concat(on(0, sqtt.EventBuild), on(1, sqtt.EventTraceRays))).Warnings)
	assert.EqualValues(t, 1, checkedEntries(t, slices.Concat(on(0, sqtt.EventBuild), on(1, 0), on(0, sqtt.EventTraceRays))).Warnings,
		"neither another queue's barrier nor a new command buffer orders the two")
}

func TestEachLostBracketGivesOneWarning(t *testing.T) {
	entries := recorded(func(e *sqtt.Encoder) {
		e.Push("frame")
		e.Push("build")
		e.Command(sqtt.EventBuild, func() { e.Barrier(0) })
		e.Pop()
		e.Call(sqtt.APIBindPipeline, nil)
		e.Barrier(0)
		e.Pop()
	})
	assert.Empty(t, checkedEntries(t, entries).Findings)
	for i := range entries {
		report := checkedEntries(t, slices.Delete(slices.Clone(entries), i, i+1))
		assert.Equal(t, map[fault.Code]int64{fault.UnbalancedMarkers: 1}, report.Totals, "without marker %d", i)
	}
	assert.Equal(t, `graphics queue 0.0: the label "frame" begins and never ends`,
		checkedEntries(t, slices.Delete(entries, len(entries)-2, len(entries)-1)).Findings[0].Message)
}

func TestFullestStreamIsRead(t *testing.T) {
	entries := recorded(func(e *sqtt.Encoder) { e.Command(sqtt.EventCopy, e.DispatchIndirect) })
	report := checked(t, Capture{Streams: []Stream{stream(t, entries[:2]), {Generation: 5}, stream(t, entries), stream(t, nil)}})
	assert.Len(t, report.Events, 1)
	assert.Empty(t, report.Findings)
	assert.Empty(t, report.Notes)
}

func TestSaysWhatWasNotChecked(t *testing.T) {
	bare := slices.Clone(parsed(t).CodeObjects[0])
	copy(bare[bytes.Index(bare, []byte("AMDGPU")):], "OTHERS")
	for want, c := range map[string]Capture{
		"has no thread trace":     {},
		"version 5 is not one of": {Streams: []Stream{{Generation: 5}}},
		"has no markers":          {Streams: []Stream{stream(t, nil)}},
		"incomplete markers: 1":   {Streams: []Stream{stream(t, []sqtt.Entry{{Marker: sqtt.Marker{0}}})}},
		"1 of the 1 code objects": {CodeObjects: [][]byte{bare}},
	} {
		assert.Contains(t, fmt.Sprint(checked(t, c).Notes), want)
	}
}

func TestListingIsBounded(t *testing.T) {
	report := checkedEntries(t, recorded(func(e *sqtt.Encoder) {
		for range maxEvents {
			e.Command(sqtt.EventBuild, e.DispatchIndirect)
		}
		e.Command(sqtt.EventTraceRays, e.DispatchIndirect)
	}))
	assert.Len(t, report.Events, maxEvents)
	assert.Contains(t, report.Notes[0].Message, "the other 1 were checked")
	assert.EqualValues(t, 1, report.Totals[fault.MissingBarrier])

	report = checkedEntries(t, recorded(func(e *sqtt.Encoder) {
		for i := range 2 * maxLabels {
			e.Push(fmt.Sprint(i, "\x1b[2J\t\n", strings.Repeat("x", 1000)))
		}
		e.Command(sqtt.EventBuild, e.DispatchIndirect)
	}))
	require.Len(t, report.Events[0].Labels, maxLabels)
	assert.Regexp(t, `(?s)^31.{254}\.\.\.$`, report.Events[0].Labels[maxLabels-1])
	var text strings.Builder
	require.NoError(t, report.WriteText(&text))
	assert.NotContains(t, text.String(), "\x1b")
}

func TestLDS(t *testing.T) {
	for _, c := range []struct {
		target                  codeobject.Target
		device, stage, function uint32
		want                    int64
	}{
		{"gfx1100", 32768, 32768, 0, 0},
		{"gfx1100", 32768, 32769, 0, 1},
		{"gfx1100", 32768, 0, 32769, 1},
		{"gfx1100", 32768, 32769, 32769, 1},
		{"gfx1100", 0, 65536, 0, 0},
		{"gfx1100", 0, 65537, 0, 1},
		{"gfx950", 0, 163840, 0, 0},
		{"gfx950", 0, 163841, 0, 1},
	} {
		file, err := (&codeobject.Object{
			Target:    c.target,
			Stages:    []codeobject.Stage{{Hardware: codeobject.CS, EntryPoint: "traversal", Resources: codeobject.Resources{LDS: &c.stage}}},
			Functions: []codeobject.Function{{Name: "traversal", Resources: codeobject.Resources{LDS: &c.function}}},
		}).MarshalBinary()
		require.NoError(t, err)
		report := checked(t, Capture{Device: Device{LDS: c.device}, CodeObjects: [][]byte{file}})
		assert.Equal(t, c.want, report.Totals[fault.LDSTooLarge], "%+v", c)
		assert.Equal(t, c.want, report.Errors)
		if c.device == 0 {
			report, err = Check(t.Context(), file, Options{})
			require.NoError(t, err)
			assert.Equal(t, c.want, report.Errors, "bare: %+v", c)

			file[48] = 0x7f
			report, err = Check(t.Context(), file, Options{})
			require.NoError(t, err)
			assert.True(t, report.Valid)
			assert.Contains(t, report.Notes[0].Message, "target 0x7f is not known")
		}
	}
}

func TestStageMapping(t *testing.T) {
	for name, want := range map[string]string{
		"mesa22-stages-right.elf":    "",
		"llvm19-gfx1100-tess-v3.elf": "",
		"mesa22-stages-wrong.elf":    "code object 0 maps its hull shader to hardware stage ps, which cannot run it; stage number 1 means pixel to Gallium",
		"mesa-stages.rgp":            "code object 1 maps its hull shader",
	} {
		report, err := Check(t.Context(), read(t, corpus.Testdata(t, "rgp", name)), Options{})
		require.NoError(t, err)
		if want == "" {
			assert.Empty(t, report.Findings, name)
		} else if assert.Len(t, report.Findings, 1, name) {
			assert.Contains(t, report.Findings[0].Message, want)
			assert.False(t, report.Valid)
		}
	}
}

func TestEvents(t *testing.T) {
	report, err := Check(t.Context(), synthetic(t), Options{})
	require.NoError(t, err)
	var types []sqtt.EventType
	for _, e := range report.Events {
		types = append(types, e.Type)
	}
	require.Equal(t, []sqtt.EventType{32, 34, 35, 36, 30, 31, 30, 32}, types)
	assert.Equal(t, Event{
		Type: 32, Command: "vkCmdBuildAccelerationStructuresKHR", CommandBuffer: 2, Time: 55, Dims: &[3]uint32{50, 1, 1},
		Dispatches: 3, BarriersInside: 1, Labels: []string{"build terrain"},
	}, report.Events[0])
	assert.Equal(t, 1, report.Events[1].BarriersBefore)
	assert.Equal(t, Event{
		Type: 30, Command: "vkCmdTraceRaysKHR", CommandBuffer: 2, ID: 6, Time: 484, Dims: &[3]uint32{1920, 1080, 1},
		Dispatches: 1, Marks: []string{"go"}, Pipeline: new(codeobject.Hash(0x7a7a7a7a00000001)), SeparatelyCompiled: true,
	}, report.Events[4])
	assert.Equal(t, report.Events[4].Pipeline, report.CodeObjects[5].Pipeline)
	assert.Equal(t, sqtt.Queue{ME: 1}, report.Events[7].Queue)
	require.Len(t, report.Findings, 1)
	assert.Contains(t, report.Findings[0].Message, "event 6) follows vkCmdCopyMemoryToAccelerationStructureKHR")
}

func TestCheckEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Check(ctx, synthetic(t), Options{})
	require.ErrorIs(t, err, context.Canceled)
}
