// Package gpu runs checks on an OpenGL 4.3 device. Give a [Device] to the package
// check, in its options.
//
// [Open] makes a context of its own, and [Lazy] does so only once a scene is
// large enough to pay for one. [Attach] uses an engine's context, whose buffer
// objects [Buffer] then names, so that the host never sees their bytes.
//
// The backend needs cgo, on Linux or Windows. Elsewhere the package still builds,
// and tells why it cannot open a device.
package gpu
