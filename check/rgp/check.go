package rgp

import (
	"bytes"
	"cmp"
	"context"
	"crypto/md5"
	"debug/elf"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/check/rgp/codeobject"
	"github.com/bvhcheck/bvhcheck/check/rgp/sqtt"
)

// Report is a [check.Report] with what the capture holds.
type Report struct {
	check.Report
	// GPU is the name of the captured device, if the file has it.
	GPU string `json:"gpu,omitempty"`
	// Events are in order of queue, and then of time.
	Events      []Event      `json:"events"`
	CodeObjects []CodeObject `json:"code_objects"`
}

// CodeObject is a code object's metadata and its place in the capture.
type CodeObject struct {
	Index int `json:"index"`
	// Pipeline is the API's hash of the pipeline that it belongs to, as in [Event].
	Pipeline *codeobject.Hash `json:"pipeline,omitempty"`
	codeobject.Object
}

// Options tells how to check. The zero Options gives each code its usual severity.
type Options struct {
	Policy check.Policy
}

// Check checks a capture in either container, or a bare code object. It
// returns an error only for a file that it cannot read, or if the context ends.
func Check(ctx context.Context, file []byte, opts Options) (*Report, error) {
	start := time.Now()
	report := &Report{Events: []Event{}, CodeObjects: []CodeObject{}}
	c := checker{report: report, Reporter: check.NewReporter(&report.Report, opts.Policy)}
	if err := c.file(ctx, file); err != nil {
		return nil, err
	}
	report.Run = check.Run{Backend: "cpu", Device: runtime.GOARCH, Seconds: time.Since(start).Seconds()}
	return report, nil
}

type checker struct {
	*check.Reporter
	report *Report
}

func (c checker) find(code fault.Code, format string, args ...any) {
	c.Add(check.Finding{Code: code, Message: fmt.Sprintf(format, args...)})
}

func (c checker) skip(format string, args ...any) {
	c.Note(check.Note{Kind: check.NotChecked, Message: fmt.Sprintf(format, args...)})
}

func (c checker) file(ctx context.Context, file []byte) error {
	if bytes.HasPrefix(file, []byte(elf.ELFMAG)) {
		object, err := codeobject.Parse(file)
		if err != nil {
			return err
		}
		if c.report.CodeObjects = []CodeObject{{Object: *object}}; c.report.CodeObjects[0].listed() > maxShaders {
			return errTooManyShaders
		}
		c.codeObjects(0)
		return nil
	}
	capture, err := Parse(file)
	if err != nil {
		return err
	}
	c.report.GPU = capture.Device.Name
	if err := c.streams(ctx, capture.Streams); err != nil {
		return err
	}
	if err := c.listCodeObjects(ctx, capture); err != nil {
		return err
	}
	c.codeObjects(capture.Device.LDS)
	return nil
}

// streams follows one stream. Markers go to every shader engine, so the one with the most has lost the fewest.
func (c checker) streams(ctx context.Context, streams []Stream) error {
	var (
		best        *sqtt.Trace
		unsupported error
	)
	for _, stream := range streams {
		if err := ctx.Err(); err != nil {
			return err
		}
		switch trace, err := sqtt.Decode(stream.Tokens, stream.Generation); {
		case errors.Is(err, errors.ErrUnsupported):
			unsupported = err
		case err != nil:
			return fmt.Errorf("shader engine %d: %w", stream.ShaderEngine, err)
		case best == nil || len(trace.Entries) > len(best.Entries):
			best = trace
		}
	}
	if best == nil {
		c.skip("commands and barriers: %v", cmp.Or(unsupported, errors.New("the capture has no thread trace")))
		return nil
	}
	if best.UnknownTokens+best.Broken > 0 {
		c.skip("part of the thread trace is damaged or cut off, so commands may be missing (unknown tokens: %d, incomplete markers: %d)",
			best.UnknownTokens, best.Broken)
	} else if len(best.Entries) == 0 {
		c.skip("commands and barriers: the thread trace has no markers")
	}
	c.markers(best.Entries)
	return nil
}

func (c checker) listCodeObjects(ctx context.Context, capture *Capture) error {
	pipelines := map[[2]codeobject.Hash]*codeobject.Hash{}
	for _, p := range capture.Pipelines {
		pipelines[[2]codeobject.Hash{codeobject.Hash(p.Hash[0]), codeobject.Hash(p.Hash[1])}] = new(codeobject.Hash(p.APIHash))
	}
	shaders := 0
	for i, file := range capture.CodeObjects {
		if err := ctx.Err(); err != nil {
			return err
		}
		switch object, err := codeobject.Parse(file); {
		case errors.Is(err, codeobject.ErrNoMetadata):
		case err != nil:
			return fmt.Errorf("code object %d: %w", i, err)
		default:
			entry := CodeObject{Index: i, Pipeline: pipelines[hashOf(object, file)], Object: *object}
			if shaders += entry.listed(); shaders > maxShaders {
				return errTooManyShaders
			}
			c.report.CodeObjects = append(c.report.CodeObjects, entry)
		}
	}
	if n := len(capture.CodeObjects) - len(c.report.CodeObjects); n > 0 {
		c.skip("%d of the %d code objects, for want of PAL or HSA metadata", n, len(capture.CodeObjects))
	}
	return nil
}

// hashOf returns the hash under which a capture's tables list a code object.
// HSA metadata has none, and tinygrad then takes the start of the file's MD5.
func hashOf(object *codeobject.Object, file []byte) [2]codeobject.Hash {
	if object.Hash != [2]codeobject.Hash{} {
		return object.Hash
	}
	sum := md5.Sum(file)
	half := codeobject.Hash(le.Uint64(sum[:]))
	return [2]codeobject.Hash{half, half}
}

// codeObjects takes the limit from each object's target where the device's is not known.
func (c checker) codeObjects(deviceLDS uint32) {
	var unknown codeobject.Target
	for i := range c.report.CodeObjects {
		object := &c.report.CodeObjects[i]
		c.stageMapping(object)
		if limit := cmp.Or(deviceLDS, object.Target.MaxLDS()); limit > 0 {
			c.lds(object, limit)
		} else {
			unknown = object.Target
		}
	}
	if unknown != "" {
		c.skip("LDS sizes: the file does not describe the device, and the target %s is not known", unknown)
	}
}

func (c checker) stageMapping(object *CodeObject) {
	for _, shader := range object.Shaders {
		hardware, misplaced := shader.Misplaced()
		if !misplaced {
			continue
		}
		hint := ""
		if meant := codeobject.GalliumStage(shader.Stage).Mesa(); slices.Contains(meant.Hardware(), hardware) {
			hint = fmt.Sprintf("; stage number %d means %s to Gallium, so the driver may have mixed Gallium's numbers with Mesa's", uint8(shader.Stage), meant)
		}
		c.find(fault.StageMapping, "code object %d maps its %s shader to hardware stage %s, which cannot run it%s", object.Index, shader.Stage, hardware, hint)
	}
}

func (c checker) lds(object *CodeObject, limit uint32) {
	const message = "code object %d: %s %s has %d bytes of LDS, and the device has %d"
	reported := map[string]uint32{} // RADV records a ray tracing shader as a stage and again as a function
	for _, stage := range object.Stages {
		if stage.LDS != nil && *stage.LDS > limit {
			reported[stage.EntryPoint] = *stage.LDS
			c.find(fault.LDSTooLarge, message, object.Index, "stage", stageName(&stage), *stage.LDS, limit)
		}
	}
	for _, function := range object.Functions {
		if function.LDS != nil && *function.LDS > limit && *function.LDS != reported[function.Name] {
			c.find(fault.LDSTooLarge, message, object.Index, "function", function.Name, *function.LDS, limit)
		}
	}
}
