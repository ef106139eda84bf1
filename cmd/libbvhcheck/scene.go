package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
)

//export bvhcheck_save_capture
func bvhcheck_save_capture(scene *C.const_scene, folder *C.const_char) C.bvhcheck_status {
	return guard(func() error {
		if folder == nil {
			return misuse("the folder is NULL")
		}
		s, err := readScene(scene)
		if err != nil {
			return err
		}
		return capture.Write(C.GoString(folder), s)
	})
}

// readScene copies a scene's descriptors. Its buffers still point at the caller's memory.
func readScene(p *C.bvhcheck_scene) (*bvh.Scene, error) {
	if p == nil {
		return nil, misuse("the scene is NULL")
	}
	in, err := sceneStruct.read(p)
	if err != nil {
		return nil, fmt.Errorf("the scene: %w", err)
	}
	var r reader
	r.flags(in.flags, C.BVHCHECK_PARTIAL)
	structures, err := readAll(structureStruct, "structures", in.structures, in.structure_count, bvh.MaxStructures, readStructure)
	r.keep(err)
	return &bvh.Scene{Structures: structures, Partial: in.flags&C.BVHCHECK_PARTIAL != 0}, r.err
}

func readStructure(in *C.bvhcheck_structure, s *bvh.Structure) error {
	var r reader
	r.tree(in, s)
	if in.recorder.generation != 0 {
		if s.Layout != nil || s.Nodes.Present() || s.Primitives.Present() || len(s.Buffers)+len(s.Params)+len(s.Roots) > 0 {
			r.failf("with a recorder, the fields from layout to roots stay unset")
		}
		r.keep(with(&recorders, in.recorder.generation, func(rec *recorder) (err error) {
			*s, err = rec.Structure(uint64(in.recorded_root))
			return err
		}))
	}
	r.flags(in.flags, C.BVHCHECK_SPLITS|C.BVHCHECK_ALLOW_UPDATE)
	s.Name, s.Address, s.HitGroups, s.API = r.text("name", in.name), uint64(in.address), uint32(in.hit_groups), bvh.API(in.api)
	s.Splits, s.AllowUpdate = in.flags&C.BVHCHECK_SPLITS != 0, in.flags&C.BVHCHECK_ALLOW_UPDATE != 0
	geometries, err := readAll(geometryStruct, "geometries", in.geometries, in.geometry_count, bvh.MaxGeometries, readGeometry)
	s.Geometries = geometries
	r.keep(err)
	return r.err
}

// tree reads the fields that a recorder would replace.
func (r *reader) tree(in *C.bvhcheck_structure, s *bvh.Structure) {
	if in.layout.generation != 0 {
		layout, err := layouts.get(in.layout.generation)
		s.Layout = layout
		r.keep(err)
	}
	s.Nodes, s.Primitives = r.buffer("nodes", &in.nodes), r.array("primitives", &in.primitives)
	s.Buffers = readMap(r, "buffers", list(r, "buffers", in.buffers, in.buffer_count), func(b *C.bvhcheck_named_buffer) (*C.char, bvh.Buffer) {
		return b.name, r.buffer("one of buffers", &b.buffer)
	})
	s.Params = readMap(r, "params", list(r, "params", in.params, in.param_count), func(p *C.bvhcheck_param) (*C.char, int64) {
		return p.name, int64(p.value)
	})
	for _, root := range list(r, "roots", in.roots, in.root_count) {
		s.Roots = append(s.Roots, int64(min(root, math.MaxInt64)))
	}
}

func readMap[T, V any](r *reader, name string, entries []T, read func(*T) (*C.char, V)) map[string]V {
	if len(entries) == 0 {
		return nil
	}
	values := map[string]V{}
	for i := range entries {
		text, value := read(&entries[i])
		key := r.text("a name in "+name, text)
		if _, repeated := values[key]; repeated {
			r.failf("%s has %q twice", name, key)
		}
		values[key] = value
	}
	return values
}

func readGeometry(in *C.bvhcheck_geometry, g *bvh.Geometry) error {
	var r reader
	*g = bvh.Geometry{
		Type: bvh.GeometryType(in._type), FirstVertex: uint32(in.first_vertex),
		Vertices: r.array("vertices", &in.vertices), Indices: r.array("indices", &in.indices),
		Boxes: r.array("boxes", &in.boxes), Maxima: r.array("maxima", &in.maxima),
		Instances: r.array("instances", &in.instances),
	}
	if in.transform != nil {
		g.Transform = new(*(*[12]float32)(unsafe.Pointer(in.transform)))
	}
	for _, target := range list(&r, "targets", in.targets, in.target_count) {
		g.Targets = append(g.Targets, r.text("one of targets", target))
	}
	const opacity = C.BVHCHECK_OPAQUE | C.BVHCHECK_NOT_OPAQUE
	r.flags(C.uint64_t(in.flags), opacity|C.BVHCHECK_HAS_MASK)
	if in.flags&opacity == opacity {
		r.failf("flags has both BVHCHECK_OPAQUE and BVHCHECK_NOT_OPAQUE")
	} else if in.flags&opacity != 0 {
		g.Opaque = new(in.flags&C.BVHCHECK_OPAQUE != 0)
	}
	switch hasMask := in.flags&C.BVHCHECK_HAS_MASK != 0; {
	case in.mask > math.MaxUint8:
		r.failf("mask is %d, which does not fit 8 bits", in.mask)
	case hasMask:
		g.Mask = new(uint8(in.mask))
	case in.mask != 0:
		r.failf("mask is set, but flags lacks BVHCHECK_HAS_MASK")
	}
	return r.err
}

func (r *reader) array(name string, in *C.bvhcheck_array) bvh.Array {
	a := bvh.Array{
		Buffer: r.buffer(name, &in.buffer), StoredCount: r.buffer(name, &in.stored_count),
		Format: bvh.Format(in.format), Count: int64(min(in.count, math.MaxInt64)), Stride: int64(in.stride),
	}
	if a.Stride == 0 {
		a.Stride = a.Format.Size()
	}
	return a
}

func (r *reader) buffer(name string, in *C.bvhcheck_buffer) bvh.Buffer {
	switch {
	case in.size > bvh.MaxBufferSize:
		r.failf("%s has %d bytes, and the limit is %d", name, in.size, bvh.MaxBufferSize)
	case in.place == C.BVHCHECK_IN_MEMORY && in.data == nil && in.size != 0:
		r.failf("%s is NULL, but has %d bytes", name, in.size)
	case in.place == C.BVHCHECK_IN_MEMORY && in.size == 0:
		return bvh.BufferOf([]byte{}) // without loading the pointer, which need not be one
	case in.place == C.BVHCHECK_IN_MEMORY:
		return bvh.BufferOf(unsafe.Slice((*byte)(in.data), in.size))
	case in.place == C.BVHCHECK_IN_GL && in.gl_offset > math.MaxInt64-in.size:
		r.failf("%s has the offset %d, which no buffer object reaches", name, in.gl_offset)
	case in.place == C.BVHCHECK_IN_GL:
		buffer, err := glBuffer(uint32(in.gl_name), int64(in.gl_offset), int64(in.size))
		r.keep(err)
		return buffer
	case in.place != C.BVHCHECK_ABSENT || in.size != 0 || in.gl_name != 0:
		r.failf("%s does not come from bvhcheck_memory or bvhcheck_gl_buffer", name)
	}
	return bvh.Buffer{}
}
