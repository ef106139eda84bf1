package gpu

import (
	"fmt"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
	"github.com/bvhcheck/bvhcheck/shaders"
)

// operands has zeros, denormals, the least and largest normals, ties, and values with all bits in play.
var operands = [16]uint32{
	0, 0x80000000, 1, 0x80400001, 0x007fffff, 0x00800000, 0x80800001, 0x1f800001,
	0x20400000, 0x33800000, 0x3f000000, 0x3f800001, 0xbfb504f3, 0x4b7fffff, 0x5dccb9a2, 0x7f7fffff,
}

// selfTest refuses a device whose arithmetic is not Go's, since its findings could not be trusted.
func selfTest(gl driver.Context) error {
	var probes []uint32
	for kind := range uint32(shaders.Probes) {
		for _, a := range operands {
			for _, b := range operands {
				probes = append(probes, kind, a, b)
			}
		}
	}
	program, err := gl.Compile(string(shaders.SelfTest), shaders.Source(shaders.Variant{Kernel: shaders.SelfTest}, nil))
	if err != nil {
		return err
	}
	defer gl.DeleteProgram(program)
	buffer, err := gl.NewBuffer(4*int64(len(probes)), driver.Storage)
	if err != nil {
		return err
	}
	defer gl.DeleteBuffer(buffer)

	gl.Write(buffer, 0, bytesOf(probes))
	gl.Bind(shaders.ListsBinding, buffer.Whole())
	gl.Dispatch(program, uint32(len(probes)/3/shaders.GroupSize))
	results := make([]uint32, len(probes))
	gl.Read(buffer, 0, bytesOf(results))
	for i := 0; i < len(probes); i += 3 {
		if want := shaders.Probe(probes[i], probes[i+1], probes[i+2]); results[i] != want {
			return fmt.Errorf("the driver's arithmetic differs from IEEE 754: probe %d of %#08x and %#08x gives %#08x, not %#08x",
				probes[i], probes[i+1], probes[i+2], results[i], want)
		}
	}
	return nil
}

func bytesOf(words []uint32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 4*len(words))
}
