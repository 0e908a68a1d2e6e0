//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The kernels of vector_amd64.s, which explains them, for NEON. They take half a block at a time.
// Fused multiply-adds are safe here: these are bounds, and no result has their bits.

// Go's assembler has few of NEON's instructions for floats, so these macros encode all that are
// used. Each works on four lanes, and takes the numbers of registers with the result first.
#define OP(code, d, n, m) WORD $(code | (m)<<16 | (n)<<5 | (d))
#define Add(d, n, m) OP(0x4e20d400, d, n, m)
#define Sub(d, n, m) OP(0x4ea0d400, d, n, m)
#define Mul(d, n, m) OP(0x6e20dc00, d, n, m)
#define Div(d, n, m) OP(0x6e20fc00, d, n, m)
#define MulAdd(d, n, m) OP(0x4e20cc00, d, n, m) // d += n·m
#define MulSub(d, n, m) OP(0x4ea0cc00, d, n, m) // d -= n·m
#define Max(d, n, m) OP(0x4e20c400, d, n, m) // of a NaN and a number, the number
#define Min(d, n, m) OP(0x4ea0c400, d, n, m)
#define Sqrt(d, n) OP(0x6ea1f800, d, n, 0)
#define Abs(d, n) OP(0x4ea0f800, d, n, 0)
#define Above(d, n, m) OP(0x6ea0e400, d, n, m) // all ones where n > m
#define And(d, n, m) OP(0x4e201c00, d, n, m)
#define Or(d, n, m) OP(0x4ea01c00, d, n, m)
#define Xor(d, n, m) OP(0x6e201c00, d, n, m)
#define Copy(d, n) Or(d, n, n)
#define CopyWhere(d, n, m) OP(0x6ea01c00, d, n, m)
#define SubInt(d, n, m) OP(0x6ea08400, d, n, m)
#define MinInt(d, n, m) OP(0x6ea06c00, d, n, m)
#define Load(d, offset) OP(0x3dc00000 | (offset)/16<<10, d, 0, 0) // from R0
#define Spread(d, field) ADD $(field), R2, R5; OP(0x4d40c800, d, 5, 0)
#define Spread3(d, field) ADD $(field), R2, R5; OP(0x4d40e800, d, 5, 0) // to d and the next two
#define Constant(d, bits) MOVW $(bits), R5; OP(0x4e040c00, d, 5, 0)

// LeastLane puts the least of four words in R5.
#define LeastLane(n) OP(0x6eb1a800, 0, n, 0); FMOVS F0, R5

// Registers 0 to 2 and 23 to 31 are for any use. A vector takes three in a row.
#define DELTA 3
#define HIGH 6 // the ends of a capsule's axis
#define LOW 7
#define RADIUS 8
#define TINY 9
#define ZERO 10
#define ONE 11
#define INDEX 12
#define LEAST 13
#define CA 14 // corners, relative to the shape's centre
#define CB 17
#define CC 20

#define KEY_MASK 0x7fffff00 // what a key keeps of a fraction, which is also a key that is never reached

DATA lanes<>+0(SB)/8, $0x0000000100000000
DATA lanes<>+8(SB)/8, $0x0000000300000002
GLOBL lanes<>(SB), RODATA|NOPTR, $16

#define DOT(d, p, q) Mul(d, p, q); MulAdd(d, p+1, q+1); MulAdd(d, p+2, q+2)
#define SUBTRACT(d, p, q) Sub(d, p, q); Sub(d+1, p+1, q+1); Sub(d+2, p+2, q+2)
#define CLAMP(v, lo, hi) Max(v, v, lo); Min(v, v, hi)

// IF_ALL jumps if all lanes of a mask are set.
#define IF_ALL(mask, label) LeastLane(mask); CBNZW R5, label

#define BEGIN \
	MOVD blocks+0(FP), R0; MOVD count+8(FP), R1; MOVD q+16(FP), R2; MOVD keys+24(FP), R3; \
	LSL $1, R1; MOVD $lanes<>(SB), R5; VLD1 (R5), [V12.S4]; \
	Constant(TINY, 0x1e3ce508); Constant(ZERO, 0); Constant(ONE, 0x3f800000); Constant(LEAST, KEY_MASK); \
	Spread(RADIUS, sweep_radius)

#define CORNER(p, offset) Load(p, offset); Load(p+1, offset+32); Load(p+2, offset+64); SUBTRACT(p, p, 0)

#define CORNERS Spread3(0, sweep_center); CORNER(CA, 0); CORNER(CB, 96); CORNER(CC, 192)

// APART sets register 31 where a triangle is outside the sweep's box along axis i.
#define APART(i, delta, size) \
	Min(0, CA+i, CB+i); Min(0, 0, CC+i); Max(2, delta, ZERO); Sub(0, 0, 2); \
	Max(1, CA+i, CB+i); Max(1, 1, CC+i); Min(2, delta, ZERO); Sub(1, 2, 1); \
	Max(0, 0, 1); Above(0, 0, size); Or(31, 31, 0)

// NORMAL puts the face's normal in 23-25. It uses 26-28 and 0-2.
#define NORMAL \
	SUBTRACT(26, CB, CA); SUBTRACT(0, CC, CA); \
	Mul(23, 27, 2); MulSub(23, 28, 1); Mul(24, 28, 0); MulSub(24, 26, 2); Mul(25, 26, 1); MulSub(25, 27, 0)

// FINISH stores the fractions in register 31 as keys, or after the label parted those that are never reached.
// It goes on to the next half of a block, or returns the least key.
#define FINISH \
	Constant(0, KEY_MASK); And(31, 31, 0); Or(31, 31, INDEX); MinInt(LEAST, LEAST, 31); \
	B store; \
parted: \
	Constant(31, KEY_MASK); \
store: \
	VST1.P [V31.S4], 16(R3); \
	Constant(0, 4); VADD V0.S4, V12.S4, V12.S4; \
	ADD $16, R0; SUB $1, R1; \
	TBNZ $0, R1, nextHalf; \
	ADD $(block__size-32), R0; \
	CBNZ R1, nextHalf; \
	LeastLane(LEAST); MOVW R5, ret+32(FP); \
	RET

// EDGE puts the shortest vector from the axis to the edge pq in v, and its squared length in the register after that.
#define EDGE(v, p, q) \
	SUBTRACT(v, q, p); \
	Copy(1, TINY); MulAdd(1, v, v); MulAdd(1, v+1, v+1); \
	Copy(2, ZERO); MulSub(2, p, v); MulSub(2, p+1, v+1); \
	Div(0, 2, 1); CLAMP(0, ZERO, ONE); \
	Copy(v+3, p+2); MulAdd(v+3, 0, v+2); CLAMP(v+3, LOW, HIGH); Sub(0, v+3, p+2); \
	MulAdd(2, 0, v+2); MulAdd(1, v+2, v+2); Div(0, 2, 1); CLAMP(0, ZERO, ONE); \
	Mul(v, v, 0); Add(v, v, p); Mul(v+1, v+1, 0); Add(v+1, v+1, p+1); Mul(v+2, v+2, 0); Add(v+2, v+2, p+2); \
	Max(0, v+2, LOW); Min(0, 0, HIGH); Sub(v+2, v+2, 0); \
	DOT(v+3, v, v)

// NEARER keeps the shorter of the vectors in 23-26 and in 27-30.
#define NEARER Above(0, 26, 30); Min(26, 26, 30); CopyWhere(23, 27, 0); CopyWhere(24, 28, 0); CopyWhere(25, 29, 0)

// BOUND turns register 26, the squared length of 23-25, into the fraction at which the capsule
// reaches the first plane across that vector that touches the triangle.
#define BOUND \
	DOT(0, CA, 23); DOT(1, CB, 23); DOT(2, CC, 23); Min(0, 0, 1); Min(0, 0, 2); \
	Abs(1, 25); MulSub(0, 1, HIGH); Add(26, 26, TINY); Sqrt(26, 26); MulSub(0, 26, RADIUS); \
	DOT(1, DELTA, 23); Max(0, 0, ZERO); Max(1, 1, TINY); Div(26, 0, 1)

// func rank(blocks *block, count int, q *sweep, keys *[MaxTriangles]Key) Key
TEXT ·rank(SB), NOSPLIT, $0-36
	BEGIN
	Spread3(DELTA, sweep_delta)
	Spread(HIGH, sweep_half)
	Sub(LOW, ZERO, HIGH)

nextHalf:
	CORNERS
	Copy(31, ZERO)
	Add(30, RADIUS, HIGH)
	APART(0, DELTA, RADIUS)
	APART(1, DELTA+1, RADIUS)
	APART(2, DELTA+2, 30)
	IF_ALL(31, parted)

	// The face's normal is made to point away from the capsule's centre.
	NORMAL
	DOT(26, 23, 23)
	DOT(0, CA, 23)
	Constant(1, 0x80000000)
	And(0, 0, 1)
	Xor(23, 23, 0)
	Xor(24, 24, 0)
	Xor(25, 25, 0)
	BOUND
	Above(0, 26, ONE)
	Or(31, 31, 0)
	IF_ALL(31, parted)
	Copy(31, 26)

	EDGE(23, CA, CB)
	EDGE(27, CB, CC)
	NEARER
	EDGE(27, CC, CA)
	NEARER
	BOUND
	Max(31, 31, 26)
	FINISH

// func next(keys *[MaxTriangles]Key, count int, after Key) Key
TEXT ·next(SB), NOSPLIT, $0-28
	MOVD  keys+0(FP), R0
	MOVD  count+8(FP), R1
	MOVWU after+16(FP), R2
	ADDW  $1, R2
	VDUP  R2, V2.S4
	Constant(3, const_none)
	SubInt(3, 3, 2)

	// Keys up to after wrap round, and so become the greatest.
nextBlock:
	VLD1.P 32(R0), [V0.S4, V1.S4]
	SubInt(0, 0, 2)
	SubInt(1, 1, 2)
	MinInt(0, 0, 1)
	MinInt(3, 3, 0)
	SUB    $1, R1
	CBNZ   R1, nextBlock
	LeastLane(3)
	ADDW   R2, R5
	MOVW   R5, ret+24(FP)
	RET

// A prism's corners and DELTA are along its own axes. RADIUS is its Round.
#define PAD 6 // keeps an axis of no length from parting anything
#define LEAVE 7
#define ENTER 31
#define SIZES 26

// AXES puts the prism's forward, left and up in 23-31.
#define AXES Spread3(23, prismSweep_forward); Spread3(26, prismSweep_left); Spread3(29, prismSweep_up)

#define TURN(p) DOT(0, p, 23); DOT(1, p, 26); DOT(2, p, 29); Copy(p, 0); Copy(p+1, 1); Copy(p+2, 2)

// CLIP narrows ENTER and LEAVE to when the two overlap along an axis. The triangle spans
// registers 0 to 1 there, the prism reaches register 2 each way, and it moves by register 29.
#define CLIP \
	Add(2, 2, PAD); Sub(0, 0, 2); Add(1, 1, 2); \
	Abs(2, 29); Xor(29, 29, 2); Max(2, 2, TINY); Or(29, 29, 2); Div(29, ONE, 29); \
	Mul(0, 0, 29); Mul(1, 1, 29); \
	Min(2, 0, 1); Max(ENTER, ENTER, 2); Max(2, 0, 1); Min(LEAVE, LEAVE, 2)

// SPAN puts the least of three registers in 0, and the greatest in 1.
#define SPAN(a, b, c) Max(29, a, b); Min(0, a, b); Min(0, 0, c); Max(1, 29, c)

#define OWN(i, round) SPAN(CA+i, CB+i, CC+i); Add(2, SIZES+i, round); Copy(29, DELTA+i); CLIP

// LEVEL puts the length of registers 23, 24 in 30.
#define LEVEL Mul(30, 23, 23); MulAdd(30, 24, 24); Sqrt(30, 30)

// ACROSS clips along an axis that has only two parts, u along i and -v along k, and that is square
// to an edge from p. The third corner is q. Register 30 has the length of the axis's level part.
#define ACROSS(p, q, i, k, u, v) \
	Mul(2, p+i, u); MulSub(2, p+k, v); Mul(1, q+i, u); MulSub(1, q+k, v); Min(0, 1, 2); Max(1, 1, 2); \
	Mul(2, RADIUS, 30); Abs(29, u); MulAdd(2, 29, SIZES+i); Abs(29, v); MulAdd(2, 29, SIZES+k); \
	Mul(29, DELTA+i, u); MulSub(29, DELTA+k, v); CLIP

#define CROSSED(p, q, third) \
	SUBTRACT(23, q, p); \
	LEVEL; ACROSS(p, third, 0, 1, 24, 23); \
	Abs(30, 25); ACROSS(p, third, 0, 2, 25, 23); ACROSS(p, third, 1, 2, 25, 24)

// func rankPrism(blocks *block, count int, q *prismSweep, keys *[MaxTriangles]Key) Key
TEXT ·rankPrism(SB), NOSPLIT, $0-36
	BEGIN
	Constant(PAD, 0x2edbe6ff) // 1e-10
	Spread3(DELTA, sweep_delta)
	AXES
	TURN(DELTA)

nextHalf:
	CORNERS
	Copy(31, ZERO)
	Spread3(23, sweep_delta)
	Spread3(26, prismSweep_bounds)
	APART(0, 23, 26)
	APART(1, 24, 27)
	APART(2, 25, 28)
	IF_ALL(31, parted)

	AXES
	TURN(CA)
	TURN(CB)
	TURN(CC)
	NORMAL
	Spread3(SIZES, prismSweep_sizes)
	Copy(ENTER, ZERO)
	Copy(LEAVE, ONE)
	OWN(0, RADIUS)
	OWN(1, RADIUS)
	OWN(2, ZERO)

	LEVEL
	DOT(0, CA, 23)
	DOT(1, CB, 23)
	DOT(2, CC, 23)
	SPAN(0, 1, 2)
	DOT(29, DELTA, 23)
	Abs(23, 23)
	Abs(24, 24)
	Abs(25, 25)
	DOT(2, SIZES, 23)
	MulAdd(2, RADIUS, 30)
	CLIP
	Above(1, ENTER, LEAVE)
	IF_ALL(1, parted)

	CROSSED(CA, CB, CC)
	CROSSED(CB, CC, CA)
	CROSSED(CC, CA, CB)
	Above(0, ENTER, LEAVE)
	Add(1, ONE, ONE)
	CopyWhere(ENTER, 1, 0)
	FINISH
