package gpu

import (
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/shaders"
)

// sieve finds the first records of each code when the device has no room for all.
// Any sample bounds them: none comes after the sample's own last within the
// limit. Each run of the reporting pass then samples only what precedes the
// bound, until all of that fits.
type sieve struct {
	limit int // of each code
	// room and filters are for the next run. The first has no filters.
	room    int
	filters []uint32
	kept    []fault.Record
}

// sampleFactor is how many times the limit a sample has, and so how much one run narrows the range.
const sampleFactor = 64

// open makes filters that pass every record.
func (s *sieve) open() {
	s.filters = slices.Repeat([]uint32{kernel.None}, fault.CodeLimit*shaders.FilterWords)
	for code := range fault.CodeLimit {
		s.filters[code*shaders.FilterWords+shaders.StrideWord] = 1
	}
}

// take takes what a run has stored, and reports whether kept is complete.
func (s *sieve) take(records []fault.Record, state *shaders.State) bool {
	counts := &state.Below
	if s.filters == nil {
		if len(records) == int(state.Records) {
			s.kept = records
			return true
		}
		counts = &state.Totals
		s.open()
	}
	var samples [fault.CodeLimit][]fault.Record
	for _, r := range records {
		samples[r.Code%fault.CodeLimit] = append(samples[r.Code%fault.CodeLimit], r)
	}
	// What overflows is a sample of whatever ran first, which says little about the rest.
	even := len(records) == int(state.Records)
	s.room = 0
	for code, sample := range samples {
		if filter := s.filters[code*shaders.FilterWords:][:shaders.FilterWords]; filter[shaders.StrideWord] != 0 {
			s.narrow(filter, sample, int(counts[code]), even)
		}
	}
	return s.room == 0
}

// narrow sets one code's filter, given a sample of the count records that passed its bound.
func (s *sieve) narrow(filter []uint32, sample []fault.Record, count int, even bool) {
	bound := filter[shaders.BoundWord:]
	if len(sample) == count || s.limit <= 0 {
		s.kept = append(s.kept, sample...)
		// The limit's worth are at or before the bound, so the rest equal it.
		for n := len(sample); bound[0] != kernel.None && n < s.limit; n++ {
			s.kept = append(s.kept, shaders.RecordWords.Decode(bound)...)
		}
		filter[shaders.StrideWord] = 0
		return
	}
	expected := count
	if len(sample) >= s.limit {
		slices.SortFunc(sample, func(a, b fault.Record) int { return int(kernel.Compare(&a, &b)) })
		shaders.RecordWords.Encode(bound, sample[s.limit-1:s.limit], nil)
		if even {
			expected = min(count, 2*s.limit*(count/len(sample)+1))
		}
	}
	size := sampleFactor * min(s.limit, count)
	stride := (expected + size - 1) / size
	filter[shaders.StrideWord] = uint32(stride)
	s.room += min(2*size, (count+stride-1)/stride)
}
