package rgp_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/check/rgp"
	"github.com/bvhcheck/bvhcheck/check/rgp/sqtt"
)

// This writes a capture of a frame that lacks a barrier, and checks it.
func Example() {
	var entries []sqtt.Entry
	e := sqtt.NewEncoder(sqtt.CommandBuffer{ID: 2}, func(m sqtt.Marker) {
		entries = append(entries, sqtt.Entry{Time: uint64(10 * len(entries)), Marker: m})
	})
	e.Push("terrain")
	e.Command(sqtt.EventBuild, func() { e.Dispatch(50, 1, 1) })
	e.Pop()
	e.Command(sqtt.EventTraceRays, func() { e.Dispatch(1920, 1080, 1) })
	e.End()

	tokens, err := sqtt.Synthesize(entries, sqtt.GFX11)
	if err != nil {
		log.Fatal(err)
	}
	capture := rgp.Capture{
		Device:  rgp.Device{Name: "NAVI31", Level: 12, ShaderHz: 2.5e9, MemoryHz: 1.25e9, LDS: 64 << 10},
		Streams: []rgp.Stream{{Generation: sqtt.GFX11, Tokens: tokens}},
	}
	file, err := capture.MarshalBinary()
	if err != nil {
		log.Fatal(err)
	}

	report, err := rgp.Check(context.Background(), file, rgp.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Findings[0].Code)
	report.Findings, report.Totals, report.Run = nil, nil, check.Run{}
	if err := report.WriteText(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// rgp.missing-barrier
	// GPU: NAVI31
	// graphics queue 0.0
	//   cycle  command                              dispatches  size         barriers inside  labels
	//   30     vkCmdBuildAccelerationStructuresKHR  1           50x1x1       0                terrain
	//   70     vkCmdTraceRaysKHR                    1           1920x1080x1  0
	// valid: 0 errors, 1 warning
}
