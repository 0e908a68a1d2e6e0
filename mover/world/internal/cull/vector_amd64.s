//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Fused multiply-adds are safe here, and only here: these are bounds, and no result has their bits.

// Rows of eight floats in the frame, from DI. Corners are relative to the capsule's centre.
#define CA 0
#define CB 96
#define CC 192
#define X(p) (p+0)(DI)
#define Y(p) (p+32)(DI)
#define Z(p) (p+64)(DI)
#define CENTER 288
#define DELTA 384
#define RADIUS 480(DI)
#define TINY 512(DI)
#define SIGN 544(DI)
#define FAR 576(DI) // what a key keeps of a fraction, which is also a key that is never reached
#define LEAST 608(DI)
#define BOXMIN 640
#define BOXMAX 736
#define BYFACE 832(DI)
#define RADIUSSQ 864(DI)

#define LOW Y8 // the ends of the axis
#define HIGH Y9
#define ONE Y10
#define ZERO Y11

DATA constants<>+0(SB)/8, $0x0000000100000000 // the lanes' numbers
DATA constants<>+8(SB)/8, $0x0000000300000002
DATA constants<>+16(SB)/8, $0x0000000500000004
DATA constants<>+24(SB)/8, $0x0000000700000006
DATA constants<>+32(SB)/4, $0x3f800000 // 1
DATA constants<>+36(SB)/4, $0x1e3ce508 // 1e-20
DATA constants<>+40(SB)/4, $0x80000000 // the sign
DATA constants<>+44(SB)/4, $0x7fffff00
DATA constants<>+48(SB)/4, $0x2edbe6ff // 1e-10
GLOBL constants<>(SB), RODATA|NOPTR, $52

#define SPREAD(from, to) VBROADCASTSS from, Y0; VMOVAPS Y0, to

#define CLAMP(v, lo, hi) VMAXPS lo, v, v; VMINPS hi, v, v

// CORNER copies a corner from the block to the frame.
#define CORNER(p) \
	VMOVUPS (p+0)(SI), Y0; VSUBPS X(CENTER), Y0, Y0; VMOVAPS Y0, X(p); \
	VMOVUPS (p+32)(SI), Y0; VSUBPS Y(CENTER), Y0, Y0; VMOVAPS Y0, Y(p); \
	VMOVUPS (p+64)(SI), Y0; VSUBPS Z(CENTER), Y0, Y0; VMOVAPS Y0, Z(p)

#define SUBTRACT(p, q, x, y, z) \
	VMOVAPS X(q), x; VSUBPS X(p), x, x; \
	VMOVAPS Y(q), y; VSUBPS Y(p), y, y; \
	VMOVAPS Z(q), z; VSUBPS Z(p), z, z

#define DOT(p, x, y, z, to) VMULPS X(p), x, to; VFMADD231PS Y(p), y, to; VFMADD231PS Z(p), z, to

// EDGE puts the shortest vector from the axis to the edge pq in x, y, z, and its squared length in sq.
// It takes the point that is nearest seen from above, then the one nearest to that height on the axis.
#define EDGE(p, q, x, y, z, sq) \
	SUBTRACT(p, q, x, y, z); \
	VMOVAPS TINY, Y1; VFMADD231PS x, x, Y1; VFMADD231PS y, y, Y1; \
	VMULPS X(p), x, Y2; VFNMSUB231PS Y(p), y, Y2; \
	VDIVPS Y1, Y2, Y0; CLAMP(Y0, ZERO, ONE); \
	VFMADD231PS z, z, Y1; VDIVPS Y1, ONE, Y1; \
	VFMADD213PS Z(p), z, Y0; CLAMP(Y0, LOW, HIGH); \
	VSUBPS Z(p), Y0, Y0; VFMADD213PS Y2, z, Y0; \
	VMULPS Y1, Y0, Y0; CLAMP(Y0, ZERO, ONE); \
	VFMADD213PS X(p), Y0, x; VFMADD213PS Y(p), Y0, y; VFMADD213PS Z(p), Y0, z; \
	VMAXPS LOW, z, Y0; VMINPS HIGH, Y0, Y0; VSUBPS Y0, z, z; \
	VMULPS x, x, sq; VFMADD231PS y, y, sq; VFMADD231PS z, z, sq

// NEARER keeps the shorter of the vectors in Y12-Y15 and in Y3-Y6.
#define NEARER \
	VCMPPS $1, Y15, Y6, Y0; VMINPS Y6, Y15, Y15; \
	VBLENDVPS Y0, Y3, Y12, Y12; VBLENDVPS Y0, Y4, Y13, Y13; VBLENDVPS Y0, Y5, Y14, Y14

// REACH turns sq, the squared length of a direction, into the fraction at which the capsule closes a gap from its axis along that.
#define REACH(gap, closing, sq) \
	VSQRTPS sq, sq; VFNMADD231PS RADIUS, sq, gap; \
	VMAXPS ZERO, gap, gap; VMAXPS TINY, closing, closing; VDIVPS closing, gap, sq

// BOUND turns sq into the fraction at which the capsule reaches the first plane across x, y, z that touches the triangle.
#define BOUND(x, y, z, sq) \
	DOT(CA, x, y, z, Y0); DOT(CB, x, y, z, Y1); DOT(CC, x, y, z, Y2); \
	VMINPS Y1, Y0, Y0; VMINPS Y2, Y0, Y0; \
	VMOVAPS SIGN, Y1; VANDNPS z, Y1, Y1; VFNMADD231PS HIGH, Y1, Y0; \
	DOT(DELTA, x, y, z, Y1); VADDPS TINY, sq, sq; REACH(Y0, Y1, sq)

// NORMAL puts the cross product of Y0-Y2 and Y6, Y7, Y12 in Y3-Y5.
#define NORMAL \
	VMULPS Y12, Y1, Y3; VFNMADD231PS Y7, Y2, Y3; \
	VMULPS Y6, Y2, Y4; VFNMADD231PS Y12, Y0, Y4; \
	VMULPS Y7, Y0, Y5; VFNMADD231PS Y6, Y1, Y5

// SIDES puts the block's corner A along one axis in a, and the ways from there to B and to C in b and c.
#define SIDES(row, a, b, c) \
	VMOVUPS (CA+row)(SI), a; VMOVUPS (CB+row)(SI), b; VMOVUPS (CC+row)(SI), c; \
	VSUBPS a, b, b; VSUBPS a, c, c; VSUBPS (CENTER+row)(DI), a, a

// ALONG turns x into the product of x, y, z and the normal.
#define ALONG(x, y, z) VMULPS Y3, x, x; VFMADD231PS Y4, y, x; VFMADD231PS Y5, z, x

// PLANE puts the gap from the capsule's axis to the face's plane in Y14, how much of it the motion closes in Y15,
// and the squared length of the normal that both are multiples of in Y6. Rounding may leave B and C nearer than A.
#define PLANE \
	SIDES(0, Y14, Y0, Y6); SIDES(32, Y13, Y1, Y7); SIDES(64, Y15, Y2, Y12); NORMAL; \
	ALONG(Y14, Y13, Y15); ALONG(Y0, Y1, Y2); ALONG(Y6, Y7, Y12); DOT(DELTA, Y3, Y4, Y5, Y15); \
	VMOVAPS SIGN, Y1; VANDPS Y1, Y14, Y2; VXORPS Y2, Y14, Y14; VXORPS Y2, Y15, Y15; \
	VANDNPS Y0, Y1, Y0; VANDNPS Y6, Y1, Y6; VANDNPS Y5, Y1, Y1; \
	VADDPS Y6, Y0, Y0; VFNMADD231PS HIGH, Y1, Y14; VSUBPS Y0, Y14, Y14; \
	VMOVAPS TINY, Y6; VFMADD231PS Y3, Y3, Y6; VFMADD231PS Y4, Y4, Y6; VFMADD231PS Y5, Y5, Y6

// APART sets the sign of Y3 where a triangle is outside the sweep's box along one axis.
#define APART(row) \
	VMOVUPS (CA+row)(SI), Y0; \
	VMAXPS (CB+row)(SI), Y0, Y1; VMAXPS (CC+row)(SI), Y1, Y1; VSUBPS (BOXMIN+row)(DI), Y1, Y1; \
	VMINPS (CB+row)(SI), Y0, Y0; VMINPS (CC+row)(SI), Y0, Y0; VMOVAPS (BOXMAX+row)(DI), Y2; VSUBPS Y0, Y2, Y0; \
	VORPS Y0, Y1, Y0; VORPS Y0, Y3, Y3

// AXIS sets up the sweep along one axis, given the capsule's half size there.
#define AXIS(field, row, size) \
	VBROADCASTSS (sweep_center+field)(BX), Y0; VMOVAPS Y0, (CENTER+row)(DI); \
	VBROADCASTSS (sweep_delta+field)(BX), Y1; VMOVAPS Y1, (DELTA+row)(DI); \
	VADDPS Y0, Y1, Y1; \
	VMINPS Y0, Y1, Y2; VSUBPS size, Y2, Y2; VMOVAPS Y2, (BOXMIN+row)(DI); \
	VMAXPS Y0, Y1, Y2; VADDPS size, Y2, Y2; VMOVAPS Y2, (BOXMAX+row)(DI)

// LEAST_LANE puts the least of eight words in AX.
#define LEAST_LANE(y, x) \
	VEXTRACTI128 $1, y, X0; VPMINUD x, X0, X0; \
	VPSHUFD $0x4e, X0, X1; VPMINUD X1, X0, X0; \
	VPSHUFD $0xb1, X0, X1; VPMINUD X1, X0, X0; \
	VMOVD X0, AX

// BEGIN sets up the frame and the constants.
#define BEGIN \
	LEAQ 31(SP), DI; \
	ANDQ $~31, DI; \
	SPREAD(constants<>+36(SB), TINY); \
	SPREAD(constants<>+40(SB), SIGN); \
	SPREAD(constants<>+44(SB), FAR); \
	VMOVAPS Y0, LEAST; \
	XORL R9, R9; \
	VXORPS ZERO, ZERO, ZERO; \
	VBROADCASTSS constants<>+32(SB), ONE

// STORE makes Y15 the block's keys, and counts the block off. R9 is the index of its first triangle.
#define STORE VMOVDQU Y15, (DX)(R9*4); ADDL $const_lanes, R9; ADDQ $block__size, SI; DECQ CX

// KEEP stores the fractions in Y15.
#define KEEP \
	VMOVD R9, X0; VPBROADCASTD X0, Y0; VPOR constants<>+0(SB), Y0, Y0; \
	VPAND FAR, Y15, Y15; VPOR Y0, Y15, Y15; \
	VPMINSD LEAST, Y15, Y0; VMOVDQA Y0, LEAST; STORE

// SKIP stores keys that are never reached.
#define SKIP VMOVDQA FAR, Y15; STORE

#define FINISH VMOVDQA LEAST, Y15; LEAST_LANE(Y15, X15); MOVL AX, ret+32(FP); VZEROUPPER; RET

// ALL_APART tests whether the whole block is outside the sweep's box.
#define ALL_APART \
	VMOVAPS ZERO, Y3; \
	APART(0); \
	APART(32); \
	APART(64); \
	VMOVMSKPS Y3, AX; \
	CMPL AX, $0xff

// func rank(blocks *block, count int, q *sweep, keys *[MaxTriangles]Key) Key
TEXT ·rank(SB), 0, $928-36
	MOVQ blocks+0(FP), SI
	MOVQ count+8(FP), CX
	MOVQ q+16(FP), BX
	MOVQ keys+24(FP), DX
	BEGIN
	VBROADCASTSS sweep_half(BX), HIGH
	VSUBPS       HIGH, ZERO, LOW
	VBROADCASTSS sweep_radius(BX), Y3
	VMOVAPS      Y3, RADIUS
	VMULPS       Y3, Y3, Y4
	VMOVAPS      Y4, RADIUSSQ
	VADDPS       HIGH, Y3, Y4
	AXIS(0, 0, Y3)
	AXIS(4, 32, Y3)
	AXIS(8, 64, Y4)

nextBlock:
	ALL_APART
	JEQ parted

	// One of the two planes is the best there is: the face's own, or that of the nearest edge.
	// Along a floor and in the air, the faces mostly part all eight, which squares tell without a root or a division.
	PLANE
	VMAXPS    ZERO, Y15, Y0
	VSUBPS    Y0, Y14, Y0
	VMAXPS    ZERO, Y0, Y0
	VMULPS    Y0, Y0, Y0
	VMULPS    RADIUSSQ, Y6, Y1
	VCMPPS    $1, Y0, Y1, Y0
	VMOVMSKPS Y0, R8
	ORL       R8, AX
	CMPL      AX, $0xff
	JEQ       parted
	REACH(Y14, Y15, Y6)
	VMOVAPS   Y6, BYFACE

	CORNER(CA)
	CORNER(CB)
	CORNER(CC)
	EDGE(CA, CB, Y12, Y13, Y14, Y15)
	EDGE(CB, CC, Y3, Y4, Y5, Y6)
	NEARER
	EDGE(CC, CA, Y3, Y4, Y5, Y6)
	NEARER
	BOUND(Y12, Y13, Y14, Y15)
	VMAXPS BYFACE, Y15, Y15
	KEEP
	JNZ    nextBlock
	JMP    done

parted:
	SKIP
	JNZ nextBlock

done:
	FINISH

// func next(keys *[MaxTriangles]Key, count int, after Key) Key
TEXT ·next(SB), NOSPLIT, $0-28
	MOVQ         keys+0(FP), SI
	MOVQ         count+8(FP), CX
	MOVL         after+16(FP), DX
	INCL         DX
	VMOVD        DX, X2
	VPBROADCASTD X2, Y2
	VPCMPEQD     Y3, Y3, Y3
	VPSRLD       $1, Y3, Y3
	VPSUBD       Y2, Y3, Y3

	// Keys up to after wrap round, and so become the greatest.
nextBlock:
	VMOVDQU (SI), Y0
	VPSUBD  Y2, Y0, Y0
	VPMINUD Y0, Y3, Y3
	ADDQ    $32, SI
	DECQ    CX
	JNZ     nextBlock
	LEAST_LANE(Y3, X3)
	ADDL    DX, AX
	MOVL    AX, ret+24(FP)
	VZEROUPPER
	RET

// More rows, for a prism: its half sizes and its own axes. Its corners and DELTA are along those.
#define HALF 832
#define FORWARD 928
#define LEFT 1024
#define UP 1120

#define PAD Y8 // keeps an axis of no length from parting anything
#define ABS Y9
#define LEAVE Y14
#define ENTER Y15

#define SPREAD3(from, p) SPREAD((from+0)(BX), X(p)); SPREAD((from+4)(BX), Y(p)); SPREAD((from+8)(BX), Z(p))

// TURN takes a vector in the frame to the prism's axes.
#define TURN(p) \
	VMOVAPS X(p), Y3; VMOVAPS Y(p), Y4; VMOVAPS Z(p), Y5; \
	DOT(FORWARD, Y3, Y4, Y5, Y0); DOT(LEFT, Y3, Y4, Y5, Y1); DOT(UP, Y3, Y4, Y5, Y2); \
	VMOVAPS Y0, X(p); VMOVAPS Y1, Y(p); VMOVAPS Y2, Z(p)

// CLIP narrows ENTER and LEAVE to when the two overlap along an axis. The triangle
// spans Y0 to Y1 there, the prism reaches Y2 each way, and it moves by Y6.
#define CLIP \
	VADDPS PAD, Y2, Y2; VSUBPS Y2, Y0, Y0; VADDPS Y2, Y1, Y1; \
	VANDPS ABS, Y6, Y2; VMAXPS TINY, Y2, Y2; VANDPS SIGN, Y6, Y6; VORPS Y2, Y6, Y6; VDIVPS Y6, ONE, Y6; \
	VMULPS Y6, Y0, Y0; VMULPS Y6, Y1, Y1; \
	VMINPS Y0, Y1, Y2; VMAXPS Y2, ENTER, ENTER; \
	VMAXPS Y0, Y1, Y2; VMINPS Y2, LEAVE, LEAVE

// SPAN puts the least of Y0-Y2 in Y0, and the greatest in Y1.
#define SPAN VMAXPS Y0, Y1, Y6; VMINPS Y0, Y1, Y0; VMINPS Y2, Y0, Y0; VMAXPS Y2, Y6, Y1

// OWN clips along one of the prism's own axes, on which it is widened by round.
#define OWN(row, round) \
	VMOVAPS (CA+row)(DI), Y0; VMOVAPS (CB+row)(DI), Y1; VMOVAPS (CC+row)(DI), Y2; SPAN; \
	VMOVAPS (HALF+row)(DI), Y2; VADDPS round, Y2, Y2; VMOVAPS (DELTA+row)(DI), Y6; CLIP

// ACROSS clips along an axis that has only two parts, u in row i and -v in row k, and that is square to
// an edge from p. The third corner is q. The length of the axis's level part is level.
#define ACROSS(p, q, i, k, u, v, level) \
	VMULPS (p+i)(DI), u, Y2; VFNMADD231PS (p+k)(DI), v, Y2; \
	VMULPS (q+i)(DI), u, Y1; VFNMADD231PS (q+k)(DI), v, Y1; \
	VMINPS Y2, Y1, Y0; VMAXPS Y2, Y1, Y1; \
	VMULPS RADIUS, level, Y2; \
	VANDPS ABS, u, Y6; VFMADD231PS (HALF+i)(DI), Y6, Y2; \
	VANDPS ABS, v, Y6; VFMADD231PS (HALF+k)(DI), Y6, Y2; \
	VMULPS (DELTA+i)(DI), u, Y6; VFNMADD231PS (DELTA+k)(DI), v, Y6; CLIP

// LEVEL puts the length of Y3, Y4 in Y7.
#define LEVEL VMULPS Y3, Y3, Y7; VFMADD231PS Y4, Y4, Y7; VSQRTPS Y7, Y7

// CROSSED clips along the three axes that are square to the edge pq and to one of the prism's.
#define CROSSED(p, q, third) \
	SUBTRACT(p, q, Y3, Y4, Y5); \
	LEVEL; ACROSS(p, third, 0, 32, Y4, Y3, Y7); \
	VANDPS ABS, Y5, Y7; ACROSS(p, third, 0, 64, Y5, Y3, Y7); ACROSS(p, third, 32, 64, Y5, Y4, Y7)

// func rankPrism(blocks *block, count int, q *prismSweep, keys *[MaxTriangles]Key) Key
TEXT ·rankPrism(SB), 0, $1248-36
	MOVQ blocks+0(FP), SI
	MOVQ count+8(FP), CX
	MOVQ q+16(FP), BX
	MOVQ keys+24(FP), DX
	BEGIN
	VBROADCASTSS constants<>+48(SB), PAD
	VPCMPEQD     ABS, ABS, ABS
	VPSRLD       $1, ABS, ABS
	SPREAD(sweep_radius(BX), RADIUS)
	VBROADCASTSS (prismSweep_bounds+0)(BX), Y3
	VBROADCASTSS (prismSweep_bounds+4)(BX), Y4
	VBROADCASTSS (prismSweep_bounds+8)(BX), Y5
	AXIS(0, 0, Y3)
	AXIS(4, 32, Y4)
	AXIS(8, 64, Y5)
	SPREAD3(prismSweep_sizes, HALF)
	SPREAD3(prismSweep_forward, FORWARD)
	SPREAD3(prismSweep_left, LEFT)
	SPREAD3(prismSweep_up, UP)
	TURN(DELTA)

nextBlock:
	ALL_APART
	JEQ parted

	CORNER(CA)
	CORNER(CB)
	CORNER(CC)
	TURN(CA)
	TURN(CB)
	TURN(CC)
	VMOVAPS ZERO, ENTER
	VMOVAPS ONE, LEAVE
	OWN(0, RADIUS)
	OWN(32, RADIUS)
	OWN(64, ZERO)

	SUBTRACT(CA, CB, Y0, Y1, Y2)
	SUBTRACT(CA, CC, Y6, Y7, Y12)
	NORMAL
	LEVEL
	DOT(CA, Y3, Y4, Y5, Y0)
	DOT(CB, Y3, Y4, Y5, Y1)
	DOT(CC, Y3, Y4, Y5, Y2)
	SPAN
	DOT(DELTA, Y3, Y4, Y5, Y6)
	VANDPS      ABS, Y3, Y3
	VANDPS      ABS, Y4, Y4
	VANDPS      ABS, Y5, Y5
	DOT(HALF, Y3, Y4, Y5, Y2)
	VFMADD231PS RADIUS, Y7, Y2
	CLIP

	// Those four mostly part all eight.
	VCMPPS    $2, LEAVE, ENTER, Y0
	VMOVMSKPS Y0, AX
	TESTL     AX, AX
	JEQ       parted

	CROSSED(CA, CB, CC)
	CROSSED(CB, CC, CA)
	CROSSED(CC, CA, CB)

	VCMPPS    $2, LEAVE, ENTER, Y0
	VADDPS    ONE, ONE, Y1
	VBLENDVPS Y0, ENTER, Y1, Y15
	KEEP
	JNZ nextBlock
	JMP done

parted:
	SKIP
	JNZ nextBlock

done:
	FINISH
