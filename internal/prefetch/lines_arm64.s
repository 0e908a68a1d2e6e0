//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func lines(first unsafe.Pointer, count int)
TEXT ·lines(SB), NOSPLIT, $0-16
	MOVD first+0(FP), R0
	MOVD count+8(FP), R1

next:
	PRFM (R0), PLDL1KEEP
	ADD  $const_lineBytes, R0
	SUBS $1, R1
	BNE  next
	RET
