//go:build !purego

package screen

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

//go:noescape
func checkTrianglesAVX2(b *Batch, nodes *byte)

//go:noescape
func expandBinaryAVX2(b *Batch, nodes *byte, t *Binary, first, count, root uint32)
