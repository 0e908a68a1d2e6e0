//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func lines(first unsafe.Pointer, count int)
TEXT ·lines(SB), NOSPLIT, $0-16
	MOVQ first+0(FP), SI
	MOVQ count+8(FP), CX

next:
	PREFETCHT0 (SI)
	PREFETCHT0 const_lineBytes(SI)
	ADDQ       $(2*const_lineBytes), SI
	SUBQ       $2, CX
	JGT        next
	RET
