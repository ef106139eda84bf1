package rgp

import "fmt"

// Limits on a capture. A few bytes of a file, and far fewer compressed ones, can ask for each of these.
const (
	// maxRecords bounds code objects, loads, pipelines, queues, queue events, clock samples and streams together.
	maxRecords = 1 << 20
	// maxShaders bounds the shaders, their mappings, the stages and the functions of all code objects together.
	maxShaders = 1 << 19
)

var (
	errTooManyRecords = fmt.Errorf("the capture's tables have more records than the limit of %d", maxRecords)
	errTooManyShaders = fmt.Errorf("the code objects have more shaders, stages and functions than the limit of %d", maxShaders)
)

// room returns how many more records the capture may get.
func (c *Capture) room() int {
	return maxRecords - len(c.CodeObjects) - len(c.Loads) - len(c.Pipelines) - len(c.Queues) - len(c.QueueEvents) - len(c.Clocks) - len(c.Streams)
}

// listed returns what a code object counts for against maxShaders.
func (o *CodeObject) listed() int {
	n := len(o.Shaders) + len(o.Stages) + len(o.Functions)
	for _, shader := range o.Shaders {
		n += len(shader.Hardware)
	}
	return n
}
