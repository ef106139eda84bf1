package capture

import (
	"math"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

// buffer loads a reference that is not an array. A nil one gives an absent buffer.
func (f *folder) buffer(r *reference) (bvh.Buffer, error) {
	switch {
	case r == nil:
		return bvh.Buffer{}, nil
	case r.Format != "" || r.StoredCount != nil:
		return bvh.Buffer{}, r.at.Errorf(`this buffer is not an array, and takes no "format" or "stored_count"`)
	case r.Count != nil && r.Stride == nil:
		return bvh.Buffer{}, r.at.Errorf(`"count" needs "stride" here; or give "size" in bytes`)
	}
	data, _, err := f.bytes(r)
	if err != nil {
		return bvh.Buffer{}, err
	}
	if r.Count != nil && (*r.Stride == 0 || *r.Count <= int64(len(data)) / *r.Stride) {
		data = data[:*r.Count**r.Stride]
	}
	return bvh.BufferOf(data), nil
}

// array loads a reference to elements in one of the given formats.
func (f *folder) array(r *reference, formats []bvh.Format) (a bvh.Array, err error) {
	if r == nil {
		return a, nil
	}
	if a.Format, err = r.format(formats); err != nil {
		return a, err
	}
	data, declared, err := f.bytes(r)
	if err != nil {
		return a, err
	}
	a.Buffer, a.Stride = bvh.BufferOf(data), a.Format.Size()
	if r.Stride != nil {
		a.Stride = *r.Stride
	} else if a.Stride == 0 {
		return a, missingKey(r.at, "stride")
	}

	// The default count goes by the bytes declared, not by those that the file
	// has, so that a check reports the difference.
	switch need := a.Format.BytesRead(); {
	case r.Count != nil:
		a.Count = *r.Count
	case a.Stride == 0:
		return a, r.at.Errorf(`a "stride" of 0 needs a "count"; leave it out for tightly packed elements`)
	case declared < 0:
		a.Count = 1 // it starts past the end of its file
	case declared >= need:
		a.Count = (declared-need)/a.Stride + 1
	}
	a.StoredCount, err = f.buffer(r.StoredCount)
	return a, err
}

func (r *reference) format(allowed []bvh.Format) (bvh.Format, error) {
	if r.Format == "" {
		return allowed[0], nil
	}
	if i := slices.IndexFunc(allowed, func(f bvh.Format) bool { return f.String() == r.Format }); i >= 0 {
		return allowed[i], nil
	}
	var names []string
	for _, f := range allowed {
		names = append(names, f.String())
	}
	return 0, r.at.Member("format").Errorf("%w", textfile.Unknown("format", r.Format, names))
}

// bytes returns the part of r that its file holds, and the size that r declares,
// which is negative if r has no size and starts past the file's end.
func (f *folder) bytes(r *reference) (data []byte, declared int64, err error) {
	if r.File == nil {
		return nil, 0, missingKey(r.at, "file")
	}
	for i, number := range [...]*int64{&r.Offset, r.Size, r.Count, r.Stride} {
		if number != nil && *number < 0 {
			key := [...]string{"offset", "size", "count", "stride"}[i]
			return nil, 0, r.at.Member(key).Errorf("expected a whole number from 0 to %d, found %d", int64(math.MaxInt64), *number)
		}
	}
	if data, err = f.named(*r.File); err != nil {
		return nil, 0, r.at.Member("file").Errorf("%w", err)
	}
	declared = int64(len(data)) - r.Offset
	if r.Size != nil {
		declared = *r.Size
	}
	data = data[min(r.Offset, int64(len(data))):]
	return data[:min(max(declared, 0), int64(len(data)))], declared, nil
}
