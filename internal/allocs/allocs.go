// Package allocs lets tests bound the memory that something takes.
package allocs

import "runtime"

// Bytes returns what do allocates, garbage included. Tests that run beside it are counted too.
func Bytes(do func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}
