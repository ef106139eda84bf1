package raylog

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/cpu/trace"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
)

// DefaultMask is the rays' mask unless [Options] give another.
const DefaultMask = 0xff

// Options supply what a log does not record. The zero Options suit most scenes.
type Options struct {
	// Structure names the structure that the rays were traced in. By default it
	// is the one that [trace.Tracer.Top] picks.
	Structure string
	// Mask is the instance mask of every ray. Nil means [DefaultMask].
	Mask *uint32
	// PipelineFlags are added to the flags of every ray.
	PipelineFlags trace.Flags
	Policy        check.Policy
	// Progress, if not nil, is told the fraction of the records that is done.
	// Several goroutines may call it at once.
	Progress func(done float64)
}

// Validate returns the error that [Replay] would give for options that suit no scene.
func (o *Options) Validate() error {
	if problem := flagProblem(o.PipelineFlags); problem != "" {
		return fmt.Errorf("the pipeline's flags are illegal: %s", problem)
	}
	return nil
}

// Replay traces the ray of each record again, against the scene's inputs. Where
// a record disagrees, it traces the tree too and says which is to blame. The scene
// must be in host memory. Replay uses every core, and returns an error only if it cannot run.
func Replay(ctx context.Context, scene *bvh.Scene, log *Log, opts Options) (*Report, error) {
	start := time.Now()
	if scene == nil || log == nil {
		return nil, errors.New("a replay needs a scene and a log")
	}
	if err := log.validate(); err != nil {
		return nil, err
	}
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	var report *Report
	err := mapped.Guard(func() error {
		j, err := newJudge(scene, &opts)
		if err != nil {
			return err
		}
		verdicts, err := j.judgeAll(ctx, log.Records(), opts.Progress)
		if err != nil {
			return err
		}
		report, err = compose(ctx, j, scene, log, verdicts, opts.Policy)
		return err
	})
	if err != nil {
		return nil, err
	}
	report.Run = check.Run{Backend: "cpu", Device: runtime.GOARCH, Seconds: time.Since(start).Seconds()}
	return report, nil
}

func newJudge(scene *bvh.Scene, opts *Options) (*judge, error) {
	tracer, err := trace.New(scene)
	if err != nil {
		return nil, err
	}
	j := &judge{tracer: tracer, mask: DefaultMask, pipelineFlags: opts.PipelineFlags &^ trace.AcceptFirstHit}
	if opts.Mask != nil {
		j.mask = *opts.Mask
	}
	if opts.Structure == "" {
		if j.structure = tracer.Top(); j.structure < 0 {
			return nil, errors.New("the scene has no structure to trace rays in")
		}
	} else if j.structure = slices.IndexFunc(scene.Structures, func(s bvh.Structure) bool { return s.Name == opts.Structure }); j.structure < 0 {
		return nil, fmt.Errorf("the scene has no structure called %q", opts.Structure)
	}
	return j, nil
}

// batch is the number of records that a goroutine takes at once.
const batch = 512

func (j *judge) judgeAll(ctx context.Context, records []Record, progress func(float64)) ([]verdict, error) {
	verdicts, order := make([]verdict, len(records)), tracingOrder(records)
	var taken atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	work := func() error {
		for {
			first := int(taken.Add(batch) - batch)
			if first >= len(records) {
				return nil
			}
			if progress != nil {
				progress(float64(first) / float64(len(records)))
			}
			for _, key := range order[first:min(first+batch, len(order))] {
				if err := ctx.Err(); err != nil {
					return err
				}
				verdicts[uint32(key)] = j.judge(&records[uint32(key)]).verdict
			}
		}
	}
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error { return mapped.Guard(work) })
	}
	return verdicts, group.Wait()
}
