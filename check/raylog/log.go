package raylog

import (
	"fmt"
	"math"

	"github.com/bvhcheck/bvhcheck/internal/atomicfile"
)

// MaxCapacity is the most records that a log can hold, since shaders compute their offsets in 32 bits.
const MaxCapacity = math.MaxUint32 / RecordSize

// Log is the content of a recording's two buffers.
type Log struct {
	// Slots is the whole record buffer. Its length is the capacity.
	Slots []Record
	// Counter counts the records that were offered, stored or not.
	Counter uint32
	// Guessed tells that the counter was not given, and counts up to the last slot in use.
	Guessed bool
}

// Parse decodes the two buffers. Without the counter, which may be nil, the
// record buffer must have been zeroed before the run, and an overflow goes unnoticed.
func Parse(records, counter []byte) (*Log, error) {
	capacity := len(records) / RecordSize
	switch {
	case len(records)%RecordSize != 0:
		return nil, fmt.Errorf("the log is truncated or is no ray log: its %d bytes are not a whole number of %d-byte records", len(records), RecordSize)
	case capacity > MaxCapacity:
		return nil, fmt.Errorf("the log has %d records, past the limit of %d", capacity, MaxCapacity)
	case counter != nil && len(counter) < 4:
		return nil, fmt.Errorf("the counter is truncated: it has %d bytes, and must be a 32-bit little-endian integer", len(counter))
	}
	l, trusted := &Log{Guessed: counter == nil}, capacity
	if counter != nil {
		l.Counter = le.Uint32(counter)
		trusted = l.trusted(capacity)
	}
	// A file of another kind is refused before it costs its size in memory.
	for i := range trusted {
		stored := (*[RecordSize]byte)(records[i*RecordSize:])
		if kind := Kind(le.Uint32(stored[:])); !kind.known() && *stored != [RecordSize]byte{} {
			var r Record
			if r.decode(stored[:]); r != (Record{}) {
				return nil, unknownKind(i, kind)
			}
		}
	}
	l.Slots = make([]Record, capacity)
	for i := range l.Slots {
		if l.Slots[i].decode(records[i*RecordSize:]); l.Guessed && l.Slots[i] != (Record{}) {
			l.Counter = uint32(i + 1)
		}
	}
	return l, nil
}

func (l *Log) validate() error {
	for i, r := range l.Records() {
		if !r.Kind.known() && r != (Record{}) {
			return unknownKind(i, r.Kind)
		}
	}
	return nil
}

func unknownKind(record int, kind Kind) error {
	return fmt.Errorf("the log is damaged or is no ray log: record %d has the shader kind %d, and only %d to %d occur",
		record, uint32(kind), uint32(Intersection), uint32(Miss))
}

// Overflowed reports whether more records were offered than there are slots.
func (l *Log) Overflowed() bool { return uint64(l.Counter) > uint64(len(l.Slots)) }

// Records returns the slots that can be trusted. After an overflow that leaves
// out the last: older versions of PIX send every further record to it, where
// their stores mix, and nothing in a log tells the versions apart.
func (l *Log) Records() []Record { return l.Slots[:l.trusted(len(l.Slots))] }

func (l *Log) trusted(capacity int) int {
	if uint64(l.Counter) > uint64(capacity) {
		return max(capacity-1, 0)
	}
	return int(l.Counter)
}

// Bytes returns the two buffers, as [Parse] takes them.
func (l *Log) Bytes() (records, counter []byte) {
	records = make([]byte, 0, len(l.Slots)*RecordSize)
	for i := range l.Slots {
		records = l.Slots[i].appendTo(records)
	}
	if !l.Guessed {
		counter = le.AppendUint32(nil, l.Counter)
	}
	return records, counter
}

// Save writes the files that "bvhcheck replay" takes as --log and --count.
func (l *Log) Save(logPath, countPath string) error {
	records, _ := l.Bytes()
	if err := atomicfile.WriteFile(logPath, records); err != nil {
		return err
	}
	return atomicfile.WriteFile(countPath, le.AppendUint32(nil, l.Counter))
}
