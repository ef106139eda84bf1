// Package amd holds the layouts that AMD's RDNA 2 and 3 trace (RT IP 1.1 and
// 2.0): trees of four children a node, with a table of parent links.
package amd

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// RADV is the layout "radv": what Mesa's Vulkan driver for AMD, releases 24.1
// to 25.0, keeps in device memory. Nodes is the structure from its first byte.
var RADV bvh.Layout = newLayout(kernel.Layout{Name: "radv", Decoder: radvDecoder{}})

// RRA is the layout "amd-rra": a structure in a trace for the Radeon Raytracing
// Analyzer, from RADV or from AMD's own driver. Nodes is the data of its chunk,
// Buffers["chunk"] the chunk's header, and Address the address in that header.
// The package capture makes such structures from an .rra file.
var RRA bvh.Layout = newLayout(kernel.Layout{
	Name: "amd-rra", Decoder: rraDecoder{}, Buffers: []string{"chunk"}, Validate: validateTraced,
	// A trace does not say how its driver inverted.
	AnyInversion: true,
})

func newLayout(l kernel.Layout) kernel.Handle {
	l.GLSL = glsl
	l.API = bvh.Vulkan
	l.Width = 4
	l.NodeSpacing = nodeSpacing
	l.Lists = true
	l.InstanceError = 4
	return kernel.NewHandle(&l)
}

// validateTraced refuses the structures of later hardware, which are not damaged but different.
func validateTraced(s *bvh.Structure) error {
	chunk := s.Buffers["chunk"]
	if chunk.Size() < chunkSize {
		return fmt.Errorf(`the buffer "chunk" has %d bytes; it must hold the %d of the chunk's header`, chunk.Size(), chunkSize)
	}
	if chunk.Bytes() == nil {
		return nil // only a kernel can read device memory
	}
	at := int64(binary.LittleEndian.Uint32(chunk.Bytes()[chunkHeaderOffset:])) + rraIPLevel
	data := s.Nodes.Bytes()
	if at+4 > int64(len(data)) {
		return nil
	}
	switch binary.LittleEndian.Uint32(data[at:]) {
	case 4:
		return laterIP("3.0")
	case 5, 6:
		return laterIP("3.1")
	}
	return nil
}

func laterIP(version string) error {
	return fmt.Errorf("RT IP %s (RDNA 4) has other nodes than RT IP 1.1 and 2.0: %w", version, errors.ErrUnsupported)
}
