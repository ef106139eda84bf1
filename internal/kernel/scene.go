package kernel

// Scene holds the tables that kernel code reads.
type Scene struct {
	Structures []Structure
	Geometries []Geometry
	Targets    []Target
	Buffers    []Span
	Params     []uint32
}

// Peer returns a row of the table of structures.
func (s *Structure) Peer(row uint32) *Structure { return &s.Scene.Structures[row] }

// Geometry returns a row of the table of geometries.
func (s *Structure) Geometry(row uint32) *Geometry { return &s.Scene.Geometries[row] }

// Target returns a row of the table of targets.
func (s *Structure) Target(row uint32) Target { return s.Scene.Targets[row] }

// Buffer returns the buffer that has place i in [Layout.Buffers].
func (s *Structure) Buffer(i uint32) Span { return s.Scene.Buffers[s.FirstBuffer+i] }

// Param returns the low 32 bits of the value that has place i in [Layout.Params], or 0 if it was not given.
func (s *Structure) Param(i uint32) uint32 { return s.Scene.Params[s.FirstParam+i] }

// DecodeHeader calls the layout's decoder on a blank header.
func (s *Structure) DecodeHeader(blank Header) Header {
	// The row's own header lends its memory, which keeps the copy off the heap.
	s.Header = blank
	s.Decoder.Header(s, &s.Header)
	return s.Header
}

// DecodeNode calls the layout's decoder.
func (s *Structure) DecodeNode(link Link, out *Node) { s.Decoder.Node(s, link, out) }

// DecodeSlot calls the layout's decoder.
func (s *Structure) DecodeSlot(link Link, node *Node, i uint32, out *Slot) {
	s.Decoder.Slot(s, link, node, i, out)
}

// DecodeItem calls the layout's decoder.
func (s *Structure) DecodeItem(link Link, out *Item) { s.Decoder.Item(s, link, out) }

// DecodeInstance calls the layout's decoder.
func (s *Structure) DecodeInstance(link Link, out *Instance) {
	*out = NewInstance()
	s.Decoder.(InstanceDecoder).Instance(s, link, out)
}

// DecodeRecord calls the layout's decoder.
func (s *Structure) DecodeRecord(g *Geometry, index uint32, out *Instance) {
	s.Decoder.(RecordDecoder).Record(s, g, index, out)
}

// DecodeAudit calls the layout's decoder.
func (s *Structure) DecodeAudit(i uint32, out *Audit) {
	*out = NewAudit()
	s.Decoder.(Auditor).Audit(s, i, out)
}
