package gpu

import (
	"time"

	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

// clock times a check, on the host and pass by pass on the device.
type clock struct {
	begun time.Time
	spans []timedPass
}

type timedPass struct {
	plan.Pass
	begin, end driver.Timer
}

func (c *clock) reset(gl driver.Context) {
	for _, s := range c.spans {
		gl.DeleteTimer(s.begin)
		gl.DeleteTimer(s.end)
	}
	c.spans = c.spans[:0]
}

// exclude stops the host's clock until its result is called.
func (c *clock) exclude() func() {
	stopped := time.Now()
	return func() { c.begun = c.begun.Add(time.Since(stopped)) }
}

// time notes how long the device takes over the commands of f.
func (c *clock) time(gl driver.Context, pass plan.Pass, f func()) {
	begin := gl.NewTimer()
	f()
	c.spans = append(c.spans, timedPass{pass, begin, gl.NewTimer()})
}

// passes appends the times, once the device is done, and returns their sum.
func (c *clock) passes(gl driver.Context, list []plan.Pass) (_ []plan.Pass, sum time.Duration) {
	for _, s := range c.spans {
		begin := gl.Time(s.begin)
		s.Start, s.Duration = begin-gl.Time(c.spans[0].begin), gl.Time(s.end)-begin
		list, sum = append(list, s.Pass), sum+s.Duration
	}
	c.reset(gl)
	return list, sum
}
