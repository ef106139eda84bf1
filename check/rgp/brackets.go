package rgp

import "fmt"

// bracket is a marker that opens or closes something. Those with equal keys match.
type bracket struct {
	key  uint32
	time uint64
	text string
}

// brackets matches one kind of marker, which may nest.
type brackets struct {
	stack    []bracket
	counts   map[uint32]int // of each key on the stack, so that a stray end costs no search
	describe func(bracket) string
	report   func(problem string)
}

func (s *brackets) open(b bracket) {
	s.stack = append(s.stack, b)
	s.counts[b.key]++
}

func (s *brackets) close(b bracket) {
	if s.counts[b.key] == 0 {
		s.report(fmt.Sprintf("%s ends%s and never began", s.describe(b), b.when()))
		return
	}
	match := len(s.stack) - 1
	for s.stack[match].key != b.key {
		match--
	}
	s.abandon(match + 1)
	s.stack = s.stack[:match]
	s.counts[b.key]--
}

// abandon reports and drops all but the outermost n.
func (s *brackets) abandon(n int) {
	for _, b := range s.stack[n:] {
		s.report(fmt.Sprintf("%s begins%s and never ends", s.describe(b), b.when()))
		s.counts[b.key]--
	}
	s.stack = s.stack[:n]
}

func (b bracket) when() string {
	if b.time == 0 {
		return ""
	}
	return fmt.Sprint(" at cycle ", b.time)
}
