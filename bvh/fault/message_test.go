package fault

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryPlaceholderIsKnown(t *testing.T) {
	for _, code := range Codes() {
		for _, geometry := range []uint32{0, None} {
			for _, found := range []float32{1, float32(math.NaN())} {
				r := NewRecord(code, 0)
				r.Geometry, r.Found = geometry, math.Float32bits(found)
				assert.NotContains(t, r.Message(), "{", code)
			}
		}
	}
}

func TestMessagesTakeTheTermsOfTheirStructure(t *testing.T) {
	terms := Terms{Instances: true, Fields: []string{"axis"}, Place: func(at int64) string { return fmt.Sprint("node ", at/32) }}

	lost := NewRecord(Lost, 0)
	lost.Geometry, lost.Primitive = 0, 7
	assert.Equal(t, "primitive 7 of geometry 0 is in no leaf", lost.Message())
	assert.Equal(t, "instance 7 of geometry 0 is in no leaf", lost.MessageIn(terms))

	cycle := NewRecord(Cycle, 0)
	cycle.Related = 64
	assert.Contains(t, cycle.Message(), "the node at 0x40,")
	assert.Contains(t, cycle.MessageIn(terms), "the node at node 2,")

	field := NewRecord(BadField, 0)
	field.Detail = uint32(FieldDescribed)
	assert.Contains(t, field.MessageIn(terms), "the axis is 0x0")
	for _, other := range []Field{FieldSize, FieldDescribed + 1} {
		field.Detail = uint32(other)
		assert.Equal(t, field.Message(), field.MessageIn(terms))
	}
}
