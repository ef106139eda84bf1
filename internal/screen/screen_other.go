//go:build !amd64 || purego

package screen

const hasAVX2 = false

func checkTrianglesAVX2(*Batch, *byte) { panic("no assembly") }

func expandBinaryAVX2(*Batch, *byte, *Binary, uint32, uint32, uint32) { panic("no assembly") }
