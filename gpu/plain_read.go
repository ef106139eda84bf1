package gpu

import (
	"fmt"
	"time"

	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
)

// plainRead adds up a buffer in order. Its last line keeps the sum from being optimised away.
const plainRead = `#version 430
layout(local_size_x = 256) in;
layout(std430, binding = 0) buffer Data { uvec4 data[]; };
void main() {
	uvec4 sum = uvec4(0);
	for (uint i = gl_GlobalInvocationID.x; i < uint(data.length()); i += gl_NumWorkGroups.x * 256u) sum += data[i];
	if (sum == uvec4(1u, 2u, 3u, 4u)) data[0] = sum;
}`

// IsSoftware reports whether the device is open, and is a program on the CPU.
func (d *Device) IsSoftware() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.gl != nil && d.gl.Info().Software
}

// TimeRead serves the command's benchmark, and may change. It returns the least
// time in which the device reads so many bytes of its own memory, in order.
func (d *Device) TimeRead(size int64) (least time.Duration, err error) {
	const runs, bytesPerGroup, mostGroups = 5, 256 * 16 * 8, 65535
	err = d.use(func() error {
		gl := d.gl
		// A larger size is timed on one block, and scaled.
		part := (min(max(size, 1), d.limits.blockSize-15) + 15) &^ 15
		program, err := gl.Compile("plain read", plainRead)
		if err != nil {
			return err
		}
		defer gl.DeleteProgram(program)
		buffer, err := gl.NewBuffer(part, driver.Storage)
		if err != nil {
			return fmt.Errorf("a plain read: %w", err)
		}
		defer gl.DeleteBuffer(buffer)
		fillWithNoise(gl, buffer)

		gl.Bind(0, buffer.Whole())
		for run := range runs {
			begin := gl.NewTimer()
			gl.Dispatch(program, uint32(min(part/bytesPerGroup+1, mostGroups)))
			end := gl.NewTimer()
			gl.Read(buffer, 0, make([]byte, 4))
			if taken := gl.Time(end) - gl.Time(begin); run == 0 || taken < least {
				least = taken
			}
			gl.DeleteTimer(begin)
			gl.DeleteTimer(end)
		}
		least = time.Duration(float64(least) * float64(max(size, part)) / float64(part))
		return nil
	})
	return least, err
}

// fillWithNoise gives a buffer contents that no memory system can compress.
func fillWithNoise(gl driver.Context, buffer driver.Buffer) {
	noise := make([]uint32, min(buffer.Size, 1<<20)/4)
	for i := range noise {
		noise[i] = uint32(i*i+i) * 2654435761
	}
	filled := 4 * int64(len(noise))
	gl.Write(buffer, 0, bytesOf(noise))
	for ; filled < buffer.Size; filled *= 2 {
		gl.Copy(buffer, filled, buffer.Part(0, min(filled, buffer.Size-filled)))
	}
}
