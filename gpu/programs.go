package gpu

import (
	"slices"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/shaders"
)

type programKey struct {
	variant  shaders.Variant
	prefixes string
}

// decoders are a scene's layouts without repeats, in an order that does not depend on the scene's.
type decoders struct {
	layouts []*kernel.Layout
	// places leads from a plan's layout to its place here.
	places   []uint32
	prefixes string
	// records tells that some input instances are read by a decoder.
	records bool
}

func (d *decoders) reset(p *plan.Plan) {
	layouts := p.Layouts
	d.records = false
	for i := range p.Geometries {
		d.records = d.records || p.Geometries[i].Data.Format == bvh.Described
	}
	byPrefix := func(a, b *kernel.Layout) int { return strings.Compare(shaders.Prefix(a), shaders.Prefix(b)) }
	d.layouts = append(d.layouts[:0], layouts...)
	slices.SortFunc(d.layouts, byPrefix)
	d.layouts = slices.CompactFunc(d.layouts, func(a, b *kernel.Layout) bool { return byPrefix(a, b) == 0 })
	d.places = d.places[:0]
	for _, layout := range layouts {
		place, _ := slices.BinarySearchFunc(d.layouts, layout, byPrefix)
		d.places = append(d.places, uint32(place))
	}
	var prefixes strings.Builder
	for _, layout := range d.layouts {
		prefixes.WriteString(shaders.Prefix(layout) + " ")
	}
	d.prefixes = prefixes.String()
}

// variant returns the form of a kernel that the current phase needs. It is told
// no more than it depends on, so that as many scenes as can share it.
func (r *run) variant(k shaders.Kernel) shaders.Variant {
	v := shaders.Variant{Kernel: k, Banks: 1}
	if k == shaders.Keep || k == shaders.Snapshot {
		return v
	}
	v.Banks, v.QuadBanks = r.placement.counts()
	if k == shaders.Start || k == shaders.Walk {
		v.Lanes, v.WalkGroupSize, v.StackRoom = max(2, int(r.job.Params.Lanes)), r.limits.groupSize, r.limits.stack
	}
	v.Rolls = k == shaders.Walk && r.gl.Info().Software
	if k == shaders.Start {
		return v
	}
	v.Piecemeal, v.Features = r.piecemeal(), r.job.Plan.Features
	v.Features.Anonymous = false
	if v.Glancing = k == shaders.Walk && r.glances(); v.Glancing {
		v.Features = plan.Features{}
	}
	if v.Careful = v.Piecemeal || r.setup.Phase != kernel.Screening; v.Careful {
		v.Features = plan.Features{Instances: v.Features.Instances || v.Piecemeal && k != shaders.Sweep, Splits: true, Conversions: true}
		v.Filters = r.filters()
	}
	return v
}

// piecemeal reports whether the current phase queues its leaves. That saves
// compiling, which on hardware is only worth it in the phases that are rare.
func (r *run) piecemeal() bool {
	return r.limits.piecemeal && (r.limits.screensPiecemeal || r.setup.Phase != kernel.Screening)
}

// glances reports whether the current phase takes the fast path.
func (r *run) glances() bool { return r.limits.glancing && r.setup.Phase == kernel.Screening }

// filters reports whether the careful kernels can filter records. A software
// renderer is spared compiling that until it is needed.
func (r *run) filters() bool { return !r.gl.Info().Software || r.sieve.filters != nil }

// decodes reports whether a kernel may call a decoder. One that does not serves every layout.
func (r *run) decodes(k shaders.Kernel) bool {
	if k == shaders.Sweep || k == shaders.Instances {
		return r.decoders.records
	}
	return k == shaders.Start || k == shaders.Walk || k == shaders.Items || k == shaders.Audit
}

// program returns a kernel, which is compiled at its first use.
func (r *run) program(k shaders.Kernel) (program driver.Program, err error) {
	key := programKey{variant: r.variant(k)}
	var layouts []*kernel.Layout
	if r.decodes(k) {
		key.prefixes, layouts = r.decoders.prefixes, r.decoders.layouts
	}
	if program = r.device.programs[key]; program == 0 {
		defer r.clock.exclude()()
		if program, err = r.gl.Compile(string(k), shaders.Source(key.variant, layouts)); err == nil {
			r.device.programs[key] = program
		}
	}
	return program, err
}
