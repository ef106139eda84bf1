//glsl:translate

package cpu

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Odd constants whose bits look random: 2^32 over the golden ratio, and over the square root of 2.
const (
	firstSpread  = 0x9e3779b1
	secondSpread = 0xb504f333
)

// stir mixes a word into a hash. For either argument fixed, it is one to one.
func stir(hash, word, spread uint32) uint32 {
	hash = (hash ^ word) * spread
	hash = (hash ^ hash>>15) * spread
	return hash ^ hash>>13
}

func stirVec(hash uint32, v kernel.Vec, spread uint32) uint32 {
	return stir(stir(stir(hash, v[0], spread), v[1], spread), v[2], spread)
}

// takePrint adds the 32 inputs of one word of ids to the print of their geometry,
// which is what a later update is compared with.
func (w *worker) takePrint(word uint32) {
	row := w.geometryAt(word)
	g := w.structure(0).Geometry(row)
	s := w.structure(g.Owner)
	first := 32*word - g.FirstID
	if !g.Usable || first >= g.Primitives {
		return
	}
	count := min(32, g.Primitives-first)
	var indices [4]uint32
	var values, inactive uint32
	for bit := uint32(0); bit < count; bit++ {
		index := first + bit
		if w.withInstances && g.Type == bvh.Instances {
			g.ReadInstance(s, index, &w.input)
			inactive |= kernel.Bit(s.IsInactive(&w.input)) << bit
			values += w.instanceHash(index)
			continue
		}
		for half := uint32(0); half <= kernel.Bit(g.Type == bvh.Quads); half++ {
			g.Read(index, half, !w.withConversions, &w.primitive)
			// The first vertex may change: buffers may move.
			vertex := w.primitive.Vertex
			vertex = kernel.Vec{vertex[0] - g.FirstVertex, vertex[1] - g.FirstVertex, vertex[2] - g.FirstVertex}
			a := stirVec(index, vertex, firstSpread)
			b := stirVec(index, vertex, secondSpread)
			indices = [4]uint32{indices[0] + a, indices[1] + b, indices[2] + a*index, indices[3] + b*index}
			if w.primitive.Grade != kernel.BadIndex {
				inactive |= kernel.Bit(w.primitive.Grade == kernel.NaNInX) << bit
				values += stirVec(stirVec(stirVec(a, w.primitive.Corner[0], firstSpread), w.primitive.Corner[1], firstSpread), w.primitive.Corner[2], firstSpread)
			}
		}
	}
	w.store(w.params.Inactive+word, inactive)
	at := w.params.Prints + row*kernel.PrintWords
	w.add(at+kernel.PrintCountWord, count)
	w.add(at+kernel.PrintValueWord, values)
	for i := range uint32(4) {
		w.add(at+kernel.PrintIndexWord+i, indices[i])
	}
}

func (w *worker) instanceHash(index uint32) uint32 {
	hash := stirVec(index, kernel.Vec{w.input.Start.Low, w.input.Start.High, w.input.Mask}, firstSpread)
	hash = stirVec(hash, kernel.Vec{w.input.CustomIndex, w.input.HitGroup, w.input.Flags}, firstSpread)
	for i := range uint32(12) {
		hash = stir(stir(hash, kernel.Entry(&w.input.Forward, i), firstSpread), kernel.Entry(&w.input.Inverse, i), firstSpread)
	}
	return hash
}
