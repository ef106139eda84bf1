// Package driver is all that the GPU backend asks of a graphics API.
package driver

import (
	"errors"
	"time"
)

// ErrLost tells that the device was reset or removed. Nothing on it can be used again.
var ErrLost = errors.New("the GPU context was lost")

// Info describes a device.
type Info struct {
	Name string
	// Software tells that the device is a program on the CPU.
	Software bool
	// Blocks is how many storage blocks one kernel may have. BlockSize bounds each,
	// and its offset in a buffer is a multiple of BlockAlignment.
	Blocks                    int
	BlockSize, BlockAlignment int64
	// Processors counts the multiprocessors, or is 0 where the driver does not tell.
	Processors int
}

// Usage tells how a buffer's bytes travel.
type Usage int

// The usages.
const (
	Storage  Usage = iota // between kernels
	Upload                // from the host
	Readback              // to the host
)

// Buffer is device memory. The zero Buffer is none.
type Buffer struct {
	Name uint32
	Size int64
	// Mapped is the memory of an Upload or Readback buffer, where the device lets the host share it.
	Mapped []byte
}

// Range is a part of a buffer.
type Range struct {
	Buffer       Buffer
	Offset, Size int64
}

// Whole returns all of the buffer.
func (b Buffer) Whole() Range { return Range{Buffer: b, Size: b.Size} }

// Part returns size bytes of the buffer, from an offset.
func (b Buffer) Part(offset, size int64) Range { return Range{b, offset, size} }

type (
	// Program is a compiled kernel.
	Program uint32
	// Fence marks a place among the commands. The zero Fence is none.
	Fence uintptr
	// Timer notes when the device comes to a place among the commands.
	Timer uint32
)

// Context is a connection to a device. Its other methods are called inside Do.
// Commands take effect in order: each sees all that those before it wrote.
type Context interface {
	Info() Info
	// Do calls f where the context is current. It returns f's error, or one that the device raised.
	Do(f func() error) error
	// Close ends a context that is not the host's own.
	Close()

	NewBuffer(size int64, usage Usage) (Buffer, error)
	// HostBuffer returns a buffer of the program that owns the context.
	HostBuffer(name uint32) (Buffer, error)
	DeleteBuffer(Buffer)
	Write(to Buffer, offset int64, data []byte)
	// Read waits for the commands that write to the buffer.
	Read(from Buffer, offset int64, data []byte)
	Copy(to Buffer, offset int64, from Range)

	Compile(name, source string) (Program, error)
	DeleteProgram(Program)
	// Bind sets a storage block, and BindUniform a uniform block.
	Bind(binding uint32, r Range)
	BindUniform(binding uint32, r Range)
	Dispatch(p Program, groups uint32)
	// DispatchIndirect takes its three counts of groups from a buffer.
	DispatchIndirect(p Program, counts Buffer, offset int64)

	// NewFence also sends the commands before it on their way.
	NewFence() Fence
	Reached(f Fence, timeout time.Duration) (bool, error)
	DeleteFence(Fence)
	NewTimer() Timer
	// Time returns the reading of a timer that the device has passed.
	Time(Timer) time.Duration
	DeleteTimer(Timer)

	// Group names the commands of f in a profiler.
	Group(name string, f func())
	// Message writes to the debug output.
	Message(id uint32, isError bool, text string)
}
