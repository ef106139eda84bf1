package formula

import "github.com/bvhcheck/bvhcheck/internal/kernel"

// operations has the two forms of each operation on words, side by side.
// One with a single operand gets it twice.
var operations = [Select]struct {
	apply func(a, b uint32) uint32
	glsl  string
}{
	Add:              {func(a, b uint32) uint32 { return a + b }, "(%s + %s)"},
	Subtract:         {func(a, b uint32) uint32 { return a - b }, "(%s - %s)"},
	Multiply:         {func(a, b uint32) uint32 { return a * b }, "(%s * %s)"},
	Divide:           {divide, "formula_divide(%s, %s)"},
	DivideSigned:     {divideSigned, "formula_divideSigned(%s, %s)"},
	Remainder:        {remainder, "formula_remainder(%s, %s)"},
	RemainderSigned:  {remainderSigned, "formula_remainderSigned(%s, %s)"},
	And:              {func(a, b uint32) uint32 { return a & b }, "(%s & %s)"},
	Or:               {func(a, b uint32) uint32 { return a | b }, "(%s | %s)"},
	Xor:              {func(a, b uint32) uint32 { return a ^ b }, "(%s ^ %s)"},
	ShiftLeft:        {shiftLeft, "formula_shiftLeft(%s, %s)"},
	ShiftRight:       {shiftRight, "formula_shiftRight(%s, %s)"},
	ShiftRightSigned: {shiftRightSigned, "formula_shiftRightSigned(%s, %s)"},
	Equal:            {func(a, b uint32) uint32 { return kernel.Bit(a == b) }, "uint(%s == %s)"},
	Less:             {func(a, b uint32) uint32 { return kernel.Bit(a < b) }, "uint(%s < %s)"},
	LessSigned:       {func(a, b uint32) uint32 { return kernel.Bit(int32(a) < int32(b)) }, "uint(int(%s) < int(%s))"},
	EqualFloat:       {equalFloat, "formula_equalFloat(%s, %s)"},
	LessFloat:        {lessFloat, "formula_lessFloat(%s, %s)"},
	AtMostFloat:      {atMostFloat, "formula_atMostFloat(%s, %s)"},
	Min:              {func(a, b uint32) uint32 { return min(a, b) }, "min(%s, %s)"},
	Max:              {func(a, b uint32) uint32 { return max(a, b) }, "max(%s, %s)"},
	OnesCount:        {func(a, _ uint32) uint32 { return kernel.OnesCount(a) }, "uint(bitCount(%s))"},
	Truncate:         {func(a, _ uint32) uint32 { return truncate(a) }, "formula_truncate(%s)"},
	Inexact:          {func(a, _ uint32) uint32 { return inexact(a) }, "formula_inexact(%s)"},
	FromHalf:         {func(a, _ uint32) uint32 { return kernel.FromHalf(a) }, "kernel_FromHalf(%s)"},
	FromDouble:       {fromDouble, "formula_fromDouble(%s, %s)"},
}
