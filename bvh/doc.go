// Package bvh is the vocabulary of bvhcheck: a [Scene] of [Structure] values,
// each a tree in some [Layout] together with the [Geometry] it was built from.
//
// A scene only points at the caller's memory. Nothing in bvhcheck writes to it.
// All binary data is little-endian.
package bvh
