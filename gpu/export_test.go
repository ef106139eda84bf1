package gpu

import (
	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
	"github.com/bvhcheck/bvhcheck/gpu/internal/opengl"
)

// Wrapped returns a lazy device whose every call passes through a test's own context.
func Wrapped(attached bool, wrap func(driver.Context) driver.Context) *Device {
	connect := opengl.Open
	if attached {
		connect = opengl.Attach
	}
	return &Device{attached: attached, connect: func() (driver.Context, error) {
		gl, err := connect()
		if err != nil {
			return nil, err
		}
		return wrap(gl), nil
	}}
}

// A Limit makes an open device do on a small scene what only a large one would need.
type Limit func(*limits)

func (d *Device) Limit(list ...Limit) {
	d.limits = limitsOf(d.gl.Info())
	for _, limit := range list {
		limit(&d.limits)
	}
}

func (d *Device) Connect() error    { return d.use(func() error { return nil }) }
func (d *Device) Info() driver.Info { return d.gl.Info() }

func Queue(entries int) Limit    { return func(l *limits) { l.queue = entries } }
func Steps(steps int) Limit      { return func(l *limits) { l.steps = steps } }
func Records(records int) Limit  { return func(l *limits) { l.records = records } }
func Deferred(entries int) Limit { return func(l *limits) { l.deferred = entries } }
func BankSize(size int64) Limit  { return func(l *limits) { l.bankSize = size } }
func Blocks(blocks int) Limit    { return func(l *limits) { l.blocks = blocks } }

// Piecemeal makes walks queue their leaves, if there are no more than so many.
func Piecemeal(leaves int) Limit {
	return func(l *limits) { l.screensPiecemeal, l.glancing, l.leaves = true, false, leaves }
}

// Glancing makes screening take the fast path.
func Glancing(l *limits) { l.screensPiecemeal, l.glancing = false, true }
