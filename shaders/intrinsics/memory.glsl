// Twins of internal/kernel/memory.go. The functions bank_word and bank_quad are
// written for each variant, to choose among its banks.

uint kernel_Advance(uint base, uint count, uint stride) { return offset_add(base, offset_mul(count, stride)); }

uint kernel_Step(uint base, int count, uint stride) {
	uint span = offset_mul(uint(abs(count)), stride);
	return count >= 0 ? offset_add(base, span) : base >= nowhere || span > base ? nowhere : base - span;
}

uint kernel_Offset_Low(uint at) { return at; }
uint kernel_Offset_High(uint at) { return 0u; }

// A span lies in one bank. Its base counts words, and is a multiple of 4 if it serves Quad.
struct kernel_Span {
	uint Size;
	uint Base;
	uint Bank;
};
const kernel_Span zero_kernel_Span = kernel_Span(0u, 0u, 0u);
#define copy_kernel_Span(v) kernel_Span(v.Size, v.Base, v.Bank)

bool kernel_Span_Holds(kernel_Span b, uint at, uint size) { return at <= b.Size && size <= b.Size - at; }

// A read outside the span reads the bank's start instead, and is then masked. A branch would keep reads from overlapping.
uint all_if(bool inside) { return -uint(inside); }

uint kernel_Span_Word(kernel_Span b, uint at) {
	uint mask = all_if((at | 3u) < b.Size);
	return bank_word(b.Bank, (b.Base + (at >> 2)) & mask) & mask;
}

uint kernel_Span_Half(kernel_Span b, uint at) {
	uint mask = all_if((at | 1u) < b.Size);
	return (bank_word(b.Bank, (b.Base + (at >> 2)) & mask) >> (8u * (at & 2u))) & 0xffffu & mask;
}

uint kernel_Span_Byte(kernel_Span b, uint at) {
	uint mask = all_if(at < b.Size);
	return (bank_word(b.Bank, (b.Base + (at >> 2)) & mask) >> (8u * (at & 3u))) & 0xffu & mask;
}

uvec3 kernel_Span_Vec(kernel_Span b, uint at) {
	uint mask = all_if((offset_of(at) | 3u) + 8u < b.Size);
	return bank_vec(b.Bank, (b.Base + (at >> 2)) & mask) & mask;
}

uvec4 kernel_Span_Quad(kernel_Span b, uint at) {
	uint mask = all_if((at | 15u) < b.Size);
	return bank_quad(b.Bank, ((b.Base >> 2) + (at >> 4)) & mask) & mask;
}

uint kernel_OnesCount(uint x) { return uint(bitCount(x)); }
uint kernel_LowestBit(uint x) { return uint(findLSB(x)); }
